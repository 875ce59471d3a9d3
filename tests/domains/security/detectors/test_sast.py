"""The sast detector, through the gate. The corpus has the cases of each rule."""

import re
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

DOCS = Path(__file__).parents[4] / "docs"
VIEW = """
import os
from flask import Flask, request
app = Flask(__name__)

@app.get("/")
def view():
    value = request.args["q"]
"""


@pytest.fixture
def project(project):
    project.scan_flags = ["--only=sast", "--no-cache"]
    return project


def view(*lines, after=""):
    return VIEW + "".join(f"    {line}\n" for line in lines) + after


def places(project, *flags):
    return [(f["rule"], f["place"]["path"], f["place"]["line"]) for f in project.findings(*flags)]


def toml_blocks(page):
    return re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def test_hono_route_reaches_a_d1_query_in_another_file(project):
    project.write(
        {
            "src/index.ts": """
                import { Hono } from "hono";
                import { findNotes } from "./notes";
                const app = new Hono();
                app.get("/notes", async (c) => c.json(await findNotes(c.env.DB, c.req.query("tag"))));
                export default app;
            """,
            "src/notes.ts": """
                export async function findNotes(db: D1Database, tag?: string) {
                  return db.prepare(`SELECT * FROM notes WHERE tag = '${tag}'`).all();
                }
            """,
        }
    )
    (finding,) = project.findings()
    assert (finding["rule"], finding["reachability"]) == ("sql-injection", "reachable")
    assert [step["place"]["path"] for step in (finding["trace"][0], finding["trace"][-1])] == [
        "src/index.ts",
        "src/notes.ts",
    ]


@pytest.mark.parametrize(
    "statement",
    [
        'print "running", value',
        'exec "pass"',
        "try: pass\n    except ValueError, error: pass",
        "type Pair[T] = tuple[T, T]",
        "match value:\n        case [first, *_] | {'key': first}: pass",
        "try: pass\n    except* ValueError: pass",
        'label = f"{value!r:>{len("ab")}}"',
    ],
)
def test_old_and_new_python_parse(project, statement):
    report = project.write({"app.py": view(statement, "os.system(value)")}).report()
    assert [finding["rule"] for finding in report["findings"]] == ["command-injection"]
    assert "syntax error" not in str(report["manifest"]["coverage"])


def test_a_file_with_a_merge_conflict_is_not_called_clean(project):
    conflict = "<<<<<<< HEAD\nsizes = (\n=======\nsizes = [\n>>>>>>> topic\n"
    result = project.write({"app.py": f"import os\n{conflict}"}).scan()
    assert result.exit_code == 3
    assert "app.py was not examined: it has a merge conflict marker at line 2" in result.stdout


def test_the_models_page_works_as_written(project):
    configuration, models = toml_blocks("models.md")
    worker = """
        import inbox
        import reports

        def raw():
            reports.run_query(statement=inbox.next_message())

        def quoted():
            reports.run_query(reports.quote(inbox.next_message()))

        def checked():
            column = inbox.next_message()
            if reports.is_known_column(column):
                reports.run_query(column)
    """
    project.write({"audit.toml": configuration, "audit-models.toml": models, "worker.py": worker})
    assert places(project) == [("sql-injection", "worker.py", 5)]


def test_an_unknown_kind_names_its_line_and_the_likely_one(project):
    configuration, models = toml_blocks("models.md")
    misspelt = models.replace('kinds = ["sql"]', 'kinds = ["sqli"]')
    project.write({"audit.toml": configuration, "audit-models.toml": misspelt, "app.py": view("pass")})
    assert re.search(r'audit-models.toml:10: .*"sqli".*"sql"', project.refusal())


def test_the_documented_rule_fires(project):
    rule = next(block for block in toml_blocks("configuration.md") if "report-query-injection" in block)
    query = 'sqlite3.connect("db").execute("SELECT 1 WHERE a = " + value)'
    project.write(
        {
            "audit.toml": '[security]\nrules = ["own.toml"]\n',
            "own.toml": rule,
            "app.py": view("import sqlite3", query),
        }
    )
    assert "report-query-injection" in {rule for rule, *_ in places(project)}


def test_a_check_holds_though_its_other_side_rebinds_the_value(project):
    project.write({"app.py": view('if value not in ("a", "b"):', '    value = "a"', "os.system(value)")})
    assert places(project) == []


def test_a_plain_value_is_followed_down_a_long_chain(project):
    chain = "".join(f"def step{n}(text):\n    step{n + 1}(text)\n" for n in range(150))
    project.write({"app.py": view("step0(value)", after=f"{chain}def step150(text):\n    os.system(text)\n")})
    (finding,) = project.findings()
    assert finding["reachability"] == "reachable"


def test_a_recursion_that_builds_ever_larger_values_ends(project):
    grow = """
def grow(node, text):
    grow({"left": node, "right": {text: node}}, text + "x")
    shrink([node, {"text": text}])
    os.system(text)

def shrink(parts):
    grow({"parts": parts}, parts[1]["text"].replace("'", ""))
"""
    report = project.write({"app.py": view("grow({}, value)", after=grow)}).report()
    assert report["verdict"]["exit_code"] == 1


