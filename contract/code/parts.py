"""Hand out a module so that its reader depends on the parts that it uses, wherever in the file they stand.

A part is a function's signature or its body, a class, the statements that bind one name, a definition's
decorators or text, or the head: what holds for the whole module. Going through all of anything counts as
reading the file, and so does turning a span into a place.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, cast

from contract.code import ir
from contract.scan.cache import content_digest
from contract.scan.reads import Read
from contract.target import Target

_Definition = ir.Function | ir.Class

HEAD = ""
# The first character of these parts' names.
_BINDING, _BODY, _DECORATION, _TEXT = "=", ":", "@", "'"


class Parts:
    """`question` is the name of the one that gives a part's digest."""

    def __init__(self, target: Target, path: str, module: ir.Module, question: str) -> None:
        self._target, self._path, self._module, self._question = target, path, module, question
        self._recorder = target.recorder
        self.head: Read = question, path, HEAD
        self._functions = _labels("function", module.functions)
        self._classes = _labels("class", module.classes)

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

    def text_of(self, definition: _Definition) -> bytes:
        self.note(_TEXT + self._label_of[definition])
        start, end = ir.offsets(definition.at)
        return self._text[start:end]

    def body_of(self, function: ir.Function) -> list[ir.Statement]:
        self.note(_BODY + self._label_of[function])
        return function.body

    def decoration_of(self, definition: _Definition) -> ir.Decorate | None:
        self.note(_DECORATION + self._label_of[definition])
        return self._decorations.get(definition)

    def digest(self, part: str) -> str:
        module, words = self._module, list[object]()
        if part == HEAD:
            self._spell([module.wildcards, self._by_label(module.rebound)], words)
        elif part[0] in (_TEXT, _DECORATION):
            if definition := self._definitions.get(part[1:]):
                self._spell((self.text_of if part[0] == _TEXT else self.decoration_of)(definition), words)
        elif part[0] == _BODY:
            self._spell(getattr(self._definitions.get(part[1:]), "body", None), words)
        elif part[0] == _BINDING:
            positions = module.namespace.bindings.get(part[1:])
            self._spell(positions and [module.namespace.body[position] for position in positions], words)
        else:
            self._spell(self._definitions.get(part), words)
        return content_digest(repr(words).encode())

    @cached_property
    def _definitions(self) -> dict[str, _Definition]:
        definitions: list[_Definition] = [*self._module.functions, *self._module.classes]
        return dict(zip(self._functions + self._classes, definitions, strict=True))

    @cached_property
    def _label_of(self) -> dict[_Definition, str]:
        return {definition: label for label, definition in self._definitions.items()}

    @cached_property
    def _text(self) -> bytes:
        with self._recorder.looking_away():
            return self._target.text(self._path).encode()

    @cached_property
    def _decorations(self) -> dict[_Definition, ir.Decorate]:
        module, found = self._module, dict[_Definition, ir.Decorate]()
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

    def _spell(self, root: object, words: list[object]) -> None:
        """Without spans, and with labels for the indexes that an edit elsewhere would shift."""
        pending: list[Any] = [root]
        while pending:
            value = pending.pop()
            kind: Any = type(value)
            if kind is list or kind is tuple:
                words.append([len(value)])
                pending += value
            elif kind is ir.Closure:
                words.append([self._functions[value.function]])
            elif kind is ir.ClassValue:
                words.append([self._classes[value.index]])
            elif isinstance(value, ir.Node):
                words.append(kind)
                pending += [getattr(value, name) for name in _plain_fields(kind)]
                if isinstance(value, ir.Function):
                    words.append(value.owner is not None and self._classes[value.owner])
                elif isinstance(value, ir.Class):
                    words.append(self._by_label(value.writers))
            elif kind is dict:
                pending.append(list(value.items()))
            else:
                words.append(value)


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


def _labels(kind: str, definitions: Sequence[_Definition]) -> list[str]:
    namesakes: Counter[str] = Counter()
    labels = []
    for definition in definitions:
        namesakes[definition.symbol] += 1
        labels.append(f"{kind} {definition.symbol} {namesakes[definition.symbol]}")
    return labels


@cache
def _plain_fields(kind: type[ir.Node]) -> tuple[str, ...]:
    apart = {ir.Function: ("owner", "body"), ir.Class: ("writers",)}.get(kind, ())
    return tuple(name for name in kind.__struct_fields__ if name not in ("at", *apart))
