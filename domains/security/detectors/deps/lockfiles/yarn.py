"""Read yarn.lock, in Yarn 1's own syntax or in the YAML of later versions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

import msgspec

from contract.finding import Place
from domains.security.detectors.deps.lockfiles import node
from domains.security.detectors.deps.lockfiles.graph import Graph, Lockfile, Package, Unchecked, missing
from domains.security.detectors.deps.lockfiles.source import CutShortError, Source, check_version

_HEADER = re.compile(r"^# yarn lockfile v(\S+)", re.MULTILINE)
# Both dialects are a key and a value a line, and differ only in the colon between them.
_FIELD = re.compile(r'( +)(?:"([^"]*)"|([^\s":]+))(?::?[ \t]+(?:"(.*)"|([^"].*))|:)')
_VERSIONS = [str(version) for version in range(4, 11)]


@dataclass
class _Entry:
    descriptors: list[str]
    place: Place
    fields: dict[str, str] = field(default_factory=dict)
    dependencies: dict[str, str] = field(default_factory=dict)


class _Workspaces(msgspec.Struct):
    workspaces: list[str] | dict[str, list[str]] = []


def read(source: Source) -> Lockfile:
    entries = list(_entries(source))
    if entries and entries[0].descriptors == ["__metadata"]:
        check_version(entries.pop(0).fields.get("version"), _VERSIONS)
    else:
        header = _HEADER.search(source.text)
        check_version(header[1] if header else "1" if entries else None, ("1",))
    projects = _projects(source)
    index = _Index(entries, {project.name for project in projects})
    graph = Graph()
    for number, entry in enumerate(entries):
        if package := _package(entry):
            graph.add(number, package)
        for name, wanted in entry.dependencies.items():
            if name not in index.known:
                raise missing(name)
            if package:
                graph.require(number, index.find(name, wanted))
            elif not projects:
                graph.ask_for(index.find(name, wanted), dev=False)
    for project in projects:
        for declared, dev in project.groups():
            for name, wanted in declared.items():
                graph.ask_for(index.find(name, str(wanted)), dev=dev)
        for name, wanted in (project.dev_dependencies | project.dependencies).items():
            if name not in index.known and not node.is_local(str(wanted)):
                graph.add(name, Package(name, "", source.place(0, 1), unchecked=Unchecked.UNLOCKED))
    return graph.lockfile()


class _Index:
    def __init__(self, entries: list[_Entry], workspaces: set[str]) -> None:
        self._exact = {key: number for number, entry in enumerate(entries) for key in entry.descriptors}
        self._named: dict[str, list[int]] = defaultdict(list)
        for descriptor, number in self._exact.items():
            self._named[node.split_name(descriptor)[0]].append(number)
        self.known = workspaces.union(self._named)

    def find(self, name: str, wanted: str) -> list[int]:
        """A resolution, patch or catalogue rewrites the range, and then any entry of the name may fit."""
        number = self._exact.get(f"{name}@{wanted}", self._exact.get(f"{name}@npm:{wanted}"))
        return self._named.get(name, []) if number is None else [number]


def _entries(source: Source) -> Iterator[_Entry]:
    entry, section = None, ""
    for number, (offset, raw) in enumerate(source.lines(), 1):
        line = raw.rstrip()
        if not line or line.lstrip().startswith("#") or line == ":":
            continue
        # YAML writes a long key after "? ", and then its first field after ": ".
        if line[0] not in " :" and (line.endswith(":") or line.startswith("? ")):
            descriptors = [part.strip(' "') for part in line.removeprefix("? ").removesuffix(":").split(",")]
            entry = _Entry(descriptors, source.place(offset, offset + len(line.removesuffix(":"))))
            yield entry
        elif entry and (match := _FIELD.fullmatch(f" {line[1:]}" if line[0] == ":" else line)):
            key, value = match[2] or match[3], match[4] or match[5] or ""
            if len(match[1]) <= 2:
                section, entry.fields[key] = key, value
            elif section in ("dependencies", "optionalDependencies"):
                entry.dependencies[key] = value
        else:
            raise CutShortError(f"line {number} is neither an entry nor a field")


def _package(entry: _Entry) -> Package | None:
    installed_as, wanted = node.split_name(entry.descriptors[0])
    if "version" not in entry.fields:
        raise CutShortError(f"the entry at line {entry.place.line} has no version")
    name, origin = installed_as, entry.fields.get("resolved", wanted)
    if resolution := entry.fields.get("resolution"):
        name, origin = node.split_name(resolution)
    elif wanted.startswith("npm:") and "@" in wanted[5:]:
        name = node.split_name(wanted[4:])[0]
    if node.is_local(origin):
        return None
    return node.package(name, entry.fields["version"], entry.place, origin=origin, installed_as=installed_as)


def _projects(source: Source) -> list[node.Declarer]:
    """The lockfile has no marks for development, so they come from the package.json of each workspace."""
    patterns = source.beside("package.json", _workspace_patterns) or []
    folders = source.folders_with("package.json") if patterns else []
    members = [folder for folder in folders if any(fnmatchcase(folder, pattern) for pattern in patterns)]
    manifests = (source.beside(f"{folder}/package.json", node.read_manifest) for folder in [".", *members])
    return list(filter(None, manifests))


def _workspace_patterns(source: Source) -> list[str]:
    listed = source.parse(lambda text: msgspec.json.decode(text, type=_Workspaces)).workspaces
    patterns = listed.get("packages", []) if isinstance(listed, Mapping) else listed
    return [pattern.removeprefix("./").rstrip("/") for pattern in patterns]
