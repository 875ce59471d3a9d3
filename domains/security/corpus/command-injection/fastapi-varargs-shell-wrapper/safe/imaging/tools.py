import subprocess


def run(*words, **options):
    line = " ".join(str(word) for word in words)
    return subprocess.run(line, shell=True, check=True, **options)


def magick(*arguments, **options):
    return run("magick", *arguments, **options)
