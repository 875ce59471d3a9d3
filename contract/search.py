"""Search the bytes of many files quickly."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import re2

from contract.code.program import Program
from contract.code.questions import question
from contract.decoding import UTF16_MARKS
from contract.errors import UnreadableFileError
from contract.scan.facts import facts_of_files
from contract.target import Target

ExpressionError = re2.error


def compile_expression(source: str | bytes) -> Any:
    """RE2 takes linear time on hostile text, and tries all alternatives in one pass."""
    options = re2.Options()
    options.log_errors = False
    return re2.compile(source, options)


def searchable_bytes(target: Target, path: str) -> bytes:
    """A file's content, in which ASCII text is spelt as ASCII."""
    content = target.read(path)
    return target.text(path).encode() if content.startswith(UTF16_MARKS) else content


def files_matching(program: Program, paths: Iterable[str], source: str) -> list[str]:
    """The text files in which an expression matches, and those that cannot be read and so may hold it."""
    target = program.target
    texts = [path for path in paths if target.files[path].digest]
    others = [path for path in texts if path not in program.outlines]
    for path in others:
        target.recorder.note(path)
    found = set(_matching(target, others, source))
    if len(others) < len(texts):
        found.update(_modules_matching(program, source))
    return [path for path in texts if path in found]


@question()
def _modules_matching(program: Program, source: str) -> list[str]:
    return _matching(program.target, list(program.outlines), source)


def _matching(target: Target, paths: list[str], source: str) -> list[str]:
    def search(due: list[str]) -> dict[str, bool]:
        expression, found = compile_expression(source.encode()), {}
        for path in due:
            with suppress(UnreadableFileError):
                found[path] = expression.search(searchable_bytes(target, path)) is not None
        return found

    known = facts_of_files(target, f"search {source}", paths, search, bool)
    return [path for path in paths if known.get(path, True)]
