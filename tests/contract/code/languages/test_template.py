from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contract.code import ir
from contract.code.language import language_named
from contract.target import SourceFile, Target

TEMPLATE = language_named("template")


def lower(source):
    return TEMPLATE.lower("page.html", source.encode())


def nodes(value):
    if isinstance(value, ir.Node):
        yield value
        value = msgspec.structs.astuple(value)
    if isinstance(value, list | tuple):
        for part in value:
            yield from nodes(part)


def show(node):
    """The IR in a short notation: `$x` is read from the context, and `print` obeys `%escapes`."""
    match node:
        case list():
            return "; ".join(map(show, node))
        case ir.If(ir.Name("%escapes"), [ir.Call(ir.Member(name="print_escaped"), [value, _])], [raw]):
            assert (raw.callee.name, raw.arguments[0]) == ("print_raw", value)
            return f"print {show(value)}"
        case ir.Member(ir.Name("%context"), name):
            return f"${name}"
        case ir.Member(owner, name):
            return f"{show(owner)}.{name}"
        case ir.Import(specifier):
            return f"<{specifier.removeprefix('template.')}>"
        case ir.Constant(value):
            return repr(value)
        case ir.Name(name):
            return name
        case ir.Call(callee, arguments, keywords):
            shown = [*map(show, arguments), *(f"{name}={show(value)}" for name, value in keywords)]
            return f"{show(callee)}({', '.join(shown)})"
        case ir.Mapping(entries):
            shown = [f"{key.value}: {show(value)}" if key else f"**{show(value)}" for key, value in entries]
            return f"{{{', '.join(shown)}}}"
        case ir.Assign(target, value):
            return f"{show(target)} = {show(value)}"
    fields = [getattr(node, name) for name in node.__struct_fields__ if name != "at"]
    shown = [show(field) if isinstance(field, ir.Node | list) else str(field) for field in fields]
    return f"{type(node).__name__}({' | '.join(shown)})"


def body(source):
    return show(lower(source)[1].functions[0].body[:-1])


def places(source):
    calls = [node for node in nodes(lower(source)[1]) if isinstance(node, ir.Call)]
    return [call.arguments[1].value for call in calls if show(call.callee) == "<template>.print_escaped"]


def test_a_template_exports_a_function_of_its_context():
    outline, module = lower("{{ name }}")
    assert show(module.namespace.body) == "%exports = Closure(0)"
    assert [parameter.name for parameter in module.functions[0].parameters] == ["%context", "%escapes"]
    assert outline.imports == []


def test_spans_are_byte_offsets_of_the_print_and_the_filter():
    source = "é {{- a.b|safe -}} ü"
    printing = lower(source)[1].functions[0].body[0].then[0]
    spans = [slice(*ir.offsets(call.at)) for call in (printing, printing.arguments[0])]
    assert [source.encode()[span] for span in spans] == [b"{{- a.b|safe -}}", b"a.b|safe"]


@pytest.mark.parametrize(
    ("code", "lowered"),
    [
        ("x|f(a, b=1)|safe", "<filters>.safe(<filters>.f($x, $a, b=1))"),
        ("x|f:a.b|g:'é'", "<filters>.g(<filters>.f($x, $a.b), 'é')"),
        (r"x|default:_('it\'s')", """<filters>.default($x, "it's")"""),
        ("rows.0.1", "Item(Item($rows | 0) | 1)"),
        ("'a' ~ b|e ~ c", "Interpolation('a'; <filters>.e($b); $c)"),
        ("(a ~ b)|safe", "<filters>.safe(Interpolation($a; $b))"),
        ("a + b * 2", "Operation(+ | $a; Operation(* | $b; 2))"),
        ("a if not b in c else d", "Conditional(Not(Operation(in | $b; $c)) | $a | $d)"),
        ("a or b is not none", "Logical(False | $a | Not(Operation(== | $b; None)))"),
        ("a[1:]", "Operation(slice | $a; 1; None)"),
        ("f({'a': {'b': '}}'}})", "$f({a: {b: '}}'}})"),
    ],
)
def test_expressions(code, lowered):
    assert body("{{ " + code + " }}") == f"print {lowered}"


