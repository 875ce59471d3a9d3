"""Hand out a module so that its reader depends on the parts that it uses, wherever in the file they stand.

A part is a function's signature or its body, a class, the statements that bind one name, a definition's
decorators or text, the actions (all that the top level does but declare), or the head: what holds for the
whole module. Going through all of anything counts as reading the file, and so does turning a span into a
place.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, cast

import msgspec
from msgspec.structs import astuple

from contract.code import ir
from contract.scan.cache import content_digest
from contract.scan.reads import Read
from contract.target import Target

Definition = ir.Function | ir.Class

HEAD, ACTIONS = "", "*"
# The first character of these parts' names.
_BINDING, BODY, _DECORATION, _TEXT = "=", ":", "@", "'"

_SPELT_APART = {
    ir.Closure: ("function",),
    ir.ClassValue: ("index",),
    ir.Function: ("owner", "body"),
    ir.Class: ("writers",),
}
# For each kind of node, a word that no value is spelt as, and the positions of the fields to spell.
_KINDS: dict[type, tuple[list[str], list[int]]] = {
    kind: (
        [kind.__name__],
        [
            n
            for n, name in enumerate(kind.__struct_fields__)
            if name not in ("at", *_SPELT_APART.get(kind, ()))
        ],
    )
    for kind in ir.Node.__subclasses__()
}


class Parts:
    """`question` is the name of the one that gives a part's digest."""

    def __init__(self, target: Target, path: str, module: ir.Module, question: str) -> None:
        self._target, self._path, self._module, self._question = target, path, module, question
        self._recorder = target.recorder
        self.head: Read = question, path, HEAD
        self._functions = _labels("function", module.functions)
        self._classes = _labels("class", module.classes)
        self._spellings: dict[str, tuple[str, list[ir.Node]]] = {}

    @cached_property
    def watched(self) -> ir.Module:
        module = self._module
        # A position in the body comes only from the bindings, which have recorded it.
        body = _Watched(self, module.namespace.body, None)
        bindings = _Bindings(self, module.namespace.bindings)
        return ir.Module(
            ir.Namespace(cast(Any, body), cast(Any, bindings)),
            cast(Any, _Watched(self, module.functions, self._functions)),
            cast(Any, _Watched(self, module.classes, self._classes)),
            module.wildcards,
            module.rebound,
        )

    def note(self, part: str) -> None:
        self._recorder.current.reads.add((self._question, self._path, part))

    def note_all(self) -> None:
        self._recorder.note(self._path)

    def text_of(self, definition: Definition) -> bytes:
        self.note(_TEXT + self.label_of[definition])
        start, end = ir.offsets(definition.at)
        return self._text[start:end]

    def body_of(self, function: ir.Function) -> list[ir.Statement]:
        self.note(BODY + self.label_of[function])
        return function.body

    def decoration_of(self, definition: Definition) -> ir.Decorate | None:
        self.note(_DECORATION + self.label_of[definition])
        return self._decorations.get(definition)

    def definition(self, label: str) -> Definition:
        self.note(label)
        return self._definitions[label]

    def actions(self, decorated: Iterable[Definition]) -> list[ir.Statement]:
        """The top level's actions, and among them the decorating of these definitions."""
        self.note(ACTIONS)
        wanted = {*self._actions, *map(self.decoration_of, decorated)}
        return [statement for statement in self._module.namespace.body if statement in wanted]

    def outer_parts(self) -> list[str]:
        """The parts that hold the actions and the decorators, each before any that it is wider than."""
        namespace, actions = self._module.namespace, set(self._actions)
        names = [
            name for name, at in namespace.bindings.items() if any(namespace.body[i] in actions for i in at)
        ]
        decorated = [_DECORATION + self.label_of[definition] for definition in self._decorations]
        return [ACTIONS, *(_BINDING + name for name in names), *decorated]

    def digest(self, part: str) -> str:
        return self._spelt(part)[0]

    def nodes_of(self, part: str) -> list[ir.Node]:
        """In an order that is the same wherever the digest is."""
        return self._spelt(part)[1]

    def _spelt(self, part: str) -> tuple[str, list[ir.Node]]:
        if part not in self._spellings:
            words, nodes = self._spell(self._content(part))
            self._spellings[part] = content_digest(msgspec.msgpack.encode(words)), nodes
        return self._spellings[part]

    def _content(self, part: str) -> object:
        module, definition = self._module, self._definitions.get(part[1:])
        if part == HEAD:
            return [module.wildcards, self._by_label(module.rebound)]
        if part == ACTIONS:
            return self._actions
        if part[0] == _BINDING:
            positions = module.namespace.bindings.get(part[1:])
            return positions and [module.namespace.body[position] for position in positions]
        if definition is None:
            return self._definitions.get(part)
        if part[0] == _TEXT:
            return self._text[slice(*ir.offsets(definition.at))]
        return getattr(definition, "body", None) if part[0] == BODY else self._decorations.get(definition)

    @cached_property
    def _actions(self) -> list[ir.Statement]:
        """A name that is bound only once can be looked up when it is needed."""
        namespace, decorations = self._module.namespace, set(self._decorations.values())

        def is_declaration(statement: ir.Statement) -> bool:
            match statement:
                case ir.Assign(target=ir.Name(name=name), value=value):
                    while isinstance(value, ir.Member):
                        value = value.owner
                    is_plain = isinstance(value, ir.Import | ir.Closure | ir.ClassValue)
                    binders = {namespace.body[position] for position in namespace.bindings.get(name, ())}
                    return is_plain and binders - decorations == {statement}
            return statement in decorations

        return [statement for statement in namespace.body if not is_declaration(statement)]

    @cached_property
    def _definitions(self) -> dict[str, Definition]:
        definitions: list[Definition] = [*self._module.functions, *self._module.classes]
        return dict(zip(self._functions + self._classes, definitions, strict=True))

    @cached_property
    def label_of(self) -> dict[Definition, str]:
        return {definition: label for label, definition in self._definitions.items()}

    @cached_property
    def _text(self) -> bytes:
        with self._recorder.looking_away():
            return self._target.text(self._path).encode()

    @cached_property
    def _decorations(self) -> dict[Definition, ir.Decorate]:
        module, found = self._module, dict[Definition, ir.Decorate]()
        for namespace in (module.namespace, *(own.namespace for own in module.classes)):
            for before, statement in pairwise(namespace.body):
                match before, statement:
                    case ir.Assign(value=ir.Closure(function=index)), ir.Decorate():
                        found[module.functions[index]] = statement
                    case ir.Assign(value=ir.ClassValue(index=index)), ir.Decorate():
                        found[module.classes[index]] = statement
        return found

    def _by_label(self, functions: Mapping[str, list[int]]) -> dict[str, list[str]]:
        return {name: [self._functions[index] for index in indexes] for name, indexes in functions.items()}

    def _spell(self, root: object) -> tuple[list[object], list[ir.Node]]:
        """Without spans, and with labels for the indexes that an edit elsewhere would shift."""
        words, nodes, pending = list[object](), list[ir.Node](), list[Any]([root])
        while pending:
            value = pending.pop()
            kind = type(value)
            if kind is str:
                words.append(value)
            elif kind in _KINDS:
                mark, fields = _KINDS[kind]
                nodes.append(value)
                words.append(mark)
                pending += map(astuple(value).__getitem__, fields)
                if kind is ir.Closure:
                    words.append(self._functions[value.function])
                elif kind is ir.ClassValue:
                    words.append(self._classes[value.index])
                elif kind is ir.Function:
                    words.append(value.owner is not None and self._classes[value.owner])
                elif kind is ir.Class:
                    words.append(self._by_label(value.writers))
            elif kind is list or kind is tuple:
                words.append([len(value)])
                pending += value
            elif kind is dict:
                pending.append(list(value.items()))
            else:
                words.append(value)
        return words, nodes


