"""EJS, Handlebars and Pug. Any render call finds any template, so Flask renders them here."""

from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from contract.code import ir
from contract.code.language import language_named
from contract.scan.run import scan_folder
from contract.target import SourceFile, Target

TEMPLATE = language_named("template")
APPLICATION = """
from flask import Flask, render_template, request
app = Flask(__name__)

@app.route("/")
def show():
    bad = request.args["q"]
    return render_template("users/show", bad=bad, good="x", rows=[{"bad": bad, "good": "x"}])
"""

EJS = {
    "users/show.ejs": """
        <p><%= bad %> <%- good %> <%# bad %> <%%- bad %></p>
        <p>é <%- bad; -%></p> FLAW
        <% rows.forEach(function (row) { // each of them %>
          <%- row.good %>
          <%- row.bad.trim() %> FLAW
        <% }) %>
        <% if (locals.bad) { %><%- encodeURIComponent(bad) %><% } else { %>none<% } %>
        <a onclick="go(<%= locals.bad %>)"> FLAW
        <script>const all = <%- JSON.stringify(rows) %>;</script> FLAW
        <script>const safe = <%- JSON.stringify(rows).replace(/</g, "&lt;") %>;</script>
        <%- include("../partials/card", { title: bad }) %>
        <% include footer %>
    """,
    "partials/card.ejs": "<%- good %>\n<%- title %> FLAW",
    "users/footer.ejs": "<%- bad %> FLAW",
}
HANDLEBARS = {
    "users/show.hbs": """
        {{bad}} {{{good}}} {{!-- {{{bad}}} --}} {{{escape bad}}}
        {{~{ bad }~}} FLAW
        {{#if good}}a{{else if rows}}b{{else}}c{{/if}}
        {{#each rows as |row index|}}
          {{{good}}} {{{@index}}} {{{../good}}}
          {{{this.bad}}} FLAW
          {{{row.bad}}} FLAW
          {{{../bad}}} FLAW
          {{> row}}
        {{else}}
          {{{upper (trim bad)}}} FLAW
        {{/each}}
        <script>go({{bad}})</script> FLAW
        {{> card title=bad}}
    """,
    "partials/row.hbs": "{{{good}}}\n{{{bad}}} FLAW",
    "partials/card.hbs": "{{{good}}}\n{{{title}}} FLAW",
}
MUSTACHE = {
    "users/show.mustache": """
        {{#rows}}{{bad}} {{&good}}
          {{&bad}} FLAW
        {{/rows}}
        {{#good}}{{{bad}}}{{/good}} FLAW
        {{^rows}}{{{good}}}{{/rows}}
    """
}
PUG = {
    "users/show.pug": """
extends ../layout
block content
  p.note#top(title=bad class="a" + good, hidden)= bad
  p #{bad} !{good}
  //- p!= bad
    p!= bad
  p: b!= bad // FLAW
  | Hello !{bad} FLAW
  a(
    href="/"
    title!=good ? bad : "" FLAW
  ) link
  - const copy = bad
  each row, index in rows
    if row.good
      p!= row.good
    else
      p none
    include row
  else
    p!= copy // FLAW
  script.
    go(#{bad}) // FLAW
  p #{bad}
  +card(bad, good)
""",
    "users/row.pug": "p!= row.good\np!= row.bad // FLAW",
    "layout.pug": "include mixins\nh1!= bad // FLAW\nblock content",
    "mixins.pug": "mixin card(title, text)\n  p!= text\n  h2!= title // FLAW",
}


@pytest.mark.parametrize("views", [EJS, HANDLEBARS, MUSTACHE, PUG], ids=["ejs", "hbs", "mustache", "pug"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
def test_input_is_followed_to_the_prints_that_do_not_escape_it(tmp_path, views, newline):
    for path, text in {"../app.py": APPLICATION, **views}.items():
        file = (tmp_path / "views" / path).resolve()
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, newline=newline)
    found = {(finding.place.path, finding.place.line) for finding in scan_folder(tmp_path).report.findings}
    assert found == {
        (f"views/{path}", number)
        for path, text in views.items()
        for number, line in enumerate(text.splitlines(), 1)
        if "FLAW" in line
    }
    assert [TEMPLATE.lower(path, text.encode())[0].faults.lines for path, text in views.items()] == [
        [] for _ in views
    ]


def test_a_fault_is_listed_at_its_line_in_the_template():
    assert TEMPLATE.lower("a.ejs", b"<%= a %>\n\n<%= b c %>\n<%= d %>")[0].faults.lines == [3]


PIECES = (
    """<% <%= <%- %> {{ {{{ }} {{# {{/ {{> {{^ else each if as | ( ) ' " a b.c ../ = != #{ !{ } + - . :"""
)


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n  ", "é"]), max_size=14).map("".join))
def test_any_input_lowers_to_valid_ir_with_places_inside_the_template(source):
    for suffix in ("ejs", "hbs", "pug"):
        module = TEMPLATE.lower(f"a.{suffix}", source.encode())[1]
        stored = msgspec.msgpack.decode(msgspec.msgpack.encode(module), type=ir.Module)
        assert all(ir.offsets(function.at)[1] <= len(source.encode()) for function in stored.functions)


@pytest.mark.parametrize(
    ("name", "importer", "found"),
    [
        ("users/show", "routes/users.js", "views/users/show.ejs"),
        ("users", "app.js", "views/users/index.ejs"),
        ("index", "app.js", "views/index.ejs"),
        ("index", "views/users/show.ejs", "views/users/index.ejs"),
        ("users/sho", "app.js", None),
    ],
)
def test_a_view_is_named_without_its_suffix(name, importer, found):
    paths = ["public/index.html", "views/index.ejs", "views/users/index.ejs", "views/users/show.ejs"]
    target = Target(Path(), {path: SourceFile(path, "template") for path in paths})
    assert TEMPLATE.resolver(target).resolve(name, importer) == found
