"""Search the bytes of many files quickly."""

from collections.abc import Iterable
from typing import Any

import re2

from contract.decoding import UTF16_MARKS
from contract.errors import UnreadableFileError
from contract.scan.cache import content_digest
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
    expression, search = compile_expression(source.encode()), content_digest(source.encode())
    keys = {path: f"search {search} {digest}" for path in paths if (digest := target.files[path].digest)}
    known = target.cache.get_many(keys.values())
    fresh = {}
    for path, key in keys.items():
        if key not in known:
            try:
                known[key] = fresh[key] = b"1" if expression.search(searchable_bytes(target, path)) else b"0"
            except UnreadableFileError:
                known[key] = b"1"
    target.cache.put_many(fresh)
    return [path for path, key in keys.items() if known[key] == b"1"]
