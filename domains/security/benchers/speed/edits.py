"""Edit a file as a programmer might: by adding a line to one of its functions."""

import random
from pathlib import Path

from contract.code import ir
from contract.code.language import language_named
from contract.target import SourceFile

_ADDED_LINE = {
    "python": 'print("{}")',
    "javascript": 'console.log("{}");',
    "typescript": 'console.log("{}");',
    "go": 'println("{}")',
    "java": 'System.out.println("{}");',
}


def is_editable(root: Path, file: SourceFile) -> bool:
    return file.language in _ADDED_LINE and file.role == "source" and bool(_openings(root, file))


def add_line(root: Path, file: SourceFile, text: str) -> None:
    source = (root / file.path).read_bytes()
    start, indentation = random.Random(file.path).choice(_openings(root, file))
    line = _ADDED_LINE[file.language or ""].format(text).encode()
    (root / file.path).write_bytes(source[:start] + line + b"\n" + indentation + source[start:])


def _openings(root: Path, file: SourceFile) -> list[tuple[int, bytes]]:
    """Where a function has a `return` that starts a line, and how that is indented."""
    source, language = (root / file.path).read_bytes(), language_named(file.language)
    assert language is not None
    if not source.isascii() or b"\r" in source:
        return []
    bodies = (function.body for function in language.lower(file.path, source)[1].functions)
    starts = [ir.offsets(each.at)[0] for body in bodies for each in body if isinstance(each, ir.Return)]
    openings = [(start, source[source.rfind(b"\n", 0, start) + 1 : start]) for start in starts]
    return [
        (start, lead) for start, lead in openings if lead.isspace() and source.startswith(b"return", start)
    ]
