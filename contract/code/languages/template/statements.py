"""Lower a template's prints and tags to the body of its function."""

from __future__ import annotations

import copy
import itertools
from collections.abc import Callable
from typing import TypeAlias

from contract.code import ir
from contract.code.builder import ModuleBuilder
from contract.code.languages.template.expressions import Code, Filter, Keywords, library_call
from contract.code.languages.template.markup import Markup
from contract.code.languages.template.pieces import PRINT, TEXT, Piece, cut
from contract.code.languages.template.variables import CONTEXT, ESCAPES, Variables

_Body: TypeAlias = list[ir.Statement]

# Past these bounds the lowering goes on with less precision, and lists the line.
_DEEPEST_NESTING = 48
_MOST_SHARED_VARIABLES = 200
_MOST_ERROR_LINES = 5

_WITHOUT_EFFECT = frozenset({"", "load", "plural", "pluralize", "spaceless", "templatetag"})
_MACRO_PARAMETERS = {
    "varargs": ir.Collects.OTHER_POSITIONS,
    "caller": ir.Collects.KEYWORD,
    "kwargs": ir.Collects.OTHER_KEYWORDS,
}


def lower_template(source: bytes) -> tuple[ir.Outline, ir.Module]:
    return _Lowering(source).module()


class _Lowering:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._pending = list(cut(source))[::-1]
        self._builder = ModuleBuilder()
        self._variables = Variables(self._builder)
        self._markup = Markup()
        self._faults: list[ir.Span] = []
        self._depth = 0
        # What an enclosing `autoescape` or `filter` block has set.
        self._escapes: ir.Expression | None = None
        self._inherited_escapes: ir.Expression | None = None
        self._filters: list[Filter] = []
        self._parents: list[tuple[ir.Expression, ir.Span]] = []
        # Jinja's `trans` has a body, and Django's has none.
        self._trans_has_body = any(piece.kind == "endtrans" for piece in self._pending)

    def module(self) -> tuple[ir.Outline, ir.Module]:
        at = ir.span(0, len(self._source))
        self._builder.begin_function("template")
        with self._variables.scope() as prologue:
            # A macro may call one that is defined further down.
            for piece in reversed(self._pending):
                if piece.kind == "macro":
                    self._variables.bind(self._code(piece).take(), piece.at)
            body = self._until()[0]
            # A parent is rendered last, and sees what its child has set.
            for parent, tag_at in self._parents:
                body += self._render(parent, self._context([], tag_at), tag_at)
            body.append(ir.Return(ir.Mapping(self._entries(self._locals(at)), at), at))
        parameters = [ir.Parameter(CONTEXT, 0), ir.Parameter(ESCAPES, 0)]
        function = self._builder.end_function(at, parameters, prologue + body)
        export = ir.Assign(self._builder.declare(ir.EXPORTS, at), function, at)
        faults = sorted(set(self._faults))[:_MOST_ERROR_LINES]
        lines = {self._source.count(b"\n", 0, ir.offsets(fault)[0]) + 1 for fault in faults}
        return self._builder.finish([export], ir.Faults(sorted(lines)))

    def _code(self, piece: Piece) -> Code:
        return Code(self._source, piece, self._variables)

    def _until(self, *closers: str) -> tuple[_Body, Piece | None]:
        """Lower pieces up to one of the closing tags, which is returned too."""
        body: _Body = []
        self._depth += 1
        while self._pending:
            piece = self._pending.pop()
            if piece.kind == TEXT:
                self._markup.read(self._source[piece.start : piece.end])
            elif piece.kind in closers:
                self._depth -= 1
                return body, piece
            elif piece.kind not in _WITHOUT_EFFECT and not piece.kind.startswith("end"):
                body += self._piece(piece)
        self._depth -= 1
        return body, None

    def _body(self, opening: Code, *closers: str) -> tuple[_Body, Piece | None]:
        """A tag's body. One that lies too deep is left to be lowered as part of the block around it."""
        body, closer = self._until(*closers) if self._depth < _DEEPEST_NESTING else ([], None)
        if closer is None:
            self._faults.append(opening.at)
        return body, closer

    def _piece(self, piece: Piece) -> _Body:
        code = self._code(piece)
        lower = _TAGS.get(piece.kind)
        if lower is None:
            # A custom tag has a grammar of its own, so what cannot be read in it is no fault.
            return self._custom_tag(piece.kind, code)
        body = lower(self, code)
        if code.faulty:
            self._faults.append(piece.at)
        return body

    def _print(self, code: Code) -> _Body:
        return self._printed(code.rest(), code.at)

    def _printed(self, value: ir.Expression, at: ir.Span) -> _Body:
        where = ir.Constant(self._markup.place_value())
        if isinstance(value, ir.Constant):
            return []
        for name, arguments, keywords in self._filters:
            value = library_call("template.filters", name, [value, *arguments], keywords, at)
        escaped = library_call("template", "print_escaped", [value, where], [], at)
        raw = library_call("template", "print_raw", [value, where], [], at)
        if isinstance(self._escapes, ir.Constant):
            return [escaped if self._escapes.value else raw]
        return [ir.If(self._escapes or self._builder.use(ESCAPES, at), [escaped], [raw])]

    def _printed_or_stored(self, value: ir.Expression, code: Code) -> _Body:
        return (
            self._store(code.take(), value, code.at) if code.accept("as") else self._printed(value, code.at)
        )

    def _store(self, name: str, value: ir.Expression, at: ir.Span) -> _Body:
        return [ir.Assign(self._variables.assignable(name, at), value, at)]

    def _custom_tag(self, name: str, code: Code) -> _Body:
        call = library_call("template.tags", name, *code.tag_arguments(), code.at)
        if code.accept("as"):
            return self._store(code.take(), call, code.at)
        self._markup.place_value()
        return [call]

    def _one_of(self, code: Code) -> _Body:
        values = code.tag_arguments()[0]
        variable: list[ir.Expression] = [value for value in values if not isinstance(value, ir.Constant)]
        return self._printed_or_stored(ir.Opaque(variable) if variable else ir.Constant(""), code)

    def _do(self, code: Code) -> _Body:
        return [code.rest()]

    def _if(self, code: Code) -> _Body:
        test = code.rest()
        before = copy.copy(self._markup)
        then, closer = self._body(code, "elif", "elseif", "else", "endif")
        if closer is None or closer.kind == "endif":
            return [ir.If(test, then, [])]
        # Every branch starts from the same place in the markup, and the first says where they end.
        after, self._markup = self._markup, before
        self._depth += 1
        otherwise = self._body(code, "endif")[0] if closer.kind == "else" else self._piece(closer)
        self._depth -= 1
        self._markup = after
        return [ir.If(test, then, otherwise)]

    def _if_changed(self, code: Code) -> _Body:
        return self._either_way(code, "endifchanged")

    def _if_equal(self, code: Code) -> _Body:
        return self._either_way(code, "endifequal", "endifnotequal")

    def _either_way(self, code: Code, *ends: str) -> _Body:
        then, closer = self._body(code, "else", *ends)
        otherwise = self._body(code, *ends)[0] if closer and closer.kind == "else" else []
        return [ir.If(ir.UNKNOWN, then, otherwise)]

    def _for(self, code: Code) -> _Body:
        names = _names_before(code, "in")
        items = code.expression(conditional=False)
        if len(names) == 2 and isinstance(items, ir.Member) and items.name == "items":
            # Django calls a method without parentheses.
            items = ir.Call(items, [], [], items.at)
        with self._variables.scope("loop", "forloop") as prologue:
            target = _target([self._variables.bind(name, code.at) for name in names])
            test = code.expression() if code.accept("if") else None
            body, closer = self._body(code, "else", "empty", "endfor")
        loop = ir.ForEach(target, items, prologue + ([ir.If(test, body, [])] if test else body), code.at)
        if closer is None or closer.kind == "endfor":
            return [loop]
        return [loop, ir.If(ir.UNKNOWN, self._body(code, "endfor")[0], [])]

    def _set(self, code: Code) -> _Body:
        if code.peek(1) == ".":
            member = code.expression()
            code.accept("=")
            value = code.rest()
            return [self._builder.assign(member, value, code.at) if type(member) is ir.Member else value]
        if code.peek(1) in ("", "|"):
            name = code.take()
            return self._captured(name, lambda: self._filtered(code, "endset"), code.at)
        names = _names_before(code, "=")
        value = code.rest()
        return [
            ir.Assign(_target([self._variables.assignable(name, code.at) for name in names]), value, code.at)
        ]

    def _captured(self, name: str, lower_body: Callable[[], _Body], at: ir.Span) -> _Body:
        """A block that is rendered into a variable. Its prints count here, as that is where they escape."""
        outer, self._markup = self._markup, Markup()
        body = lower_body()
        self._markup = outer
        return body + self._store(name, ir.UNKNOWN, at)

    def _filter(self, code: Code) -> _Body:
        return self._filtered(code, "endfilter")

    def _filtered(self, code: Code, end: str) -> _Body:
        outer = self._filters
        # The block's values are escaped before its filters run, so `safe` changes nothing.
        chain = [step for step in code.filters() if step[0] != "safe"] if code.peek() else []
        self._filters = (chain + outer)[:_DEEPEST_NESTING]
        body = self._body(code, end)[0]
        self._filters = outer
        return body

    def _with(self, code: Code) -> _Body:
        return self._scoped(code, _bindings(code), "endwith")

    def _block(self, code: Code) -> _Body:
        return self._scoped(code, {}, "endblock")

    def _scoped(self, code: Code, bindings: dict[str, ir.Expression], *ends: str) -> _Body:
        with self._variables.scope() as prologue:
            for name, value in bindings.items():
                prologue.append(ir.Assign(self._variables.bind(name, code.at), value, code.at))
            body = self._body(code, *ends)[0]
        return prologue + body

    def _translate(self, code: Code) -> _Body:
        if self._trans_has_body:
            return self._scoped(code, _bindings(code), "endtrans")
        message = code.expression()
        code.tag_arguments()
        return self._printed_or_stored(message, code)

    def _translate_block(self, code: Code) -> _Body:
        bindings = _bindings(code)
        variable = code.take() if code.accept("asvar") else None
        bindings |= _bindings(code)

        def lower_body() -> _Body:
            return self._scoped(code, bindings, "endblocktrans", "endblocktranslate")

        return self._captured(variable, lower_body, code.at) if variable else lower_body()

    def _autoescape(self, code: Code) -> _Body:
        outer = self._escapes, self._inherited_escapes
        if code.peek() in ("on", "off"):
            # Django's setting reaches into included templates, and Jinja's does not.
            self._escapes = self._inherited_escapes = ir.Constant(code.take() == "on")
        else:
            self._escapes = code.rest()
        body = self._body(code, "endautoescape")[0]
        self._escapes, self._inherited_escapes = outer
        return body

    def _macro(self, code: Code) -> _Body:
        name = code.take()
        target = self._variables.assignable(name, code.at)
        return [ir.Assign(target, self._closure(name, code, "endmacro"), code.at)]

    def _call(self, code: Code) -> _Body:
        caller = self._closure("caller", code, "endcall")
        call = code.rest()
        if not isinstance(call, ir.Call):
            return [ir.Call(caller, [], [], code.at)]
        return [ir.Call(call.callee, call.arguments, [*call.keywords, ("caller", caller)], call.at)]

    def _closure(self, name: str, code: Code, end: str) -> ir.Closure:
        self._builder.begin_function(name)
        outer, self._markup = self._markup, Markup()
        with self._variables.scope() as prologue:
            parameters = self._parameters(code, prologue)
            body, closer = self._body(code, end)
        self._markup = outer
        at = ir.span(ir.offsets(code.at)[0], ir.offsets(closer.at if closer else code.at)[1])
        return self._builder.end_function(at, parameters, prologue + body)

    def _parameters(self, code: Code, prologue: _Body) -> list[ir.Parameter]:
        parameters: dict[str, ir.Parameter] = {}
        listed = code.accept("(")
        while listed and (name := code.take()) not in ("", ")"):
            default = code.expression() if code.accept("=") else None
            if default and not isinstance(default, ir.Constant):
                # The IR evaluates defaults in the module's scope, where there is no context.
                variable = ir.Name(name, code.at)
                prologue.append(ir.Assign(variable, ir.Logical(False, variable, default), code.at))
                default = ir.NOTHING
            parameters[name] = ir.Parameter(name, code.at, default=default)
            self._variables.bind_parameter(name)
            code.accept(",")
        for name, collects in _MACRO_PARAMETERS.items():
            parameters.setdefault(name, ir.Parameter(name, code.at, collects))
            self._variables.bind_parameter(name)
        return list(parameters.values())

    def _extends(self, code: Code) -> _Body:
        self._parents.append((code.expression(), code.at))
        return []

    def _include(self, code: Code) -> _Body:
        template = code.expression()
        isolated = code.accept("only")
        extras: Keywords = [*_bindings(code).items()]
        if isolated or code.peek(-1) == "only" or (code.peek(-2), code.peek(-1)) == ("without", "context"):
            context = ir.Mapping(self._entries(extras), code.at)
        else:
            context = self._context(extras, code.at)
        self._markup.place_value()
        return [*self._render(template, context, code.at)]

    def _import(self, code: Code) -> _Body:
        template = code.expression()
        code.accept("as")
        name = code.take()
        return self._store(name, self._imported(template, code), code.at)

    def _from(self, code: Code) -> _Body:
        template = code.expression()
        code.accept("import")
        aliases = {}
        while code.peek() not in ("", "with", "without"):
            name = code.take()
            aliases[code.take() if code.accept("as") else name] = name
            code.accept(",")
        module = self._builder.temporary()
        body: _Body = [ir.Assign(module, self._imported(template, code), code.at)]
        for alias, name in aliases.items():
            body += self._store(alias, ir.Member(module, name, code.at), code.at)
        return body

    def _imported(self, template: ir.Expression, code: Code) -> ir.Expression:
        context = self._context([], code.at) if code.accept("with") else ir.Mapping([], code.at)
        calls = self._render(template, context, code.at)
        return calls[0] if len(calls) == 1 else ir.Opaque(calls)

    def _render(self, template: ir.Expression, context: ir.Mapping, at: ir.Span) -> list[ir.Expression]:
        """A call of each template that the expression may name."""
        match template:
            case ir.Constant(value=str(name)):
                escapes = self._inherited_escapes or self._builder.use(ESCAPES, at)
                return [ir.Call(self._builder.import_module(name), [context, escapes], [], at)]
            case ir.Sequence():
                options = template.items
            case ir.Conditional():
                options = [template.then, template.otherwise]
            case _:
                return [library_call("template.tags", "include", [template, context], [], at)]
        return [call for option in options for call in self._render(option, context, at)]

    def _context(self, extras: Keywords, at: ir.Span) -> ir.Mapping:
        inherited = (None, self._builder.use(CONTEXT, at))
        return ir.Mapping([inherited, *self._entries(self._locals(at) + extras)], at)

    def _locals(self, at: ir.Span) -> Keywords:
        names = list(itertools.islice(self._variables.in_scope(), _MOST_SHARED_VARIABLES))
        if len(names) == _MOST_SHARED_VARIABLES:
            self._faults.append(at)
        return [(name, self._variables.read(name, at)) for name in sorted(set(names))]

    @staticmethod
    def _entries(variables: Keywords) -> list[tuple[ir.Expression | None, ir.Expression]]:
        return [(ir.Constant(name), value) for name, value in dict(variables).items()]