class _Watched(Sequence[Any]):
    def __init__(self, parts: Parts, items: Sequence[object], labels: Sequence[str] | None) -> None:
        self._parts, self._items, self._labels = parts, items, labels

    def __getitem__(self, index: Any) -> Any:
        if type(index) is not int or index < 0:
            self._parts.note_all()
        elif self._labels is not None:
            self._parts.note(self._labels[index])
        return self._items[index]

    def __iter__(self) -> Iterator[object]:
        self._parts.note_all()
        return iter(self._items)

    def __len__(self) -> int:
        self._parts.note_all()
        return len(self._items)


class _Bindings(Mapping[str, list[int]]):
    def __init__(self, parts: Parts, bindings: Mapping[str, list[int]]) -> None:
        self._parts, self._bindings = parts, bindings

    def __getitem__(self, name: str) -> list[int]:
        self._parts.note(_BINDING + name)
        return self._bindings[name]

    def __contains__(self, name: object) -> bool:
        self._parts.note(f"{_BINDING}{name}")
        return name in self._bindings

    def __iter__(self) -> Iterator[str]:
        self._parts.note_all()
        return iter(self._bindings)

    def __len__(self) -> int:
        self._parts.note_all()
        return len(self._bindings)


def _labels(kind: str, definitions: Sequence[Definition]) -> list[str]:
    namesakes: Counter[str] = Counter()
    labels = []
    for definition in definitions:
        namesakes[definition.symbol] += 1
        labels.append(f"{kind} {definition.symbol} {namesakes[definition.symbol]}")
    return labels
