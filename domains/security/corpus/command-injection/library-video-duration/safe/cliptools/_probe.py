import shlex
import subprocess


def _field(name, video):
    return subprocess.getoutput(f"ffprobe -v error -of csv=p=0 -show_entries format={name} -i {video}")


def duration(video):
    """Return the length of a video in seconds."""
    return float(_field("duration", shlex.quote(video)))
