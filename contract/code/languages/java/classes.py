"""Lower Java's classes, interfaces, enums and records.

A method's annotations decorate it. Each is also given `%annotations`, the text of all those on the method and
its class, and `%returns`, the text of its result's type. An anonymous class is an object that holds closures.
"""

from __future__ import annotations

import functools
import re

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from contract.code import ir, recovery
from contract.code.languages.c_family.definitions import CONSTRUCTOR
from contract.code.languages.c_family.expressions import either, first, of_type, parts, typed
from contract.code.languages.java import scriptlets
from contract.code.languages.java.generated import Generated, bears
from contract.code.languages.java.names import Enclosing
from contract.code.syntax import span_of
from contract.code.terms import last_name

_GRAMMAR = Language(tree_sitter_java.language())
_TYPES = ("class_declaration", "interface_declaration", "enum_declaration", "record_declaration")
_FIELDS = ("field_declaration", "constant_declaration")
_METHODS = ("method_declaration", "constructor_declaration")
_ABOUT_ANNOTATIONS = ("Target", "Retention", "Documented", "Inherited", "Repeatable")
_REQUIRED = re.compile(r"\bfinal\b|@NonNull\b")
_GENERATED_LOGGERS = re.compile(r"@(?:Slf4j|Log4j2?|CommonsLog|Log)\b")
_OBJECTS_OF_A_PAGE = {
    "request": "http.HttpServletRequest",
    "response": "http.HttpServletResponse",
    "session": "http.HttpSession",
    "out": "jsp.JspWriter",
}


def lower_java(source: bytes) -> tuple[ir.Outline, ir.Module]:
    root, faults = recovery.parse(Parser(_GRAMMAR), source)
    lowering = _Classes(source)
    lowering.builder.import_everything("java.lang")
    lowering.statements(parts(root))
    lowering.builder.import_everything(lowering.package)
    return lowering.finish(faults, lowering.package)


def lower_page(page: bytes) -> tuple[ir.Outline, ir.Module]:
    """The code of a JSP page is the body of a servlet's method."""
    source = scriptlets.java_of(page)
    root, faults = recovery.parse(Parser(_GRAMMAR), source)
    lowering = _Classes(source)
    for package in ("java.lang", "javax.servlet.http"):
        lowering.builder.import_everything(package)
    lowering.statements(of_type(root, "import_declaration"))
    lowering.page(root, len(page))
    return lowering.finish(faults)


