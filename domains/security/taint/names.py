"""Work out what a name outside a function is bound to, by following only the statements that set it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from contract.code import ir
from contract.code.language import Language
from domains.security.taint import strain
from domains.security.taint.catalog import Api
from domains.security.taint.frame import Frame
from domains.security.taint.referents import ClassRef, ModuleRef
from domains.security.taint.types import instances_of
from domains.security.taint.values import FOREIGN_CODE, NO_CONSTANT, UNKNOWN, Value, holding, join, join_all

if TYPE_CHECKING:
    from domains.security.taint.engine import Engine


class Names:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._memo = engine.memo

    def outer(self, frame: Frame, name: str) -> Value:
        """A name that is none of the frame's own variables."""
        own = frame.in_class
        if own and name in own.definition.namespace.bindings and (value := self.in_class(own, name)):
            return value
        value = self._in(frame.module, frame.path, name, at_a_glance=frame.strain >= strain.GLANCE)
        if value is None and (api := frame.catalog.globals.members.get(name)):
            return frame.member(frame.catalog.globals.value, name, 0) if api.read else api.value
        return value or UNKNOWN

    def in_module(self, path: str, name: str, at_a_glance: bool = False) -> Value | None:
        """A glance leaves out what functions assign, since it takes a glance at each of them to tell."""
        if not self._engine.program.has(path):
            homes = self._engine.program.files_defining(name, path)
            values = [self.in_module(home, name, at_a_glance) or UNKNOWN for home in homes]
            return join_all(values) if values else None
        return self._in(self._engine.program.module_in_parts(path), path, name, at_a_glance)

    def _in(self, module: ir.Module, path: str, name: str, at_a_glance: bool) -> Value | None:
        if name in module.namespace.bindings:
            value = self._memo.get((path, name), self._bound, path, module.namespace, name, None)
            if value is None or name not in module.rebound:
                return value
            assigned = None if at_a_glance else self._assigned(path, name)
            return join(value, assigned or UNKNOWN)
        if module.wildcards:
            return self._memo.get((path, name, at_a_glance), self._from_wildcards, path, name, at_a_glance)
        return None

    def in_class(self, owner: ClassRef, name: str) -> Value | None:
        return self._memo.get((owner, name), self._bound, owner.path, owner.definition.namespace, name, owner)

    def member_of(self, module: ModuleRef, name: str, language: Language) -> Value | None:
        """A module's own binding, a module inside it, or a field of what it exports as a whole."""
        value = self.in_module(module.path, name)
        if value and value.referents:
            return value
        inside = self._engine.program.resolver(language).submodule(module.path, name)
        return Value(referents=(ModuleRef(inside),)) if inside else value

    def imported(self, frame: Frame, specifier: str) -> Value:
        return self._memo.get((frame.path, specifier, ir.Import), self._imported, frame, specifier) or UNKNOWN

    def _imported(self, frame: Frame, specifier: str) -> Value:
        program = self._engine.program
        api = frame.catalog.find(program.resolver(frame.language).external_name(specifier))
        path = None if specifier.startswith(".") and api else program.resolve(specifier, frame.path)
        if path is None:
            return api.value if api else FOREIGN_CODE
        # A folder of the project may share its name with a library, and only running would tell.
        own = Value(referents=(ModuleRef(path),))
        return join(own, api.value) if api else own

    def as_exported(self, value: Value) -> Value:
        """The function, class or object that a module exports as a whole, if it does; else the module."""
        module = value.referents[0] if len(value.referents) == 1 else None
        if not isinstance(module, ModuleRef) or not self._engine.program.has(module.path):
            return value
        namespace = self._engine.program.module_in_parts(module.path).namespace
        assigned = [namespace.body[position] for position in namespace.bindings.get(ir.EXPORTS, ())]
        if not any(_assigns_code(statement) for statement in assigned):
            return value
        exported = self.in_module(module.path, ir.EXPORTS)
        return exported if exported and exported.referents else value

    def expression(self, path: str, node: ir.Expression, in_class: ClassRef | None = None) -> Value:
        """A default, a base class or a declared type."""
        if isinstance(node, ir.Constant):
            return Value(constant=node.value)
        return self._memo.get((path, node), self._evaluated, path, node, in_class) or UNKNOWN

    def declared(self, path: str, annotation: ir.Expression) -> Value:
        return self._memo.get((annotation, path), self._declared, path, annotation) or UNKNOWN

    def _declared(self, path: str, annotation: ir.Expression) -> Value:
        return instances_of(self._evaluated(path, annotation, None))

    def _evaluated(self, path: str, node: ir.Expression, in_class: ClassRef | None) -> Value:
        return _shared(self._engine.frame(path, in_class=in_class, is_lookup=True).evaluate(node))

    def _bound(self, path: str, namespace: ir.Namespace, name: str, in_class: ClassRef | None) -> Value:
        frame = self._engine.frame(path, in_class=in_class, is_lookup=True)
        for position in namespace.bindings[name]:
            frame.is_live = True
            frame.execute([namespace.body[position]])
        return _shared(frame.variables.get(name, UNKNOWN))

    def _assigned(self, path: str, name: str) -> Value | None:
        return self._memo.get(("assigned", path, name), self._engine.set_by_functions, path, name)

    def _from_wildcards(self, path: str, name: str, at_a_glance: bool) -> Value | None:
        frame = self._engine.frame(path, is_lookup=True)
        for specifier in reversed(frame.module.wildcards):
            source = self.imported(frame, specifier)
            for referent in source.referents:
                if isinstance(referent, ModuleRef) and (
                    value := self.in_module(referent.path, name, at_a_glance)
                ):
                    return value
                if isinstance(referent, Api) and name in referent.members:
                    return frame.member(referent.value, name, 0)
        return None


def _assigns_code(statement: ir.Statement) -> bool:
    match statement:
        case ir.Assign(target=ir.Member() | ir.Item()) | ir.Assign(value=ir.Mapping()):
            return False
    return True


def _shared(value: Value) -> Value:
    """A value that any code may change before it is read: neither its constant nor its size is sure."""
    if value.constant is not NO_CONSTANT:
        return replace(value, overridable=True, computed=False)
    if value.size is not None:
        return holding(value, value.fields, value.rest or UNKNOWN)
    return value
