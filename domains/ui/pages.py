"""Settle which pages to examine: those that the caller names, or else the project's own."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote, urlsplit

from contract.configuration import resolve_inside
from contract.errors import ConfigurationError, UnreadableFileError
from contract.outcome import Skip, SkipKind
from contract.target import Target, read_regular_file

# A name that can never resolve. The browser is handed these pages, and fetches nothing.
ORIGIN = "https://pages.invalid/"
SUFFIXES = (".html", ".htm")

_TEMPLATE = re.compile(rb"\{%|<%|\{\{[#>{]|<\?php")
_DOCUMENT = re.compile(rb"<(?:!doctype|html|body)\b", re.IGNORECASE)
_NAME_BUILT_PAGES = "Name a folder of built pages or an address, as in --with ui=dist"


Site = Callable[[str], bytes]
"""Reads a file by its path in the site, or raises `UnreadableFileError`."""


@dataclass(frozen=True)
class Page:
    name: str
    """In reports: its path from the project's root, or its address."""
    address: str
    site: Site | None = None
    """Unless it is on a server."""


def find_pages(target: Target) -> tuple[list[Page], list[Skip]]:
    found = [each for subject in target.requests["ui"] for each in _named(subject, target.root)]
    if not target.requests["ui"]:
        found = list(_selected(target))
    pages = {each.name: each for each in found if isinstance(each, Page)}
    skips = [each for each in found if isinstance(each, Skip)]
    if not pages and not any(skip.kind.is_gap for skip in skips):
        skips.append(Skip(".", SkipKind.UNREADABLE, "it holds no whole page", _NAME_BUILT_PAGES))
    # A fault that pages share is reported on the first, which should stay the same as pages come and go.
    return sorted(pages.values(), key=_front_page_first), skips


def _named(subject: str, root: Path) -> Iterator[Page | Skip]:
    if subject.lower().startswith(("http://", "https://")):
        yield Page(without_credentials(subject), subject)
        return
    path = Path(os.path.realpath(subject))
    if not os.path.lexists(path):
        raise ConfigurationError(f"--with ui={subject}: no such folder; build it, or give an http:// address")
    folder = path if path.is_dir() else path.parent
    site = partial(_read_inside, folder)
    files = list(_html_under(folder)) if path.is_dir() else [path] if _is_html(path.name) else []
    for file in files:
        yield Page(_from(root, file), ORIGIN + quote(os.fsencode(_from(folder, file))), site)
    if not files:
        yield Skip(_from(root, path), SkipKind.UNREADABLE, "it holds no HTML page", _NAME_BUILT_PAGES)


def without_credentials(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError as error:
        raise ConfigurationError(f"--with ui: not an address: {error}; correct it") from None
    return parts._replace(netloc=parts.netloc.rpartition("@")[2], path=parts.path or "/").geturl()


def _selected(target: Target) -> Iterator[Page | Skip]:
    for path, file in target.files.items():
        if _is_html(path) and file.role == "source":
            try:
                content = target.text(path).encode()
            except UnreadableFileError as error:
                yield Skip(path, SkipKind.UNREADABLE, str(error))
                continue
            if _TEMPLATE.search(content) or not _DOCUMENT.search(content):
                yield Skip(path, SkipKind.NOT_CHECKED, "a template or a fragment, which no browser is shown")
            else:
                yield Page(path, ORIGIN + quote(path), target.read)


def _is_html(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def _html_under(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise ConfigurationError(f"{error.filename}: {error.strerror}; make it readable")

    for parent, subfolders, names in os.walk(folder, onerror=refuse):
        subfolders[:] = [name for name in subfolders if name != "node_modules" and not name.startswith(".")]
        pages = (name for name in names if _is_html(name) and not name.startswith("."))
        yield from (Path(parent, name) for name in pages)


def _read_inside(folder: Path, name: str) -> bytes:
    if "\0" in name or not (path := resolve_inside(folder, Path(name))):
        raise UnreadableFileError("it leads out of the folder")
    return read_regular_file(path)


def _from(folder: Path, path: Path) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()


def _front_page_first(page: Page) -> tuple[object, ...]:
    return page.name.count("/"), not page.name.endswith(("index.html", "/")), page.name