def _names_before(code: Code, end: str) -> list[str]:
    names = []
    while (token := code.take()) not in ("", end):
        if token.isidentifier():
            names.append(token)
    return names


def _target(variables: list[ir.Expression]) -> ir.Expression:
    return variables[0] if len(variables) == 1 else ir.Sequence(variables)


def _bindings(code: Code) -> dict[str, ir.Expression]:
    """Pairs written `name=value` or `value as name`, up to `asvar` or the end. Other words are options."""
    bindings = {}
    while code.peek() not in ("", "asvar"):
        if code.peek(1) == "=":
            name = code.take()
            code.take()
            bindings[name] = code.expression()
        elif code.peek(1) in ("as", ".", "|"):
            value = code.expression()
            if code.accept("as"):
                bindings[code.take()] = value
            elif code.peek(1) in (".", "|"):
                code.take()
        else:
            code.take()
    return bindings


_TAGS: dict[str, Callable[[_Lowering, Code], _Body]] = {
    PRINT: _Lowering._print,
    "autoescape": _Lowering._autoescape,
    "block": _Lowering._block,
    "blocktrans": _Lowering._translate_block,
    "blocktranslate": _Lowering._translate_block,
    "call": _Lowering._call,
    "cycle": _Lowering._one_of,
    "do": _Lowering._do,
    "elif": _Lowering._if,
    "elseif": _Lowering._if,
    "extends": _Lowering._extends,
    "filter": _Lowering._filter,
    "firstof": _Lowering._one_of,
    "for": _Lowering._for,
    "from": _Lowering._from,
    "if": _Lowering._if,
    "ifchanged": _Lowering._if_changed,
    "ifequal": _Lowering._if_equal,
    "ifnotequal": _Lowering._if_equal,
    "import": _Lowering._import,
    "include": _Lowering._include,
    "macro": _Lowering._macro,
    "print": _Lowering._print,
    "set": _Lowering._set,
    "trans": _Lowering._translate,
    "translate": _Lowering._translate,
    "with": _Lowering._with,
}