def test_each_caller_that_builds_a_command_for_a_wrapper_is_a_finding(project):
    other = '\n@app.get("/b")\ndef other():\n    run("ls " + request.args["d"])\n'
    wrapper = "\ndef run(line):\n    os.system(line)\n"
    project.write({"app.py": view('run("ping " + value)', after=other + wrapper)})
    assert [line for *_, line in places(project)] == [8, 12]


def test_a_copied_browser_library_is_left_out_and_counted(project):
    code = "document.write(location.hash);\n" + "var filler = 1;\n" * 400
    project.write({"static/widget.js": f"/*! Widget v2.1.0 | MIT license */\n{code}", "static/page.js": code})
    assert places(project) == [("xss", "static/page.js", 1)]
    assert "1 vendored" in project.scan().output


@settings(max_examples=6, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(calls=st.lists(st.lists(st.integers(0, 25), max_size=3), min_size=26, max_size=26))
def test_findings_do_not_depend_on_the_number_of_workers(project, calls):
    for number, callees in enumerate(calls):
        lines = [f"import part{other}" for other in callees]
        lines += [
            f"part{other}.handle({{'inner': box, 'text': text}}, text + '{other}')" for other in callees
        ]
        body = "".join(f"    {line}\n" for line in [*lines, "os.system(text)"])
        handler = f"def handle(box, text):\n{body}"
        project.write({f"part{number}.py": view("handle({}, value)", after=handler)})
    assert project.findings("--jobs=1") == project.findings("--jobs=3")


@pytest.mark.parametrize("wrapping", ["later(function () {{\n{}\n}});", "(function () {{\n{}\n}})();"])
def test_a_flaw_is_found_however_deep_its_functions_nest(project, wrapping):
    code = "document.write(location.hash);"
    for _ in range(8):
        code = wrapping.format(code)
    project.write({"static/page.js": f"function start() {{\n{code}\n}}"})
    assert places(project) == [("xss", "static/page.js", 10)]


def test_a_library_trusts_its_own_machinery_but_not_a_record(project):
    methods = "".join(f"    def step{number}(self): ...\n" for number in range(3))
    source = f"""import os

class Order:
    name: str

class Shell:
{methods}
def ship(order: Order, shell: Shell):
    os.system("ship " + order.name)
    os.system("cd " + shell.home)
"""
    project.write({"pyproject.toml": "[build-system]\n", "post/__init__.py": source})
    assert places(project) == [("command-injection", "post/__init__.py", 12)]


@pytest.mark.parametrize(
    ("value", "found"),
    [
        ("Buffer.from(req.body.key, 'hex')", []),
        ("JSON.parse(Buffer.from(req.body.key, 'hex'))", ["nosql-injection"]),
    ],
)
def test_bytes_hold_no_operator_until_they_are_parsed(project, value, found):
    source = f"""
        const User = require("mongoose").model("User");
        require("express")().post("/", (req, res) => User.findOne({{ key: {value} }}));
    """
    assert [rule for rule, *_ in places(project.write({"app.js": source}))] == found


@pytest.mark.parametrize("fetch", ["db.first_or_404", "db.one_or_404", "db.session.scalar"])
def test_record_fetched_by_a_select_holds_stored_text(project, fetch):
    model = textwrap.dedent("""
        from flask_sqlalchemy import SQLAlchemy
        db = SQLAlchemy(app)
        class User(db.Model):
            about = db.Column(db.Text)
    """)
    source = view(f"user = {fetch}(db.select(User).limit(1))", 'return f"<p>{user.about}</p>"', after=model)
    assert [rule for rule, *_ in places(project.write({"app.py": source}))] == ["stored-xss"]


@pytest.mark.parametrize(("library", "found"), [("socket.io", 1), ("socket.io-client", 0)])
def test_only_a_servers_socket_events_are_requests(project, library, found):
    code = f"""import io from "{library}";
export function listen(socket) {{
  socket.on("preview", (event) => fetch(event.url));
}}"""
    project.write({"app/events.js": code})
    assert len(places(project)) == found


@pytest.mark.parametrize(("logged", "found"), [("env", 1), ("env.CLIENT_SECRET", 1), ("env.CACHE_TTL", 0)])
def test_one_setting_of_a_copied_environment_is_a_secret_only_by_its_name(project, logged, found):
    project.write({"start.js": f"const env = {{ ...process.env }};\nconsole.log({logged});"})
    assert len(places(project)) == found


@pytest.mark.parametrize(("part", "found"), [("pathname", 1), ("query", 0)])
def test_a_routers_query_is_no_redirect(project, part, found):
    code = f"""import {{ useRouter }} from "next/router";
export function Back() {{
  const router = useRouter();
  router.push({{ {part}: router.query.next }});
}}"""
    project.write({"components/back.js": code})
    assert len(places(project)) == found
