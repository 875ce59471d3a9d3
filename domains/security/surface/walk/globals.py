"""Give meanings to what the engine has resolved: a project's functions, classes and module-level objects."""

from __future__ import annotations

import re
from collections.abc import Callable

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.leads import last_name
from domains.security.surface.trace import Model
from domains.security.surface.walk.meanings import STORE, UNKNOWN, Meaning, Routine, Scope, constant, holding
from domains.security.surface.wiring import Making, Wiring, making_of
from domains.security.taint import containers
from domains.security.taint.catalog import Api, snake_case
from domains.security.taint.referents import ClassRef, FunctionRef, Instance, ModuleRef
from domains.security.taint.values import CAPTURED, NO_CONSTANT, RECEIVER, Value

_MOST_ITEMS = 32
_HASHING = re.compile(rb"hash|crypt|(?:make|set)_?password", re.IGNORECASE)


class Globals:
    """`assemble` evaluates an expression of wiring code, outside any request."""

    def __init__(self, engine: Wiring, assemble: Callable[[Globals, Scope, ir.Expression], Meaning]) -> None:
        self.engine = engine
        self._assemble = assemble
        self._memo = engine.memo
        remembering = engine.program.target.recorder.remembering
        self.model_of = remembering(self._read_model)
        self.ancestors = remembering(self._ancestors)
        # Where a meaning can be had again: a file, and a name or an expression of its top level.
        self.written: dict[Meaning, tuple[str, str | ir.Expression]] = {}

    def evaluate(self, scope: Scope, node: ir.Expression) -> Meaning:
        if not scope.is_top_level:
            return self._assemble(self, scope, node)
        return self._memo.get(("written", scope.path, node), self._written, scope.path, node) or UNKNOWN

    def named(self, path: str, name: str) -> Meaning:
        return self._memo.get(("written", path, name), self._written, path, name) or UNKNOWN

    def _written(self, path: str, what: str | ir.Expression) -> Meaning:
        if isinstance(what, str):
            value = self.engine.names.in_module(path, what)
            meaning = self._as_table(path, what) or self.meaning(value, self.imported_as(path, what) or what)
        else:
            meaning = self._assemble(self, Scope(path), what)
        self.written.setdefault(meaning, (path, what))
        return meaning

    def meaning(self, value: Value | None, name: str) -> Meaning:
        """`name` is what to call the value if it turns out to be a library's."""
        if value is None:
            return Meaning(name)
        if value.constant is not NO_CONSTANT:
            # Code out of sight may change a module's variable, so its value decides no branch.
            return replace(constant(value.constant), truth=None)
        is_object = any(isinstance(referent, Instance | ModuleRef) for referent in value.referents)
        making = making_of(value)
        if making and not is_object and (made := self._result_of(making)) is not UNKNOWN:
            return made
        routines = [self._routine(each, value) for each in value.referents if isinstance(each, FunctionRef)]
        if routines:
            return Meaning(routines=tuple(routines[:1]), truth=True)
        own = next((referent for referent in value.referents if isinstance(referent, ClassRef)), None)
        if own and self.is_model(own):
            return Meaning(STORE, code=value, subject=own.definition.name, model=self.model_of(own))
        if own:
            return Meaning(own.definition.name, code=value)
        if items := containers.items_of(value) or (
            value.fields and 0 in value.fields and value.fields.values()
        ):
            listed = [item for item in items if item is not value.field("%made")][:_MOST_ITEMS]
            return holding({position: self.meaning(item, "") for position, item in enumerate(listed)})
        api = next((referent for referent in value.referents if isinstance(referent, Api)), None)
        has_code = is_object or (value.fields and not api)
        return Meaning(name if "." in name or not api else api.name, code=value if has_code else None)

    def member(self, owner: Value, name: str, path: str, spelt: str) -> Meaning | None:
        """A member of a module, class or object of the project, unless a library provides it."""
        key = "member", owner if owner.fields else owner.referents, name, spelt
        return self._memo.get(key, self._member, owner, name, path, spelt)

    def _member(self, owner: Value, name: str, path: str, spelt: str) -> Meaning | None:
        own = class_of(owner)
        if own and not owner.field(name):
            if home := self.home_of(own, name):
                return self._in_class(home, name, spelt)
            if not self.engine.classes.declared_field(own, name).referents and (
                self.engine.unit(path)[1].explicit_receiver and self.engine.classes.is_open(own)
            ):
                return None
        module = next((referent for referent in owner.referents if isinstance(referent, ModuleRef)), None)
        if module and self.engine.program.has(module.path):
            spelt = self.imported_as(module.path, name) or spelt
        value = self.engine.frame(path, is_lookup=True).member(owner, name, 0)
        is_typed_field = own and self.engine.unit(path)[1].is_typed
        found = self.meaning(value, name if is_typed_field else spelt)
        if is_typed_field and not (found.code or found.routines):
            return found if found.name != name else None
        return found if found.code or found.name != spelt or module else None

    def _in_class(self, home: ClassRef, name: str, spelt: str) -> Meaning | None:
        match binding_in(home.definition.namespace, name):
            case ir.Closure(function=index):
                function = FunctionRef(home.path, self.engine.unit(home.path)[0].functions[index])
                return Meaning(routines=(Routine(function),), truth=True)
            case ir.Constant() | ir.Sequence() | ir.Name() | ir.ClassValue():
                return self.meaning(self.engine.names.in_class(home, name), spelt)
        return None

    def _ancestors(self, own: ClassRef) -> list[ClassRef]:
        return [each for each in self.engine.classes.lineage(own) if isinstance(each, ClassRef)]

    def home_of(self, own: ClassRef, name: str, skip: int = 0) -> ClassRef | None:
        """The class, at or above this one, that binds a name."""
        for ancestor in self.ancestors(own)[skip:]:
            if name in ancestor.definition.namespace.bindings:
                return ancestor
        return None

    def library_bases(self, own: ClassRef) -> list[str]:
        """The qualified names of the libraries' classes above this one, in the order written."""
        return self._memo.get(("library bases", own), self._library_bases, own) or []

    def _library_bases(self, own: ClassRef) -> list[str]:
        names = []
        for base in own.definition.bases:
            meaning = self.evaluate(Scope(own.path), base.owner if isinstance(base, ir.Item) else base)
            parent = meaning.code and class_of(meaning.code)
            name = last_name(base) if meaning.name == STORE or not meaning.name else meaning.name
            names += self.library_bases(parent) if parent else [name]
        return names

    def is_model(self, own: ClassRef) -> bool:
        of_name = self.engine.vocabulary(own.path).of_name
        decoration = self.decoration_of(own.path, own.definition)
        names = [*self.library_bases(own), *map(last_name, decoration.decorators if decoration else ())]
        return any("model" in of_name(name) for name in names)

    def type_name(self, path: str, annotation: ir.Expression | None) -> str:
        """A type's name as it is written, after its package's where that is given."""
        if isinstance(annotation, ir.Member) and isinstance(annotation.owner, ir.Import):
            resolver = self.engine.program.resolver(self.engine.unit(path)[1])
            return f"{resolver.external_name(annotation.owner.specifier)}.{annotation.name}"
        return annotation.name if isinstance(annotation, ir.Name) else ""

    def as_repository(self, value: Meaning) -> Meaning | None:
        """An object of an interface that a library implements, which is named for its model."""
        own = value.code and value.name != STORE and class_of(value.code)
        of_name = own and self.engine.vocabulary(own.path).of_name
        if (
            not own
            or not of_name
            or not any("repository" in of_name(base) for base in self.library_bases(own))
        ):
            return None
        held = binding_in(own.definition.namespace, ir.TYPE_ARGUMENT) or ir.UNKNOWN
        subject = last_name(held) or re.sub(r"Repo(?:sitory)?$", "", own.definition.name)
        return Meaning(STORE, subject=subject, model=self.evaluate(Scope(own.path), held).model)

    def _read_model(self, own: ClassRef) -> Model:
        fields: list[str] = []
        hashes = False
        of_word = self.engine.vocabulary(own.path).of_word
        for each in self.ancestors(own):
            fields += each.definition.fields
            for name in each.definition.namespace.bindings:
                match binding_in(each.definition.namespace, name):
                    case ir.Closure(function=index) if "saving" in of_word(name):
                        method = FunctionRef(each.path, self.engine.unit(each.path)[0].functions[index])
                        hashes |= _HASHING.search(self.engine.source_of(method)) is not None
                    case ir.Call():
                        fields.append(name)
        return Model(own, tuple(map(snake_case, fields)), hashes)

    def body_of(self, function: FunctionRef) -> list[ir.Statement]:
        return self.engine.program.body_of(function.path, function.function)

    def decoration_of(self, path: str, definition: ir.Function | ir.Class) -> ir.Decorate | None:
        if isinstance(definition, ir.Class) and self.engine.unit(path)[1].is_typed:
            annotations = binding_in(definition.namespace, ir.ANNOTATIONS)
            if isinstance(annotations, ir.Sequence):
                return ir.Decorate(annotations.items, ir.UNKNOWN, definition.at)
        return self.engine.program.decoration_of(path, definition)

    def makings_in(self, path: str, node: ir.Expression) -> list[tuple[ir.Expression, Meaning]]:
        """The call that an alias of an annotated type holds, with its result."""
        making = making_of(self.engine.names.expression(path, node))
        return [(making.node, self._result_of(making))] if making else []

    def _result_of(self, making: Making) -> Meaning:
        scope = Scope(making.frame.path, wired=making.frame.variables if making.frame.function else {})
        return self._memo.get(("made", making), self.evaluate, scope, making.node) or UNKNOWN

    def _routine(self, function: FunctionRef, value: Value) -> Routine:
        captured = {
            name: held for name in function.function.captured if (held := value.field(CAPTURED + name))
        }
        receiver = value.field(RECEIVER)
        return Routine(
            function,
            Scope(function.path, wired=captured) if captured else None,
            Meaning(code=receiver) if receiver else None,
        )

    def _as_table(self, path: str, name: str) -> Meaning | None:
        """A module's own collection of records, which small applications keep in place of a database."""
        match (
            None
            if self.engine.unit(path)[1].is_typed
            else binding_in(self.engine.unit(path)[0].namespace, name)
        ):
            case ir.Mapping(entries=entries):
                rows = [value for _, value in entries]
            case ir.Sequence(items=rows):
                pass
            case _:
                return None
        words = self.engine.vocabulary(path).of_word(name)
        holds_records = all(isinstance(row, ir.Mapping) for row in rows) and "bookkeeping" not in words
        is_variable = (name.islower() and "plural" in words) or "account" in words
        return (
            Meaning(STORE, subject=name, is_in_memory=True)
            if holds_records and is_variable and not name.startswith("_")
            else None
        )

    def imported_as(self, path: str, name: str) -> str | None:
        """The qualified name that an import binds. The engine has one only for what its models describe."""
        node = binding_in(self.engine.unit(path)[0].namespace, name)
        members: list[str] = []
        while isinstance(node, ir.Member):
            members, node = [node.name, *members], node.owner
        if not isinstance(node, ir.Import):
            return None
        return ".".join([node.specifier, *[member for member in members if member != "default"]])


def class_of(value: Value) -> ClassRef | None:
    for referent in value.referents:
        if isinstance(referent, ClassRef | Instance):
            return referent.of if isinstance(referent, Instance) else referent
    return None


def binding_in(namespace: ir.Namespace, name: str) -> ir.Expression | None:
    """What the last plain assignment to a name gives it."""
    for position in reversed(namespace.bindings.get(name, ())):
        statement = namespace.body[position]
        if isinstance(statement, ir.Assign) and isinstance(statement.target, ir.Name):
            return statement.value.value if isinstance(statement.value, ir.Typed) else statement.value
    return None