class _Classes(Generated):
    def page(self, root: Node, length: int) -> None:
        bound: set[str] = set()
        for method in of_type(root, "method_declaration"):
            self.bind(self.text_of(method, "name"), self._method(method, True), span_of(method), bound)
        with self.function("page", root) as function:
            for name, kind in _OBJECTS_OF_A_PAGE.items():
                self.parameter(function, name, 0, self.qualified(f"javax.servlet.{kind}", 0))
            code = (each for each in parts(root) if each.start_byte < length)
            self.statements([each for each in code if each.type != "method_declaration"])
        self.bind("page", function.closure, 0, bound)

    def method_named(self, name: str, at: ir.Span) -> ir.Expression:
        if name == scriptlets.PRINT:
            return ir.Member(self.read("out", at), "print", at)
        # Only a page has code outside a class, and its methods are the module's.
        return super().method_named(name, at) if self.classes else ir.Name(name, at)

    def on_class_declaration(self, node: Node) -> None:
        name, at = self.text_of(node, "name"), span_of(node)
        listed = [kind for clause in of_type(node, "superclass") for kind in parts(clause)]
        for clause in of_type(node, "super_interfaces", "extends_interfaces"):
            listed += parts(parts(clause)[0])
        bases = [self.type_of(kind) for kind in listed]
        if node.type == "enum_declaration":
            bases.append(self.qualified("java.lang.Enum", at))
        is_member = self.builder.in_class_body
        variable = self.scopes.declare(name, at) if self.scopes.depth and not is_member else ir.Name(name, at)
        reference = ir.Member(self.classes[-1].reference, name, at) if is_member else variable
        members = _members(node)
        self.classes.append(
            self._enclosing(node, members, Enclosing(reference, bool(listed), self.scopes.depth))
        )
        value = self.class_(name, node, bases, functools.partial(self._lower_members, node, members, listed))
        self.classes.pop()
        self.body.append(ir.Assign(variable, value, at))

    on_interface_declaration = on_enum_declaration = on_record_declaration = on_class_declaration

    def on_annotation_type_declaration(self, node: Node) -> None:
        """Frameworks take an annotation for the annotations that it bears itself."""
        borne = [
            call.callee for call in self.annotations(node) if last_name(call.callee) not in _ABOUT_ANNOTATIONS
        ]
        self.bind(self.text_of(node, "name"), either(borne or [ir.UNKNOWN]), span_of(node), set())

    def on_object_creation_expression(self, node: Node) -> ir.Expression:
        arguments, at = self.lower_parts(node.child_by_field_name("arguments")), span_of(node)
        call = ir.Call(self.type_of(node.child_by_field_name("type")), arguments, [], at)
        members = [member for body in of_type(node, "class_body") for member in parts(body)]
        if not members:
            return call
        with self.collecting() as body:
            made = self.stored(call)
            for member in members:
                if member.type == "method_declaration":
                    method = ir.Member(made, self.text_of(member, "name"), at)
                    body.append(ir.Assign(method, self._method(member, is_static=True), span_of(member)))
                elif member.type in _FIELDS:
                    self.on_local_variable_declaration(member)
                else:
                    self.statement(member)
        return ir.Block(body, made)

    def _modifiers(self, node: Node) -> str:
        return "".join(map(self.text, of_type(node, "modifiers")))

    def _is_static(self, node: Node) -> bool:
        keywords = (child.type for modifiers in of_type(node, "modifiers") for child in modifiers.children)
        return node.type == "constant_declaration" or "static" in keywords

    def _enclosing(self, node: Node, members: list[Node], enclosing: Enclosing) -> Enclosing:
        for member in members:
            if member.type in _FIELDS:
                names = [self.text_of(each, "name") for each in member.children_by_field_name("declarator")]
                enclosing.fields |= dict.fromkeys(names, self._is_static(member))
            elif member.type in (*_TYPES, "enum_constant", "formal_parameter"):
                enclosing.fields[self.text_of(member, "name")] = member.type != "formal_parameter"
            if member.type in ("method_declaration", "formal_parameter"):
                name = self.text_of(member, "name")
                enclosing.methods[name] = enclosing.methods.get(name, True) and self._is_static(member)
        if _GENERATED_LOGGERS.search(self._modifiers(node)):
            enclosing.fields["log"] = True
        self.clashing |= enclosing.fields.keys() & enclosing.methods.keys()
        return enclosing

    def _lower_members(self, node: Node, members: list[Node], bases: list[Node]) -> None:
        bound: set[str] = set()
        for arguments in [each for base in bases for each in of_type(base, "type_arguments")][:1]:
            self.bind(ir.TYPE_ARGUMENT, self.type_of(first(arguments)), 0, bound)
        declared = {self.text_of(member, "name") for member in members if member.type in _METHODS}
        if _GENERATED_LOGGERS.search(self._modifiers(node)):
            self.bind("log", ir.Typed(ir.UNKNOWN, self.qualified("org.slf4j.Logger", 0)), 0, bound)
        for member in members:
            name, at = self.text_of(member, "name"), span_of(member)
            if member.type in _FIELDS:
                self._fields(member, node, declared, bound)
            elif member.type == "formal_parameter":
                annotation = self.annotation(member.child_by_field_name("type"))
                self.builder.declare_field(self.field_name(name), annotation or ir.UNKNOWN)
                self._keep_annotations(self.field_name(name), member, bound)
                if name not in declared:
                    self.getter(name, name, member, bound)
            elif member.type == "enum_constant":
                self.bind(name, self._enum_constant(member), at, bound)
            elif member.type == "compact_constructor_declaration":
                continue
            elif member.type not in _METHODS:
                self.statements(parts(member) if member.type == "static_initializer" else [member])
            elif member.child_by_field_name("body"):
                closure = self._method(member, self._is_static(member))
                self.bind(name if member.type == "method_declaration" else CONSTRUCTOR, closure, at, bound)
                self._decorate(closure, member, node)
            elif stand_in := self.abstract_method(member, bound):
                # The class that implements it says how it answers, and that is nearly always with data.
                self._decorate(stand_in, member, node, "@ResponseBody")
        self._generate(node, members, declared, bound)
        self._keep_annotations("", node, bound)

    def _keep_annotations(self, field: str, node: Node, bound: set[str]) -> None:
        if calls := self.annotations(node):
            self.bind(ir.ANNOTATIONS + field, ir.Sequence([*calls]), 0, bound)

    def _enum_constant(self, member: Node) -> ir.Expression:
        arguments = self.lower_parts(member.child_by_field_name("arguments"))
        for method in of_type(member.child_by_field_name("body"), "method_declaration"):
            self.add(self._method(method, is_static=False))
        return ir.Call(self.classes[-1].reference, arguments, [], span_of(member))

    def _fields(self, member: Node, owner: Node, declared: set[str], bound: set[str]) -> None:
        annotation = self.annotation(member.child_by_field_name("type"))
        is_static = self._is_static(member)
        for declarator in member.children_by_field_name("declarator"):
            name, value = self.text_of(declarator, "name"), declarator.child_by_field_name("value")
            if value or is_static:
                self.bind(
                    self.field_name(name), typed(self.lower(value), annotation), span_of(declarator), bound
                )
            if is_static:
                continue
            self.builder.declare_field(self.field_name(name), annotation or ir.UNKNOWN)
            self._keep_annotations(self.field_name(name), member, bound)
            if bears(self._modifiers(owner) + self._modifiers(member), "Data|Getter|Setter|Value"):
                getter, setter = (verb + name[:1].upper() + name[1:] for verb in ("get", "set"))
                if getter not in declared:
                    self.getter(getter, name, declarator, bound)
                if setter not in declared:
                    self.setter(setter, name, declarator, bound)

    def _generate(self, node: Node, members: list[Node], declared: set[str], bound: set[str]) -> None:
        """With no constructor at all, arguments go to the fields in order, which mostly does."""
        fields = {self.text_of(each, "name"): each for each in members if each.type == "formal_parameter"}
        required = []
        for member in (each for each in members if each.type in _FIELDS and not self._is_static(each)):
            for declarator in member.children_by_field_name("declarator"):
                fields[name := self.text_of(declarator, "name")] = declarator
                is_set = declarator.child_by_field_name("value")
                required += [name] if not is_set and _REQUIRED.search(self._modifiers(member)) else []
        written = [each for each in members if each.type == "constructor_declaration"]
        modifiers = self._modifiers(node)
        lists = [list(fields)] if bears(modifiers, "AllArgsConstructor|Value") else []
        lists += [required] if required and bears(modifiers, "RequiredArgsConstructor|Data") else []
        if node.type == "record_declaration":
            compact = next((each for each in members if each.type == "compact_constructor_declaration"), None)
            counts = [len(parts(each.child_by_field_name("parameters"))) for each in written]
            if compact or (written and len(fields) not in counts):
                self.constructor(list(fields), node, bound, compact and compact.child_by_field_name("body"))
        elif written or any(names != list(fields)[: len(names)] for names in lists):
            for names in lists:
                self.constructor(names, node, bound)
        annotated = "".join([modifiers, *map(self._modifiers, written)])
        if "builder" not in declared and bears(annotated, "(?:Super)?Builder"):
            bases = [base for clause in of_type(node, "superclass") for base in parts(clause)]
            self.builder_class(fields, node, bases, bound)

    def _method(self, node: Node, is_static: bool) -> ir.Expression:
        name = self.text_of(node, "name") if node.type == "method_declaration" else CONSTRUCTOR
        with self.function(name, node, self.annotation(node.child_by_field_name("type"))) as function:
            if not is_static:
                self.receiver(function)
            self.parameters(function, node.child_by_field_name("parameters"))
            self.statement(node.child_by_field_name("body"))
        return function.closure

    def _decorate(self, closure: ir.Expression, method: Node, owner: Node, implied: str = "") -> None:
        calls = [call for call in self.annotations(method) if last_name(call.callee) != "Override"]
        for call in calls:
            call.keywords += [
                (
                    "%annotations",
                    ir.Constant(f"{self._modifiers(owner)} {self._modifiers(method)} {implied}"),
                ),
                ("%returns", ir.Constant(self.text_of(method, "type"))),
            ]
        if calls:
            self.body.append(ir.Decorate([*calls], closure, span_of(method)))


def _members(node: Node) -> list[Node]:
    """A record's components come first."""
    members = parts(node.child_by_field_name("parameters"))
    for member in parts(node.child_by_field_name("body")):
        members += parts(member) if member.type == "enum_body_declarations" else [member]
    return members
