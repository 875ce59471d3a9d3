"""Read a hosting platform's TOML or JSON settings, and find places in them."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec
import pyjson5
import tomli

from contract.finding import Place
from contract.lines import Lines
from contract.target import Target
from domains.security.detectors.headers.layers import (
    KNOWN,
    Header,
    MalformedError,
    covers_front_page,
)

Settings = TypeVar("Settings")


def placed_headers(target: Target, path: str, rows: Iterable[tuple[str, str, str]]) -> Iterator[Header]:
    """Parsers keep no positions, so each header is put at the next mention of its name outside a comment."""
    text = target.text(path)
    lines = Lines(path, text)
    mentions = {
        name: re.finditer(rf"""(?im)(?:^|["'{{,])[ \t]*({name})["' \t]*[=:,}}\n]""", text) for name in KNOWN
    }
    for pattern, name, value in rows:
        if name.lower() in KNOWN:
            mention = next(mentions[name.lower()], None)
            place = lines.place(*mention.span(1)) if mention else start_of(target, path)
            yield Header(name.lower(), value, place, is_partial=not covers_front_page(pattern))


def load_settings(target: Target, path: str, model: type[Settings]) -> Settings:
    text = target.text(path)
    try:
        return msgspec.convert(tomli.loads(text) if path.endswith(".toml") else pyjson5.loads(text), model)
    except (tomli.TOMLDecodeError, msgspec.ValidationError) as error:
        raise MalformedError(str(error)) from None
    except (pyjson5.Json5Exception, RecursionError):
        raise MalformedError("its syntax is wrong, or it nests too deeply") from None


def start_of(target: Target, path: str) -> Place:
    """The first line that says something."""
    text = target.text(path)
    found = re.search(r"""(?m)^[ \t]*([\w"'\[{].*\w.*|/\*$)""", text)
    return Lines(path, text).place(*(found.span(1) if found else (0, 0)))


def joined(folder: str, path: str) -> str:
    joined = posixpath.normpath(posixpath.join(folder, path.lstrip("/")))
    return "" if joined == "." else joined
