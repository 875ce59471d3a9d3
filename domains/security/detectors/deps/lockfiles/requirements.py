"""Read pip's requirements files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from packaging.requirements import InvalidRequirement, Requirement

from domains.security.detectors.deps.ecosystems import Ecosystem
from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile, Package, Unchecked
from domains.security.detectors.deps.lockfiles.source import CutShortError, LockfileError, Source

_COMMENT = re.compile(r"(?:^|\s)#")
_OPTIONS = re.compile(r"\s--?[A-Za-z]")
_INCLUDE = re.compile(r"(?:--requirement|--constraint|-r|-c)[\s=]*(.+)")
_EDITABLE = re.compile(r"(?:--editable|-e)[\s=]*")
_ARCHIVE_OR_ADDRESS = re.compile(r"[\w+]+:(?://|.*@)|[^\s@]*\.(?:whl|zip|tgz|tar\.\w+)\s*(?:[;\[]|$)")
_FOLDER = re.compile(r"[./~$]|file:|[\w.-]+[/\\]")
_EGG = re.compile(r"[#&]egg=([\w.-]+)")
_DEVELOPMENT = re.compile(
    r"[-_./](?:dev|develop|development|tests?|testing|lint|docs?)[-_.][^/]*$|/docs?/[^/]*$"
)


class _UnreadLineError(LockfileError):
    remedy = "Mend that line, or add the file to exclude if pip does not read it."


@dataclass
class _Line:
    offset: int
    text: str
    comments: list[str]
    """On it and below it."""


def read(source: Source) -> Lockfile:
    includes, omissions = [], []
    entries: list[tuple[Package, list[str]]] = []
    for line in _logical_lines(source):
        if include := _INCLUDE.fullmatch(line.text):
            if path := source.neighbour(include[1].strip("\"'")):
                includes.append(path)
            else:
                number = source.place(line.offset, line.offset).line
                omissions.append(f"the file that line {number} includes is not among those scanned")
        elif package := _package(source, line):
            entries.append((package, list(_brought_in_by(line.comments))))
    is_for_development = bool(_DEVELOPMENT.search(f"/{source.path}"))
    named = {Ecosystem.PYPI.normalise(package.name): number for number, (package, _) in enumerate(entries)}
    graph = Graph()
    for number, (package, parents) in enumerate(entries):
        package.dev = is_for_development
        graph.add(number, package)
        for parent in parents:
            if parent in named:
                graph.require(named[parent], [number])
            elif not parent.startswith("-c"):
                graph.ask_for([number], dev=False)
    return Lockfile(graph.lockfile().packages, omissions, includes, is_for_development)


def _logical_lines(source: Source) -> list[_Line]:
    lines: list[_Line] = []
    pieces: list[str] = []
    start = 0
    for offset, raw in source.lines():
        code, *comment = _COMMENT.split(raw, maxsplit=1)
        if not pieces:
            start = offset + len(code) - len(code.lstrip())
        pieces.append(code.rstrip().removesuffix("\\"))
        if code.rstrip().endswith("\\"):
            continue
        if text := "".join(pieces).strip():
            lines.append(_Line(start, text, []))
        if lines:
            lines[-1].comments += comment
        pieces = []
    if _COMMENT.split(source.text.rstrip().rpartition("\n")[2])[0].endswith("\\"):
        raise CutShortError("its last line is continued")
    return lines


def _package(source: Source, line: _Line) -> Package | None:
    """None for an option, and for a folder of the project."""
    editable = _EDITABLE.match(line.text)
    text = _OPTIONS.split(line.text[editable.end() if editable else 0 :], maxsplit=1)[0]
    place = source.place(line.offset, line.offset + len(line.text.split()[0]))
    if _ARCHIVE_OR_ADDRESS.match(text):
        # An address may hold a password, so it is never repeated.
        name = egg[1] if (egg := _EGG.search(text)) else f"line {place.line}"
        return Package(name, "", place, unchecked=Unchecked.FOREIGN)
    if editable or text.startswith("-") or _FOLDER.match(text):
        return None
    try:
        requirement = Requirement(text)
    except (InvalidRequirement, RecursionError):
        raise _UnreadLineError(f"line {place.line} is cut short, or is not a requirement") from None
    pins = [pin.version for pin in requirement.specifier if pin.operator in ("==", "===")]
    if version := min((pin for pin in pins if "*" not in pin), default=""):
        return Package(requirement.name, version, place)
    return Package(
        requirement.name, "", place, unchecked=Unchecked.FOREIGN if requirement.url else Unchecked.UNPINNED
    )


def _brought_in_by(comments: list[str]) -> Iterator[str]:
    """What pip-compile and uv write after "via": packages, or the file that asks for it."""
    is_listing = False
    for comment in comments:
        word, _, rest = comment.strip().partition(" ")
        if is_listing and comment.startswith("  "):
            yield comment.strip()
        elif is_listing := word == "via":
            yield from filter(None, map(str.strip, rest.split(",")))
