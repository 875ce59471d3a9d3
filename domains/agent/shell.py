"""Find the programs that a line of shell runs."""

import re
import shlex
from collections.abc import Iterator

_FOLDER = re.compile(r"^[^\s=]*/")
_LAUNCHER = re.compile(
    r"(?:\w+=\S*|env|time|sudo|timeout \S+|npx|bunx|uvx|(?:uv|poetry|pdm|hatch|pipenv) run"
    r"|(?:bundle|pnpm) exec|(?:pnpm|yarn)(?= (?:jest|vitest|eslint|tsc)\b)"
    r"|python[\d.]*(?: -m|(?= \S+\.py))|(?:ba|z)?sh|-\S+) "
)


def without_launchers(command: str) -> str:
    while True:
        command = _FOLDER.sub("", command)
        if not (launcher := _LAUNCHER.match(command)):
            return command
        command = command[launcher.end() :]


def simple_commands(script: str) -> Iterator[list[str]]:
    # What follows a here-document's mark is text, not commands.
    script = re.sub(r"<<-?\s*['\"]?(\w+).*?(?:^\1$|\Z)", "", script, flags=re.DOTALL | re.MULTILINE)
    lexer = shlex.shlex(script.replace("\\\n", " "), posix=True, punctuation_chars=";&|()\n")
    lexer.whitespace, lexer.whitespace_split = " \t\r", True
    words: list[str] = []
    try:
        for token in (*lexer, ";"):
            if token.strip(";&|()\n"):
                words.append(token)
            elif len(words) > 2 and words[0].endswith("sh") and words[1] in ("-c", "-lc"):
                yield from simple_commands(words[2])
                words = []
            elif words:
                yield words
                words = []
    except ValueError:
        return