@pytest.mark.parametrize(
    ("source", "lowered"),
    [
        ("{{ 'constant' }}{% trans 'Hello' %}{% load static %}", ""),
        ("{# {{ a }} #}{% comment 'why' %}{{ b }}{% endcomment %}", ""),
        ("{% raw -%}{{ a }}{%- endraw %}{% verbatim %}{{ b }}{% endverbatim %}{{ c }}", "print $c"),
        ("@media print{#menu{}}\n{{ a }}{# note #}", "print $a"),
        ("if (x) {{\n{{ a }}", "print $a"),
        (
            "{% autoescape off %}{{ a }}{% endautoescape %}{{ b }}",
            "<template>.print_raw($a, 'text'); print $b",
        ),
        ("{% autoescape true %}{{ a }}{% endautoescape %}", "<template>.print_escaped($a, 'text')"),
        (
            "{% if a %}{{ b }}{% elif c %}{% else %}{{ d }}{% endif %}",
            "If($a | print $b | If($c |  | print $d))",
        ),
        ("{% for a in a %}{{ a }}{% endfor %}{{ a }}", "ForEach(a | $a | print a); print $a"),
        (
            "{% for k, v in d.items %}{% empty %}{{ k }}{% endfor %}",
            "ForEach(Sequence(k; v) | $d.items() | ); If(Opaque() | print $k | )",
        ),
        (
            "{% for a in b if a %}{{ loop.index }}{% endfor %}",
            "ForEach(a | $b | If(a | print Opaque().index | ))",
        ),
        ("{% if c %}{% set a = 1 %}{% endif %}{{ a }}", "a = $a; If($c | a = 1 | ); print a"),
        ("{% set ns.a = b %}", "$ns.a = $b"),
        ("{% set a %}{{ b }}{% endset %}{{ a }}", "a = $a; print $b; a = Opaque(); print a"),
        (
            "{% with a=b %}{% with a.c as a %}{{ a }}{% endwith %}{{ a }}{% endwith %}",
            "a = $b; a%2 = a.c; print a%2; print a",
        ),
        ("{% filter escapejs|safe %}{{ a }}{% endfilter %}", "print <filters>.escapejs($a)"),
        ("{% block main %}{{ a }}{% endblock main %}", "print $a"),
        ("{% blocktrans trimmed with a=b count n=c %}{{ a }}{% endblocktrans %}", "a = $b; n = $c; print a"),
        ("{% trans a=b %}{{ a }}{% endtrans %}", "a = $b; print a"),
        ("{% firstof a b 'none' %}", "print Opaque($a; $b)"),
        ("{% url 'home' a b=c as x %}{{ x }}", "x = $x; x = <tags>.url('home', $a, b=$c); print x"),
        (
            "{% for a in b %}{% include 'x' with c=a %}{% endfor %}",
            "ForEach(a | $b | <x>({**%context, a: a, c: a}, %escapes))",
        ),
        ("{% include 'x' with a=b only %}", "<x>({a: $b}, %escapes)"),
        ("{% include ['x', 'y'] without context %}", "<x>({}, %escapes); <y>({}, %escapes)"),
        ("{% include name %}", "<tags>.include($name, {**%context})"),
        ("{% autoescape off %}{% include 'x' %}{% endautoescape %}", "<x>({**%context}, False)"),
        ("{% extends 'x' %}{% set a = b %}", "a = $a; a = $b; <x>({**%context, a: a}, %escapes)"),
        ("{% import 'x' as m with context %}", "m = $m; m = <x>({**%context}, %escapes)"),
        ("{% from 'x' import f as g %}", "g = $g; %1 = <x>({}, %escapes); g = %1.f"),
        ("{% call(row) table(a) %}{{ row }}{% endcall %}", "$table($a, caller=Closure(1))"),
    ],
)
def test_tags(source, lowered):
    assert body(source) == lowered
    assert lower(source)[0].faults.lines == []


def test_macros_capture_the_context_and_are_returned():
    module = lower("{% macro a(x, y=1) %}{{ b(x, z) }}{% endmacro %}{% macro b() %}{% endmacro %}")[1]
    template, macro, _ = module.functions
    assert show(macro.body) == "print b(x, $z)"
    assert macro.captured == ["%context", "%escapes", "b"]
    assert show(template.body[-1].value) == "{a: a, b: b}"


