"""Each case shows a piece of JavaScript and the IR that it becomes, written out as one line."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contract.code import ir
from contract.code.languages.javascript import LANGUAGE


def lowered(source, path="app.ts"):
    outline, module = LANGUAGE.lower(path, source.encode())
    return outline, msgspec.msgpack.decode(msgspec.msgpack.encode(module), type=ir.Module)


def written(source, path="app.ts"):
    outline, module = lowered(source, path)
    assert outline.faults.lines == []
    return Writer(module).lines(module.namespace.body)


class Writer:
    def __init__(self, module):
        self.module = module

    def lines(self, body):
        return "; ".join(map(self.write, body))

    def list(self, items):
        return ", ".join(map(self.write, items))

    def parameter(self, parameter):
        text = "".join(f"@{self.write(decorator)} " for decorator in parameter.decorators)
        text += ("*" if parameter.collects else "") + parameter.name
        text += f": {self.write(parameter.annotation)}" if parameter.annotation else ""
        return text + (f"={self.write(parameter.default)}" if parameter.default else "")

    def write(self, node):
        write, lines = self.write, self.lines
        match node:
            case ir.Constant(value):
                return repr(value)
            case ir.Name(name):
                return name
            case ir.Import(specifier):
                return f"<{specifier}>"
            case ir.Member(owner, name):
                return f"{write(owner)}.{name}"
            case ir.Item(owner, key):
                return f"{write(owner)}[{write(key)}]"
            case ir.Spread(value):
                return f"*{write(value)}"
            case ir.Call(callee, arguments):
                return f"{write(callee)}({self.list(arguments)})"
            case ir.Operation(operator, operands):
                return f"{operator}({self.list(operands)})"
            case ir.Interpolation(parts) | ir.Opaque(parts):
                return f"{type(node).__name__}({self.list(parts)})"
            case ir.Not(value) | ir.Await(value) | ir.Yield(value) | ir.Return(value) | ir.Raise(value):
                return f"{type(node).__name__.lower()} {write(value)}"
            case ir.Logical(conjunction, left, right):
                return f"({write(left)} {'and' if conjunction else 'or'} {write(right)})"
            case ir.Conditional(test, then, otherwise):
                return f"({write(test)} ? {write(then)} : {write(otherwise)})"
            case ir.Sequence(items):
                return f"[{self.list(items)}]"
            case ir.Mapping(entries):
                pairs = (
                    f"{write(key)}: {write(value)}" if key else f"**{write(value)}" for key, value in entries
                )
                return f"{{{', '.join(pairs)}}}"
            case ir.Closure(index):
                function = self.module.functions[index]
                kind = function.receiver.name.lower() if function.receiver else "fn"
                parameters = ", ".join(map(self.parameter, function.parameters))
                return f"{kind}({parameters}) {{{lines(function.body)}}}"
            case ir.ClassValue(index):
                definition = self.module.classes[index]
                return f"class({self.list(definition.bases)}) {{{lines(definition.namespace.body)}}}"
            case ir.Super():
                return "super"
            case ir.Typed(value, annotation):
                return f"({write(value)} as {write(annotation)})"
            case ir.Block(body, result):
                return f"do({lines(body)} -> {write(result)})"
            case ir.Assign(target, value):
                return f"{write(target)} = {write(value)}"
            case ir.Decorate(decorators, subject):
                return f"@[{self.list(decorators)}] {write(subject)}"
            case ir.If(test, then, otherwise):
                return f"if {write(test)} {{{lines(then)}}}" + (
                    f" else {{{lines(otherwise)}}}" if otherwise else ""
                )
            case ir.While(test, body):
                return f"while {write(test)} {{{lines(body)}}}"
            case ir.ForEach(target, items, body):
                return f"for {write(target)} in {write(items)} {{{lines(body)}}}"
            case ir.Try(body, handlers, _, cleanup):
                caught = "".join(f" catch {handler.name} {{{lines(handler.body)}}}" for handler in handlers)
                return f"try {{{lines(body)}}}{caught} finally {{{lines(cleanup)}}}"
            case ir.Jump(leaves_loop):
                return "break" if leaves_loop else "continue"
        raise AssertionError(node)


EXPRESSIONS = {
    "a?.b?.[c]?.(d) ?? undefined": "(a.b[c](d) or None)",
    "a !== null && typeof a === 'string'": "(not ==(a, None) and ==(typeof(a), 'string'))",
    "f(+a, -1, 0o17, 1_000n, void 0, [, ...b])": "f(Number(a), neg(1), 15, 1000, None, [None, *b])",
    r"f('\x41\u{42}\ud83d\ude00\.\ud800')": "f('AB😀.\ufffd')",
    "f(`a${b}\\n${c}`, `plain`)": r"f(Interpolation('a', b, '\n', c), 'plain')",
    "sql`select ${id}`": "sql(['select ', ''], id)",
    "f(/^a$/gi)": "f(RegExp('(?i)^a$', 'gi'))",
    "new Pool(/* why */ url)": "Pool(url)",
    "f({a, [b]: 1, ...c, get d() { return 2 }})": "f({'a': a, b: 1, **c, 'd': property(this) {return 2}})",
    "s += t; s ||= u": "s = +(s, t); s = (s or u)",
    "a[f()] += 1": "%1 = f(); a[%1] = +(a[%1], 1)",
    "f(a[i++])": "f(a[do(%1 = i; i = +(i, 1) -> %1)])",
    "while (m = re.exec(s)) f(m)": "while do(m = re.exec(s) -> m) {f(m)}",
    "const {a, b: [c, , ...d], e = 1, ...f} = g": (
        "%1 = g; a = %1.a; %2 = %1.b; c = %2[0]; d = slice(%2, 2, None); e = (%1.e or 1); f = {**%1}"
    ),
    "[a, b] = [b, a]": "%1 = [b, a]; a = %1[0]; b = %1[1]",
}

CONTROL_FLOW = {
    "for (const k in o) f(k)": "for k in keys(o) {f(k)}",
    "for (const [k] of o) f(k)": "for %1 in o {k = %1[0]; f(k)}",
    "for (let i = 0; i < n; i++) { if (a) continue; f(i) }": (
        "i = 0; while <(i, n) {if a {i = +(i, 1); continue}; f(i); i = +(i, 1)}"
    ),
    "do f(); while (a)": "while True {f(); if a {} else {break}}",
    "try { f() } catch ({message}) { g(message) } finally { h() }": (
        "try {f()} catch %1 {message = %1.message; g(message)} finally {h()}"
    ),
    "switch (a) { default: h(); break; case 1: case 2: { f(); break } case 3: g() }": (
        "if (==(a, 1) or ==(a, 2)) {f()} else {if ==(a, 3) {g()} else {h()}}"
    ),
    "switch (a) { case 1: f(); default: g(); break; case 2: h() }": (
        "while True {%1 = False; if ==(a, 1) {f(); %1 = True}; if (%1 or not ==(a, 2)) {g(); break}; "
        "if ==(a, 2) {h(); %1 = True}; break}"
    ),
    "while (t) { switch (a) { case 1: continue } f() }": (
        "while t {%1 = False; while True {%2 = False; if ==(a, 1) {%1 = True; break}; break}; "
        "if %1 {continue}; f()}"
    ),
    "outer: for (a of b) { for (c of d) break outer; f() }": (
        "for a in b {%1 = False; for c in d {%1 = True; break}; if %1 {break}; f()}"
    ),
    "done: { if (a) break done; f() }": "while True {if a {break}; f(); break}",
}

SCOPES = {
    "let a = 1; { let a = 2; f(a) } f(a)": "a = 1; a%2 = 2; f(a%2); f(a)",
    "let e = 1; try {} catch (e) { f(e) }": "e = 1; try {} catch e%2 {f(e%2)} finally {}",
    "if (t) { var a = 1 } var a; f(a)": "if t {a = 1}; f(a)",
    "{ const location = 1 } f(location)": "location = 1; f(globalThis.location)",
    "f(); function f() {}": "f = fn() {}; f()",
    "const walk = function step() { step() }": "step%2 = fn() {step%2()}; walk = step%2",
    "function f(a) { return arguments }": (
        "f = fn(a, *arguments) {arguments = [a, *arguments]; return arguments}"
    ),
    "function f() { return () => this.a }": "f = instance(this) {return fn() {return this.a}}",
    "f(({a}: P, b = 1, c = a) => c)": "f(fn(%1: P, b=1, c=None) {a = %1.a; c = (c or a); return c})",
}

CLASSES = {
    "class A extends B { a = 1; constructor(private db: Db) { super(); f() } }": (
        "A = class(B) {constructor = instance(this, db: Db) {super.constructor(); this.db = db; "
        "this.a = 1; f()}}"
    ),
    "class A extends B { #a = b }": (
        "A = class(B) {constructor = instance(this, *arguments) {super.constructor(*arguments); this.#a = b}}"
    ),
    "class A { static a = a; static b() {} get c() {} set c(v) {} d = (e) => this.c }": (
        "%1 = a; A = class() {a = %1; b = class(this) {}; c = property(this) {}; "
        "set c = instance(this, v) {}; "
        "d = instance(this, e) {return this.c}}"
    ),
    "@Controller('a') export class A { @Get() @Open list(@Query('q') q: string) {} }": (
        "A = class() {list = instance(this, @Query('q') q: string) {}; @[Get(), Open] list}; "
        "@[Controller('a')] A; %exports = {'A': A}"
    ),
    "function A(x) { B.call(this, x) } util.inherits(A, B); A.prototype.m = A.prototype.n = function () {}": (
        "A = class(B) {constructor = instance(this, x) {super.constructor(x)}; m = instance(this) {}; n = m}"
    ),
    "var A = function () {}; A.prototype = {constructor: A, parse, m() {}}": (
        "%1 = parse; A = class() {constructor = instance(this) {}; parse = %1; m = instance(this) {}}"
    ),
    "function Dao(db) { this.db = db }": "Dao = class() {constructor = instance(this, db) {this.db = db}}",
}

TYPES = {
    "interface Env extends Base { DB: D1Database; any: any; run(): void }": (
        "Env = {**Base, 'DB': D1Database}"
    ),
    "type T = Promise<pg.Pool[]> | 'a' | Map<K, V>": "T = |([pg.Pool], 'a', Map)",
    "const User = z.object(); type User = z.infer<typeof User>": "User = z.object()",
    "const a: number = (b as any)! as Id": "a = ((b as Id) as number)",
    "enum E { A, B, C = 'c' }": "E = {'A': 0, 'B': 1, 'C': 'c'}",
    "namespace N { export const a = 1 }": "a = 1; N = {'a': a}",
    "const a = await c.req.json<Body>()": "a = await c.req.json()",
    "if (!is<T>(a)) f()": "if not is(a) {f()}",
    "await db.$queryRaw<{ a: () => 1 }[]>`select ${a}`": "await db.$queryRaw(['select ', ''], a)",
    "f(`a<b>`)": "f('a<b>')",
    "interface I {\n  <A>(a: A): A\n  <B>(b: B): B\n}\nexport type * from 'm'": "I = {}; %exports = {}",
}

MODULES = {
    "f(); import a, {b as c} from 'm'; import * as d from 'n'": "a = <m>.default; c = <m>.b; d = <n>; f()",
    "const {a} = require('m'), b = await import('n'); import(c)": "a = <m>.a; b = <n>; require(c)",
    "import fs = require('fs'); export = fs": "fs = <fs>; %exports = fs",
    "export default f(); export const a = 1": "default = f(); a = 1; %exports = {'default': default, 'a': a}",
    "export default function f() {}": "f = fn() {}; default = f; %exports = {'default': f}",
    "let a, b; export {a as b}; export {c} from 'm'; export * as d from 'n'": (
        "a = None; b = None; c = <m>.c; d = <n>; %exports = {'b': a, 'c': <m>.c, 'd': <n>}"
    ),
    "exports.a = 1; module.exports.b = 2": "%exports = {}; %exports.a = 1; %exports.b = 2",
    "var app = exports = module.exports = {}; app.a = 1": (
        "%exports = {}; app = {}; %exports = app; app.a = 1"
    ),
    "f((module, exports) => module.exports + exports)": (
        "f(fn(module, exports) {return +(module.exports, exports)})"
    ),
    "var a = 1; !function (w) { var a = w.b; f(a) }(window)": "a = 1; a%2 = window.b; f(a%2)",
    "(function () { if (a) return; f() })()": "fn() {if a {return None}; f()}()",
    "(function (exports) { exports.a = 1 })(b || {})": "%exports = {}; %exports.a = 1",
    "define(['m'], function (m) { return m.a })": "m = <m>; %exports = m.a",
    (
        "(function (root, make) { if (typeof exports === 'object') module.exports = make(require('m'));"
        " else root.a = make(root.m) })(this, function (m) { return a; function a() {} })"
    ): "m = <m>; a = fn() {}; %exports = a",
    "'use server'; export async function a() {}; export type T = 1": (
        "a = fn() {}; T = 1; @[<directive>.use server] a; %exports = {'a': a, 'T': T}"
    ),
    "function a() { 'use server' }": "a = fn() {}; @[<directive>.use server] a",
}


@pytest.mark.parametrize(
    ("source", "expected"), (EXPRESSIONS | CONTROL_FLOW | SCOPES | CLASSES | TYPES | MODULES).items()
)
def test_source_is_lowered_to(source, expected):
    assert written(source) == expected


@pytest.mark.parametrize(
    "source",
    [source for source in EXPRESSIONS | CONTROL_FLOW | SCOPES if ": P" not in source],
)
@pytest.mark.parametrize("path", ["app.js", "app.tsx"])
def test_every_grammar_gives_the_same_ir(source, path):
    assert written(source, path) == written(source)


@pytest.mark.parametrize("path", ["page.jsx", "page.tsx"])
def test_jsx_keeps_only_what_is_dynamic(path):
    source = (
        '<><p id="a">Hello</p><a id={1} href={url} {...rest}>{name} {/* x */}</a><ui.Card raw>hi</ui.Card></>'
    )
    assert written(source, path) == (
        "<jsx>.fragment({'children': [<jsx>.a({'href': url, **rest, 'children': name}), "
        "ui.Card({'raw': True, 'children': Opaque()})]})"
    )


@pytest.mark.parametrize(
    ("path", "page", "expected"),
    [
        ("a.html", "<SCRIPT>f() // x</SCRIPT><p>é</p><script type=module>(g)()</script>", "f(); g()"),
        ("a.html", '<!-- <script>f()</script> --><script type="application/json">{"a": 1}</script>', ""),
        ("a.html", "<script>{% if a %}f({{ a|tojson }}){% endif %}</script>", "f(_)"),
        (
            "a.vue",
            '<p v-html="a.b"/><script setup lang="ts" generic="T extends A<B>">let a: A</script>',
            "<jsx>.raw_html(a.b); a = (None as A)",
        ),
        ("a.svelte", "<script>$: a = b</script>{@html f({a})}", "a = b; <jsx>.raw_html(f({'a': a}))"),
        ("a.astro", "---\r\nlet a = b as C\r\n---\r\n<p set:html={a} />", "a = (b as C); <jsx>.raw_html(a)"),
    ],
)
def test_scripts_are_cut_out_of_pages(path, page, expected):
    assert written(page, path) == expected


def test_places_in_a_page_are_its_own_byte_offsets():
    page = "<p>é</p>\n<script>eval(code)</script>"
    start, end = ir.offsets(lowered(page, "a.html")[1].namespace.body[0].at)
    assert page.encode()[start:end] == b"eval(code)"


def test_closures_capture_and_rebind_outer_variables():
    _, module = lowered("let total; function outer(a) { let b; return () => { b = a; total = this } }")
    assert module.functions[1].captured == ["a", "b", "this"]
    assert "total" in module.rebound


def test_outline_and_classes_record_imports_fields_and_methods():
    outline, module = lowered(
        "import {a} from 'm'; export * from 'n'; require('o').b;"
        "class A { pool: Pool; constructor(readonly db: Db, other: Other) {} run() {} }"
    )
    assert outline.imports == [("m", "a"), ("n", ""), ("o", ""), ("o", "b")]
    assert module.wildcards == ["n"]
    assert {name: declared.name for name, declared in module.classes[0].fields.items()} == {
        "pool": "Pool",
        "db": "Db",
    }
    assert outline.methods == {"run": [0], "constructor": [0]}


def test_code_round_a_syntax_error_is_kept():
    outline, module = lowered("before(a);\nconst = = ;\nafter(b);", "app.js")
    text = Writer(module).lines(module.namespace.body)
    assert outline.faults.lines == [2]
    assert text.startswith("before(a)")
    assert text.endswith("after(b)")


def test_a_switch_of_thousands_of_cases_does_not_nest():
    cases = "".join(f"case {number}: f({number}); break;" for number in range(3000))
    assert "f(2999)" in written(f"switch (a) {{ {cases} }}")


SAMPLES = [*EXPRESSIONS, *CONTROL_FLOW, *SCOPES, *CLASSES, *TYPES, *MODULES, "<a b={c} {...d}>{e}</a>"]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.sampled_from(SAMPLES), st.sampled_from(SAMPLES), st.integers(0, 90), st.integers(0, 90))
def test_spliced_sources_still_lower_to_valid_ir(first, second, cut, resume):
    source = f"start();\n{first[:cut]}{second[resume:]}"
    for path in ("app.js", "app.ts", "app.tsx"):
        _, module = lowered(source, path)
        assert "start()" in Writer(module).lines(module.namespace.body)


def test_test_marks_tell_tests_from_applications():
    assert LANGUAGE.test_marks.search("describe('routes', () => { app.get('/', handler) })")
    assert not LANGUAGE.test_marks.search("if (pattern.test('a')) app.get('/', handler)")
