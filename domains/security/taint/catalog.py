"""One language's models, arranged as a tree of qualified names."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from domains.security.taint.kinds import Kinds
from domains.security.taint.schema import (
    Callback,
    Entry,
    Flow,
    Guard,
    ModelFile,
    Row,
    Sanitizer,
    Sink,
    Source,
    Word,
)
from domains.security.taint.values import Value

ANY = "*"

_TABLES = ("sources", "sinks", "sanitizers", "guards", "flows", "callbacks", "entries")
_BRACES = re.compile(r"\{([^{}]*)\}")
_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|[^A-Za-z0-9]+")


@dataclass(slots=True)
class Behaviour:
    """The rows for one use of a name: reading it, calling it or assigning to it."""

    sources: list[Source] = field(default_factory=list)
    sinks: list[Sink] = field(default_factory=list)
    sanitizers: list[Sanitizer] = field(default_factory=list)
    guards: list[Guard] = field(default_factory=list)
    flows: list[Flow] = field(default_factory=list)
    callbacks: list[Callback] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)


class Api:
    """A module, class, function or attribute of a library. A class and its instances share one."""

    __slots__ = (
        "base",
        "call",
        "gives_input",
        "is_type",
        "members",
        "name",
        "read",
        "scalar",
        "value",
        "write",
    )

    def __init__(self, name: str) -> None:
        self.name = name
        self.members: dict[str, Api] = {}
        self.base: Api | None = None
        self.read: Behaviour | None = None
        self.call: Behaviour | None = None
        self.write: Behaviour | None = None
        self.is_type = name.rpartition(".")[2][:1].isupper()
        # The facets that a value of this type cannot harm.
        self.scalar = 0
        # Whether it is a request or the like, whose members a stranger fills.
        self.gives_input = False
        self.value = Value(referents=(self,))

    def member(self, name: str) -> Api | None:
        return self.members.get(name) or self.members.get(ANY) or (self.base and self.base.member(name))

    def is_a(self, other: Api) -> bool:
        return self is other or (self.base is not None and self.base.is_a(other))


def expand(name: str) -> Iterator[str]:
    """`os.{system,popen}` stands for both names."""
    if match := _BRACES.search(name):
        for choice in match[1].split(","):
            yield from expand(name[: match.start()] + choice.strip() + name[match.end() :])
    else:
        yield name


def snake_case(name: str) -> str:
    return _WORD_BREAK.sub("_", name).lower().strip("_")


class _Words(dict[str, list[Word]]):
    """The telling words that each name has."""

    def __init__(self, known: list[Word]) -> None:
        self._known = known

    def __missing__(self, name: str) -> list[Word]:
        spelt = snake_case(name)
        words = self[name] = [word for word in self._known if word.pattern.search(spelt)]
        return words


class Catalog:
    def __init__(self, files: list[ModelFile], kinds: Kinds, own_files: Iterable[ModelFile]) -> None:
        self.root = Api("")
        # The last parts of the names in a team's own rows: only functions so named can have rows.
        self.own_names = {
            name.rpartition(".")[2].removesuffix("()")
            for file in own_files
            for row in _rows(file)
            for name in _names(row.names)
        }
        self.styles = {name: style for file in files for name, style in file.styles.items()}
        conventions = [convention for file in files for convention in file.conventions]
        self.conventions = [convention for convention in conventions if not convention.exports]
        self.export_conventions = [convention for convention in conventions if convention.exports]
        self.strict_dollar = any(file.strict_dollar for file in files)
        self.contexts = [context for file in files for context in file.contexts]
        self.words = _Words([word for file in files for word in file.words])
        self._aliases = {name: target for file in files for name, target in _expanded(file.aliases)}
        for name in self._aliases:
            self.api(name)
        for file in files:
            self._add(file, kinds)
        if any(file.capitalised_functions for file in files):
            self._tell_functions_from_types(files)
        self.globals = self.api("global")
        # Members that mean the same on any object whose type is not known.
        self.any_object = self.api(ANY)
        self.operators = self.api("operator")
        # The sorts of type that the engine tells apart. A library's types join them through `extends`.
        self.union = self.api("type.Union")
        self.collection = self.api("type.Collection")
        self.free_form = self.api("type.FreeForm")
        self.constraint = self.api("type.Constraint")
        self.service = self.api("type.Service")
        self.validator = self.api("type.Validator")
        self.validated = self.api("type.Validated")

    def api(self, name: str) -> Api:
        """The node for a qualified name, made if need be."""
        node = self.root
        for part in name.split("."):
            if part not in node.members:
                path = f"{node.name}.{part}".removeprefix(".")
                node.members[part] = self.api(self._aliases[path]) if path in self._aliases else Api(path)
            node = node.members[part]
        return node

    def find(self, name: str) -> Api | None:
        node: Api | None = self.root
        for part in name.split("."):
            node = node and (node.members.get(part) if node is self.root else node.member(part))
        return node

    def is_generic(self, api: Api) -> bool:
        """Whether `api[...]` is a type with arguments."""
        return bool(api.scalar) or api.is_a(self.union) or api.is_a(self.collection)

    def _add(self, file: ModelFile, kinds: Kinds) -> None:
        for name, base in _expanded(file.extends):
            self.api(name).base = self.api(base)
            self.api(name).is_type |= self.api(base).is_type
        for table in _TABLES:
            for row in getattr(file, table):
                for behaviour in self._behaviours(row):
                    getattr(behaviour, table).append(row)
        for name in (name for row in file.sources if row.label == "input" for name in _names(row.names)):
            owner = name.rpartition(".")[0]
            while owner and not self.api(owner).is_type:
                owner = owner.rpartition(".")[0]
            if owner:
                self.api(owner).gives_input = True
        for scalar in file.scalars:
            for name in _names(scalar.names):
                self.api(name).scalar = kinds.mask(scalar.cleans)
        for name in _types_named(file):
            self.api(name)
        for flow in file.flows:
            if flow.returns:
                self.api(flow.returns).is_type = True

    def _tell_functions_from_types(self, files: list[ModelFile]) -> None:
        rows = (row for file in files for row in _rows(file))
        for name in (name for row in rows for name in _names(row.names) if name.endswith("()")):
            api = self.api(name.removesuffix("()"))
            api.is_type &= bool(api.members or api.base)

    def _behaviours(self, row: Row) -> list[Behaviour]:
        # Two names of a row may be aliases of each other, and the row must apply only once.
        found: dict[int, Behaviour] = {}
        for name in _names(row.names):
            use = "call" if name.endswith("()") else "write" if name.endswith(" =") else "read"
            api = self.api(name.removesuffix("()").removesuffix(" ="))
            behaviour = getattr(api, use) or Behaviour()
            setattr(api, use, behaviour)
            found[id(behaviour)] = behaviour
        return list(found.values())


def _rows(file: ModelFile) -> list[Row]:
    return [row for table in _TABLES for row in getattr(file, table)]


def _names(names: Iterable[str]) -> Iterator[str]:
    return (expansion for name in names for expansion in expand(name))


def _expanded(table: dict[str, str]) -> Iterator[tuple[str, str]]:
    return ((name, target) for names, target in table.items() for name in expand(names))


def _types_named(file: ModelFile) -> Iterator[str]:
    """Names that must be in the tree to be recognised, though no row is about them."""
    for row in _rows(file):
        for condition in row.when:
            yield from _names(condition.type or ())
    for convention in file.conventions:
        yield from (*convention.bases, *convention.takes)
    for style in file.styles.values():
        yield from (*style.parameters, *style.named.values(), *style.injectors)
