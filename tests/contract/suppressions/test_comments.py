"""`audit: ignore` and `nosec`."""

import json
import textwrap

import pytest
from typer.testing import CliRunner

from contract.suppressions.layout import Layout
from gate import app

IGNORE = "audit: ignore[eval-call] Only staff get here"


def states(project, *arguments):
    return [notice["state"] for notice in project.report(*arguments)["manifest"]["suppressions"]]


@pytest.mark.parametrize(
    ("source", "open_findings"),
    [
        (f"eval(a)  # {IGNORE}", 0),
        (f"# {IGNORE}\n# and more.\neval(a)", 0),
        (f"x = f(  # {IGNORE}\n    1,\n    eval(a),\n)", 0),
        (f"x = {{\n    1: eval(a),\n}}  # noqa: S307  # {IGNORE}", 0),
        (f'x = """\n(\n""" + \\\n eval(a)  # {IGNORE}\neval(b)', 1),
        ("eval(a), exec(b)  # audit: ignore[exec-call, eval-call] Constants", 0),
        (f"eval(a), exec(b)  # {IGNORE}", 1),
        (f"eval(a)  # {IGNORE}\neval(b)", 1),
        (f"def f():  # {IGNORE}\n    eval(a)", 1),
        (f"eval(a + '# {IGNORE}')", 1),
        (f'"""\n# {IGNORE}\n"""; eval(a)', 1),
        (f"eval(a)  # Do not write {IGNORE}", 1),
        ("eval(a)  # nosec B307", 0),
        ("eval(a)  # nosec: B101, eval - checked", 0),
        ("eval(a)  # nosec B608", 1),
        ("eval(a)  # nosec", 1),
    ],
)
def test_comment_covers_its_rule_in_its_statement(project, source, open_findings):
    assert len(project.write({"app.py": source}).findings()) == open_findings


def test_comment_works_in_javascript_and_in_a_template(project):
    project.write(
        {
            "server.js": """
                const app = require("express")();
                app.get("/a", (req, res) => { // audit: ignore[code-injection] Not for the whole handler
                  const quote = /['"(]/g;
                  /* audit: ignore[code-injection] Bound to loopback */
                  const value = String(
                    eval(req.query.a));
                  eval(req.query.b);
                });
            """,
            "app.py": """
                from flask import Flask, render_template, request
                app = Flask(__name__)
                @app.route("/")
                def page():
                    return render_template("page.html", name=request.args["name"])
            """,
            "templates/page.html": "It's\n{# audit: ignore[xss] Cleaned by the proxy #}\n{{ name|safe }}",
        }
    )
    report = json.loads(CliRunner().invoke(app, ["scan", "--only=sast", "--format=json"]).stdout)
    assert [finding["place"]["line"] for finding in report["findings"]] == [7]
    assert {found["excuse"]["reason"] for found in report["suppressed"]} == {
        "Bound to loopback",
        "Cleaned by the proxy",
    }


@pytest.mark.parametrize(
    ("language", "source", "statement"),
    [
        ("go", "func f() {\n\t// here\n\trows := db.Query(`a\n}`,\n\t\tb)\n\tnext()\n}", range(3, 6)),
        ("java", 'void f() {\n  s.run("a" + // here\n    b)\n    .close();\n  next();\n}', range(2, 5)),
        ("c", "int f() {\n  char c = '('; /* here */\n  next();\n}", range(2, 3)),
        ("typescript", "const a = { // here\n  b: 1,\n};\nnext();", range(1, 4)),
        (None, "url: http://a/#b\n# here\nkey: it's (\nnext: 1", range(3, 4)),
    ],
)
def test_statements_are_found_in_other_languages(language, source, statement):
    layout = Layout(source, language)
    [remark] = layout.remarks
    assert layout.statement_for(remark.line) == statement


@pytest.mark.parametrize(
    ("comment", "note"),
    [
        ("audit: ignore[eval-call]", "gives no reason"),
        ("audit: ignore Known", "names no rule"),
        ("audit: ignore[evalcall] Known", 'did you mean "eval-call"'),
        ("audit: ignore[eval-call] guard=staff Known", "guard cannot be read"),
        ("audit: ignore[exec-call] Known", "matches no finding"),
    ],
)
def test_comment_that_does_nothing_is_reported(project, comment, note):
    report = project.write({"app.py": f"eval(a)  # {comment}"}).report()
    [notice] = report["manifest"]["suppressions"]
    assert (len(report["findings"]), note in notice["note"]) == (1, True)


def test_comment_is_unused_only_where_its_rule_has_looked(project):
    project.write(dict.fromkeys(("app.py", "tests/test_app.py", "README.md"), f"pass  # {IGNORE}"))
    assert states(project.write({"b.py": "pass  # nosec B307"})) == ["unused"]
    assert states(project, "--skip=calls") == []


GUARDED = """
    from auth import staff_only

    @staff_only
    def other(): ...

    {decorator}
    @route(
        "/calculate",
    )
    def calculate(
        formula,
    ):
        {check}
        if formula:
            return eval(formula)  # audit: ignore[eval-call] guard="staff_only" Staff may

    def last():
        staff_only()
"""


@pytest.mark.parametrize(
    ("decorator", "check", "expected"),
    [
        ("@staff_only", "pass", []),
        ("", "staff_only()", []),
        ("", "pass", ["lapsed"]),
        ("# @staff_only", "not_staff_only()", ["lapsed"]),
        ("", '"""Once staff_only."""', ["lapsed"]),
    ],
)
def test_comment_lapses_when_its_guard_leaves_the_function(project, decorator, check, expected):
    project.write({"app.py": GUARDED.format(decorator=decorator, check=check)})
    assert (states(project), project.scan().exit_code) == (expected, len(expected))


def test_guard_in_another_file_must_be_used_there(project):
    comment = "# audit: ignore[eval-call] Behind the login guard='login()' in='main.py'"
    project.commit({"app.py": f"eval(a)  {comment}", "main.py": "def login(): ...\napp.use(login( ))"})
    assert project.findings() == []
    [finding] = project.write({"main.py": "def login(): ..."}).findings("--since=HEAD")
    assert finding["change"] == "worse"


def test_comment_that_a_change_adds_is_shown_and_counts_only_if_allowed(project):
    excused = textwrap.dedent(project.FLAWED).rstrip() + f"  # {IGNORE}\n"
    project.commit({"app.py": project.CLEAN}).write({"app.py": excused}).git("add", ".")
    assert (project.scan("--since=HEAD").exit_code, states(project, "--since=HEAD")) == (1, ["not-counted"])
    assert (project.scan("--staged").exit_code, states(project, "--staged")) == (0, ["applied"])
    project.commit().git("mv", "app.py", "main.py")
    assert (project.scan("--since=HEAD").exit_code, states(project, "--since=HEAD")) == (0, [])
    project.write({"main.py": excused.replace("eval(formula)", "eval(formula + more)")})
    assert project.scan("--since=HEAD").exit_code == 1


def test_secret_in_a_reason_is_masked(project):
    source = 'password = "hunter2-hunter2"\npass  # audit: ignore[eval-call] It is hunter2-hunter2'
    assert "hunter2" not in project.write({"app.py": source}).scan("--format=json", "--all").stdout
