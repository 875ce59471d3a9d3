"""Read the paths that a web.xml gives to servlets and filters."""

from __future__ import annotations

import contextlib
import xml.etree.ElementTree as ET

from contract.code.program import Program
from contract.code.questions import question
from contract.code.resolving import by_layout
from contract.errors import UnreadableFileError
from domains.security.taint.referents import ClassRef


def paths_of(program: Program, own: ClassRef) -> list[str]:
    return _mappings(program).get(own.definition.name, [])


@question(by_layout)
def _mappings(program: Program) -> dict[str, list[str]]:
    """By the last name of the class. One whose descriptor cannot be read is listed with no path."""
    found: dict[str, list[str]] = {}
    for path, file in program.target.files.items():
        if path.endswith("WEB-INF/web.xml") and file.role == "source":
            with contextlib.suppress(UnreadableFileError, ET.ParseError):
                found |= _read(ET.fromstring(program.target.text(path)))
    return found


def _read(root: ET.Element) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for kind in ("servlet", "filter"):
        classes = {
            _text(each, f"{kind}-name"): _text(each, f"{kind}-class").rpartition(".")[2]
            for each in root.iterfind(f"{{*}}{kind}")
        }
        for mapping in root.iterfind(f"{{*}}{kind}-mapping"):
            patterns = [(each.text or "").strip() for each in mapping.iterfind("{*}url-pattern")]
            found.setdefault(classes.get(_text(mapping, f"{kind}-name"), ""), []).extend(patterns)
    return found


def _text(element: ET.Element, child: str) -> str:
    return element.findtext(f"{{*}}{child}", "").strip()