def test_the_outline_lists_only_other_templates():
    outline = lower("{% extends 'base.html' %}{% include 'row.html' %}{{ a|safe }}{% csrf_token %}")[0]
    assert sorted(outline.imports) == [("base.html", ""), ("row.html", "")]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<p>1 < 2 {{ a }}</p><!-- <a href='{{ a }} -->{{ a }}", ["text"] * 3),
        (
            "<p title='>{{ a }}' id={{ a }} {{ a }}>{{ a }}",
            ["attribute", *["unquoted-attribute"] * 2, "text"],
        ),
        ('<A HREF = " {{ a }}{{ a }}"><a href="/{{ a }}">', ["url-start", "attribute", "attribute"]),
        ("<a href=\"{% url 'x' %}{{ a }}\">", ["attribute"]),
        ('<a href="{% if a %}/{% else %}{{ a }}{% endif %}">', ["url-start"]),
        ('{% if a %}<a id="x{% else %}<b id="y{% endif %}">{{ a }}', ["text"]),
        ("<a onclick=\"go('{{ a }}')\">", ["handler"]),
        (
            "<script>f('\\'{{ a }}', {{ a }}, `'{{ a }}`)</script>{{ a }}",
            ["script-string", "script", "script", "text"],
        ),
        ("<script>/* it's */ s.split(/'/, {{ a }}, '//{{ a }}')", ["script", "script-string"]),
        ('<script type="module">{{ a }}</script><script type="application/json">{{ a }}', ["script", "text"]),
        ('<script type="{{ a }}">{{ a }}', ["attribute", "script"]),
        ("<textarea><a href='{{ a }}</textarea>", ["text"]),
    ],
)
def test_where_a_value_is_printed(source, expected):
    assert places(source) == expected


def test_a_fault_is_listed_and_what_can_be_read_is_kept():
    source = "\n{{ a ? b|safe }}\n{% if c %}{{ d }}"
    assert lower(source)[0].faults.lines == [2, 3]
    assert "<filters>.safe($b)" in body(source)
    assert "print $d" in body(source)


@pytest.mark.parametrize(
    "nesting",
    [
        "{% if a %}" * 2000,
        "{% if a %}" + "{% elif a %}" * 2000,
        "{% macro m() %}" * 2000,
        "{{ " + "(" * 2000 + " }}",
        "{{ a" + ".b|c + d" * 2000 + " }}",
        "{{ a" + "|f(a" * 2000 + " }}",
    ],
    ids=["if", "elif", "macro", "parentheses", "chain", "filters"],
)
def test_deep_nesting_is_listed_and_hides_nothing(nesting):
    outline, module = lower(nesting + "{{ last }}")
    assert outline.faults.lines == [1]
    assert any(isinstance(node, ir.Member) and node.name == "last" for node in nodes(module))


TAGS = "if elif else endif for endfor set with macro endmacro call include from import filter blocktrans x"
WORDS = """a b.c as in is not if else = , ( ) [ ] { } | : . ~ - * ** 1 'x' " é asvar only"""
code = st.lists(st.sampled_from(WORDS.split()), max_size=8).map(" ".join)
pieces = st.one_of(
    st.builds("{{% {} {} %}}".format, st.sampled_from(TAGS.split()), code),
    st.builds("{{{{ {} }}}}".format, code),
    st.sampled_from(["<a href=", "<script>", "'", ">", "{{", "{%", "{#"]),
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(pieces, max_size=8).map("".join))
def test_any_input_lowers_to_valid_ir_that_keeps_the_last_print(source):
    module = lower(source + "\n{{ last }}")[1]
    stored = msgspec.msgpack.decode(msgspec.msgpack.encode(module), type=ir.Module)
    assert any(isinstance(node, ir.Member) and node.name == "last" for node in nodes(stored))


@pytest.mark.parametrize(
    ("name", "importer", "found"),
    [
        ("shop/item.html", "docs/conf.py", "shop/templates/shop/item.html"),
        ("base.html", "shop/views.py", "shop/templates/base.html"),
        ("base.html", "blog/templates/post.html", "blog/templates/base.html"),
        ("base.html", "manage.py", "blog/templates/base.html"),
        ("../base.html", "shop/templates/shop/item.html", "shop/templates/base.html"),
        ("./mail.html", "app.py", "pages/mail.html"),
        ("ase.html", "app.py", None),
    ],
)
def test_a_name_resolves_to_the_likeliest_file(name, importer, found):
    paths = [
        "blog/templates/base.html",
        "docs/shop/item.html",
        "pages/mail.html",
        "shop/templates/base.html",
        "shop/templates/shop/item.html",
    ]
    target = Target(Path(), {path: SourceFile(path, "template") for path in paths})
    assert TEMPLATE.resolver(target).resolve(name, importer) == found
