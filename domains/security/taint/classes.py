"""A project's classes: what they inherit, and what their objects' fields hold."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, TypeAlias

from contract.code import ir
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.guards import safe_if_matching
from domains.security.taint.referents import ClassRef, Foreign, FunctionRef, Instance
from domains.security.taint.values import UNKNOWN, Value, join, join_all, loosened

if TYPE_CHECKING:
    from domains.security.taint.engine import Engine

Ancestor: TypeAlias = ClassRef | Api | Foreign

_MOST_WRITERS = 4
_NAMESAKES_PER_OVERRIDE = 4


class Classes:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._memo = engine.memo
        self._names = engine.names

    def owner_of(self, function: FunctionRef) -> ClassRef | None:
        index = function.function.owner
        return None if index is None else self.at(function.path, index)

    def at(self, path: str, index: int) -> ClassRef:
        definition = self._engine.program.module_in_parts(path).classes[index]
        wholes = self._names.expression(path, definition.part_of).referents if definition.part_of else ()
        return next((whole for whole in wholes if isinstance(whole, ClassRef)), ClassRef(path, definition))

    def lineage(self, own: ClassRef) -> tuple[Ancestor, ...]:
        """The class and its ancestors, in the order in which members are looked up."""
        return self._memo.get(own, self._lineage, own) or (own,)

    def _lineage(self, own: ClassRef) -> tuple[Ancestor, ...]:
        found: list[Ancestor] = [own]
        for base in own.definition.bases:
            for referent in self._names.expression(own.path, base).referents:
                if isinstance(referent, ClassRef):
                    found += self.lineage(referent)
                elif isinstance(referent, Api | Foreign):
                    found.append(referent)
        # A shared ancestor comes after all of its heirs.
        return tuple(reversed(dict.fromkeys(reversed(found))))

    def library_types(self, value: Value) -> Iterator[Api]:
        """The libraries' types that a value is of, itself or through its class."""
        for referent in value.referents:
            own = referent.of if isinstance(referent, Instance) else referent
            for ancestor in self.lineage(own) if isinstance(own, ClassRef) else (own,):
                if isinstance(ancestor, Api):
                    yield ancestor

    def attribute(self, own: ClassRef, name: str, skip: int = 0) -> Value | None:
        """What the class or one of the project's classes above it binds to `name`."""
        for ancestor in self.lineage(own)[skip:]:
            if isinstance(ancestor, ClassRef) and name in ancestor.definition.namespace.bindings:
                return self._names.in_class(ancestor, name) or UNKNOWN
        return None

    def inherited(self, own: ClassRef, name: str) -> Api | None:
        """The member of a library's class above this one."""
        members = (ancestor.member(name) for ancestor in self.lineage(own) if isinstance(ancestor, Api))
        return next(filter(None, members), None)

    def is_open(self, own: ClassRef) -> bool:
        """Whether it inherits members that we cannot see."""
        return not all(isinstance(ancestor, ClassRef) for ancestor in self.lineage(own))

    def attribute_names(self, own: ClassRef) -> list[str]:
        return list(
            dict.fromkeys(
                name for known in self._own_lineage(own) for name in known.definition.namespace.bindings
            )
        )

    def method_names(self, own: ClassRef) -> list[str]:
        return [
            name
            for known in self._own_lineage(own)
            for name, positions in known.definition.namespace.bindings.items()
            if isinstance(first := known.definition.namespace.body[positions[0]], ir.Assign)
            and isinstance(first.value, ir.Closure)
        ]

    def field_names(self, own: ClassRef) -> list[str]:
        """The declared fields, in the order in which a generated constructor takes them."""
        return list(
            dict.fromkeys(
                name for known in reversed(self._own_lineage(own)) for name in known.definition.fields
            )
        )

    def declared_field(self, own: ClassRef, name: str) -> Value:
        for known in self._own_lineage(own):
            if annotation := known.definition.fields.get(name):
                return self._names.declared(known.path, annotation)
        return UNKNOWN

    def field_got_by(self, owner: Value, method: str) -> str | None:
        """The field that a method of the object does nothing but return."""
        own = next((other.of for other in owner.referents if isinstance(other, Instance)), None)
        for getter in ((own and self.attribute(own, method)) or UNKNOWN).referents:
            if isinstance(getter, FunctionRef) and len(getter.function.parameters) == 1:
                match self._engine.program.body_of(getter.path, getter.function):
                    case [ir.Return(value=ir.Typed(value=ir.Member() as read) | (ir.Member() as read))]:
                        if getattr(read.owner, "name", None) == getter.function.parameters[0].name:
                            return read.name
        return None

    def validators(self, own: ClassRef, name: str, frame: Frame) -> Iterator[Value]:
        """The methods that a decorator has made checks of a declared field."""
        for known in self._own_lineage(own) if name in self.field_names(own) else ():
            for statement in known.definition.namespace.body:
                match statement:
                    case ir.Decorate(decorators=[ir.Call() as call, *_], subject=ir.Name(name=method)):
                        fields = [given.value for given in call.arguments if isinstance(given, ir.Constant)]
                        makers = (
                            self._names.expression(known.path, call.callee).referents
                            if name in fields
                            else ()
                        )
                        if any(isinstance(api, Api) and api.is_a(frame.catalog.validator) for api in makers):
                            yield self._names.in_class(known, method) or UNKNOWN

    def written_field(self, own: ClassRef, name: str) -> Value | None:
        """What any method may have stored in a field of an object that was made out of sight."""
        writers = [
            FunctionRef(known.path, self._engine.program.module_in_parts(known.path).functions[index])
            for known in self._own_lineage(own)
            for index in known.definition.writers.get(name, ())
        ]
        if not writers:
            return None
        summaries = [self._engine.general_summary(writer) for writer in writers[:_MOST_WRITERS]]
        receivers = [summary.changes.get(0, UNKNOWN) for summary in summaries if summary]
        return loosened(join(join_all([receiver.field(name) or UNKNOWN for receiver in receivers]), UNKNOWN))

    def overrides(self, own: ClassRef, name: str, most: int) -> list[ClassRef]:
        """The classes below this one that define a method anew, unless there are more than `most`."""
        homes = self._engine.program.classes_defining(name, self._engine.program.language(own.path))
        if not homes or len(homes) > _NAMESAKES_PER_OVERRIDE * most:
            return []
        classes = [self.at(*home) for home in homes]
        heirs = [other for other in classes if other != own and self._is_heir(other, own)]
        return heirs if len(heirs) <= most else []

    def _is_heir(self, other: ClassRef, own: ClassRef) -> bool:
        required = {name for known in self._own_lineage(own) for name in known.definition.requires}
        if required and not own.definition.fields:
            return required.issubset(self.attribute_names(other))
        return own in self.lineage(other)

    def enforced_by(self, declared: Value, frame: Frame) -> int:
        """The facets that a value cannot harm once a framework has checked it against this type."""
        masks = []
        for referent in declared.referents:
            types = list(self.library_types(Value(referents=(referent,))))
            is_constraint = referent is Foreign.OBJECT or (types and types[0].is_a(frame.catalog.constraint))
            if not is_constraint:
                masks.append(max((api.scalar for api in types), default=0))
        is_list_of_one_type = not masks and list(declared.fields or ()) == [0]
        if element := declared.field(0) if is_list_of_one_type else declared.rest:
            masks.append(self.enforced_by(element, frame))
        pattern = declared.field("%pattern")
        if pattern and pattern.text:
            return min(masks, default=0) | safe_if_matching(
                frame, pattern.text, False, False, strict_dollar=True
            )
        return min(masks, default=0)

    def _own_lineage(self, own: ClassRef) -> list[ClassRef]:
        return [ancestor for ancestor in self.lineage(own) if isinstance(ancestor, ClassRef)]
