"""Read the dependencies that a pom.xml declares, with what its parents in the project say of them."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from domains.security.detectors.deps.lockfiles.graph import Lockfile, Package, Unchecked
from domains.security.detectors.deps.lockfiles.source import (
    CutShortError,
    LockfileError,
    Source,
    check_version,
)

MAX_PARENTS = 20
MAX_EXPANSIONS = 10
MAX_VALUE_LENGTH = 500

_PROPERTY = re.compile(r"\$\{([^${}]*)\}")
_EXACT = re.compile(r"\[?(\w[\w.+-]*)\]|(?!LATEST$|RELEASE$)(\w[\w.+-]*)")


def read(source: Source) -> Lockfile:
    lineage = _lineage(source)
    properties: dict[str, str] = {}
    for pom in reversed(lineage):
        properties |= _properties(pom)

    def value(dependency: Element, tag: str) -> str:
        return _expand(_text(dependency, tag), properties)

    def name_of(dependency: Element) -> str:
        return f"{value(dependency, 'groupId')}:{value(dependency, 'artifactId')}"

    managed = {
        name_of(dependency): dependency
        for pom in reversed(lineage)
        for dependency in pom.iterfind("dependencyManagement/dependencies/dependency")
    }
    lines = source.lines()
    packages = []
    for path in ("dependencies/dependency", "profiles/profile/dependencies/dependency"):
        for dependency in lineage[0].iterfind(path):
            name = name_of(dependency)
            defaults = managed.get(name, dependency)
            version, scope = (value(dependency, tag) or value(defaults, tag) for tag in ("version", "scope"))
            offset, line = lines[int(next(dependency.iter("artifactId"), dependency).attrib["line"]) - 1]
            place = source.place(offset + len(line) - len(line.lstrip()), offset + len(line.rstrip()))
            package = Package(name, "", place, dev=scope == "test", direct=True)
            if (exact := _EXACT.fullmatch(version)) and "${" not in name:
                package.version = exact[1] or exact[2]
            else:
                package.unchecked = Unchecked.UNPINNED
            packages.append(package)
    return Lockfile(packages, ["it does not show what its dependencies bring in"] if packages else [])


def _lineage(source: Source, depth: int = 0) -> list[Element]:
    """The file, and its parents as far as the project holds them."""
    project = _parse(source)
    parents: list[Element] = []
    if (parent := project.find("parent")) is not None and depth < MAX_PARENTS:
        relative = parent.findtext("relativePath", "..").strip()
        path = relative if relative.endswith(".xml") else f"{relative}/pom.xml"
        parents = source.beside(path, lambda other: _lineage(other, depth + 1)) or []
        if parents and _text(parents[0], "artifactId") != _text(parent, "artifactId"):
            parents = []
    return [project, *parents]


def _parse(source: Source) -> Element:
    """Tags lose their namespace, and gain their line."""
    builder, parser = TreeBuilder(), expat.ParserCreate(namespace_separator=" ")

    def start(tag: str, _: object) -> None:
        builder.start(tag.rpartition(" ")[2], {"line": str(parser.CurrentLineNumber)})

    def refuse_entity(*_: object) -> None:
        raise LockfileError("it declares XML entities, which are not expanded")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(" ")[2])
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = refuse_entity
    # Maven knows HTML's entities, such as &oslash; in a name. With this, expat passes over them.
    parser.UseForeignDTD(True)
    try:
        parser.Parse(source.text, True)
    except expat.ExpatError as error:
        raise CutShortError(str(error)) from None
    project = builder.close()
    check_version(_text(project, "modelVersion") or "4", ("4",))
    return project


def _properties(project: Element) -> dict[str, str]:
    properties = {entry.tag: (entry.text or "").strip() for entry in project.iterfind("properties/*")}
    for tag in ("groupId", "artifactId", "version"):
        inherited = properties[f"project.parent.{tag}"] = _text(project, f"parent/{tag}")
        properties[f"project.{tag}"] = _text(project, tag) or inherited
    return properties


def _expand(text: str, properties: Mapping[str, str]) -> str:
    """What cannot be expanded keeps its `${`."""
    for _ in range(MAX_EXPANSIONS):
        if "${" not in text or len(text) > MAX_VALUE_LENGTH:
            break
        text = _PROPERTY.sub(lambda use: properties.get(use[1], use[0])[:MAX_VALUE_LENGTH], text)
    return text


def _text(element: Element, path: str) -> str:
    return element.findtext(path, "").strip()
