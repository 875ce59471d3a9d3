"""Search the bytes of many files quickly."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import re2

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


def files_matching(target: Target, paths: Iterable[str], source: str) -> list[str]:
    """The text files in which an expression matches, and those that cannot be read and so may hold it."""

    def search(due: list[str]) -> dict[str, bool]:
        expression, found = compile_expression(source.encode()), {}
        for path in due:
            with suppress(UnreadableFileError):
                found[path] = expression.search(searchable_bytes(target, path)) is not None
        return found

    texts = [path for path in paths if target.files[path].digest]
    known = facts_of_files(target, f"search {source}", texts, search, bool)
    return [path for path in texts if known.get(path, True)]
