"""Drafting a plan, and refusing one that cannot be run."""

import json
import tomllib

import jsonschema
import pytest
from typer.testing import CliRunner

from contract.remedy.pointers import freshness_hash
from contract.reports.schemas import json_schema
from gate import app

ROUTES = """
    from flask import Flask, request
    from store import find
    from paths import invoice

    app = Flask(__name__)

    @app.get("/find")
    def search():
        return {"rows": find(request.args["q"])}

    @app.get("/read")
    def read():
        return {"text": open(invoice()).read()}

    @app.get("/head")
    def head():
        return {"text": open(invoice()).readline()}
"""
STORE = """
    from connection import db

    def find(term):
        return db.execute("SELECT * FROM t WHERE a = '" + term + "'").fetchall()
"""
SHOP = {
    "app.py": ROUTES,
    "store.py": STORE,
    "connection.py": "import sqlite3\ndb = sqlite3.connect('shop.db')\n",
    "paths.py": "from flask import request\n\ndef invoice():\n    return '/srv/' + request.args['name']\n",
}


@pytest.fixture
def drafted(team):
    team.project.scan_flags = ["--skip=headers"]
    team.project.commit(SHOP)
    team.configure(resources={"database": ["connection.py"]}, checkpoints={"layers": "true"})
    return team.draft()


def test_findings_with_one_root_cause_are_one_task(drafted):
    rules = {tuple(task["writes"]): [flaw["rule"] for flaw in task["findings"]] for task in drafted.values()}
    assert rules == {("app.py", "paths.py"): ["path-traversal"] * 2, ("store.py",): ["sql-injection"]}


def test_task_records_its_callers_and_callees_as_reads_and_its_shared_resources(drafted):
    assert drafted["store.py"]["reads"] == ["app.py", "connection.py"]
    assert (drafted["store.py"]["resources"], drafted["app.py"]["resources"]) == (["database"], [])


def test_task_keeps_its_kernel_inline_and_the_file_meets_the_published_schema(team, drafted, pytestconfig):
    schema = json.loads((pytestconfig.rootpath / "docs/schemas/plan.json").read_text())
    assert schema == json_schema("plan", [])
    written = tomllib.loads(team.plan_file.read_text())
    jsonschema.validate(written, schema)
    task = next(task for task in written["tasks"] if task["writes"] == ["store.py"])
    assert task["outcome"].startswith("Fix sql-injection in find\n")
    assert task["red_green"] == f"audit-gate fix gone {task['findings'][0]['id']}"
    assert (task["status"], task["needs"], task["acceptance"]) == ("waiting", [], [])
    assert task["checkpoints"] == [written["checkpoints"][0]["id"]]


def test_context_is_pointers_that_resolve_with_short_hashed_excerpts(team, drafted):
    pointers = drafted["store.py"]["context"]
    assert {pointer["path"] for pointer in pointers} == {"store.py", "app.py"}
    for pointer in pointers:
        first, last = pointer["lines"]
        source = (team.root / pointer["path"]).read_text().split("\n")[first - 1 : last]
        assert pointer["excerpt"] == "\n".join(source)
        assert pointer["hash"] == freshness_hash(pointer["excerpt"])


def test_name_that_no_finding_could_have_is_refused_and_not_called_gone(team):
    team.project.commit({"calc.py": "def f(x):\n    return eval(x)\n"})
    result = team.fix("gone", team.draft()["calc.py"]["id"])
    assert (result.exit_code, "is no id of a finding" in result.stderr) == (2, True)


def test_drafted_command_is_red_until_the_finding_is_gone_and_not_just_suppressed(team):
    project = team.project.commit({"calc.py": "def f(x):\n    return eval(x)\n"})
    _, _, *command = team.draft()["calc.py"]["red_green"].split()
    assert team.fix(*command).exit_code == 1
    project.write({"calc.py": "def f(x):\n    return eval(x)  # audit: ignore[eval-call] fine\n"})
    assert team.fix(*command).exit_code == 1
    project.write({"calc.py": "def f(x):\n    return int(x)\n"})
    assert team.fix(*command).exit_code == 0


def test_secret_reaches_neither_the_plan_nor_the_notes_nor_a_prompt(team):
    team.project.commit({"db.py": 'password = "correct-horse-battery"\n'})
    task = team.draft()["db.py"]
    team.script(task["id"], 'echo "LEARNT: $(cat db.py)"')
    team.run(ends=1)
    kept = [*team.plan_file.parent.iterdir(), *team.stage.glob("*.prompt"), *team.root.glob(".git/audit-*/*")]
    texts = [file.read_text() for file in kept]
    assert 'Learnt: password = "****' in team.plan_file.with_suffix(".notes.md").read_text()
    assert not any("correct-horse" in text for text in texts)


def test_secret_stays_out_of_the_plan_when_its_detector_is_skipped(team):
    team.project.commit({"calc.py": 'def f(x):\n    password = "correct-horse-battery"; return eval(x)\n'})
    assert list(team.draft("--skip=passwords")) == ["calc.py"]
    assert "correct-horse" not in team.plan_file.read_text()


def test_plan_is_not_overwritten_unasked_and_a_clean_project_gets_none(team):
    assert (team.fix("plan").stdout, team.plan_file.exists()) == ("There is no finding to plan for.\n", False)
    team.plan("a")
    assert "give --force" in team.fix("plan").stderr


QUOTE = {"path": "README.md", "lines": [1, 1], "excerpt": "Hello", "hash": freshness_hash("Hello")}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"needs": ["b"]}, "a cycle: a needs b needs a"),
        ({"needs": ["bb"]}, 'tasks[1].needs: there is no task "bb"; did you mean "b"?'),
        ({"id": "b"}, '"b" is used twice'),
        ({"checkpoints": ["layers"]}, 'there is no checkpoint "layers"'),
        ({"gates": ["browser"]}, 'no "browser" under [fix.gates]'),
        ({"context": [{"path": "gone.md"}]}, 'a dead pointer of "a": gone.md'),
        ({"context": [{"path": "README.md", "lines": [1, 9]}]}, "README.md has no line 9"),
        ({"writes": ["../x"]}, "is not in the project"),
        ({"writes": [".git/hooks"]}, "belongs to git"),
        ({"writes": ["src/*.py"]}, "no pattern"),
        ({"red_green": " "}, "is no command"),
        ({"write": ["x"]}, 'did you mean "writes"?'),
    ],
)
def test_faulty_plan_is_refused_by_name_before_any_work(team, keys, message):
    team.plan(team.task("a", **keys), team.task("b", needs=["a"]))
    assert message in team.refusal()
    assert team.log == []


@pytest.mark.parametrize(
    ("pointer", "message"),
    [
        ({"path": "README.md", "excerpt": "Hello"}, "must name its source"),
        (QUOTE | {"excerpt": "Goodbye"}, "does not match its hash"),
        (QUOTE | {"excerpt": "x" * 2000}, "at most 1200 characters"),
    ],
)
def test_excerpt_needs_a_source_a_true_hash_and_a_bound(team, pointer, message):
    team.plan(team.task("a", context=[pointer]))
    assert message in team.refusal()


def test_excerpt_follows_its_source_and_is_withheld_once_that_changes(team):
    team.project.commit({"spec.md": "Hello\n"})
    team.plan(team.task("a", context=[QUOTE, QUOTE | {"path": "spec.md"}]))
    team.project.commit({"README.md": "Title\nHello\n", "spec.md": "Goodbye\n"})
    team.run()
    moved, changed = team.brief("a")["context"]
    assert moved == QUOTE | {"lines": [2, 2]}
    assert "excerpt" not in changed
    assert "stale" in changed["note"]


def test_commands_of_a_plan_are_shown_and_confirmed_once_and_again_when_they_change(team):
    team.plan("a")
    refused = team.fix("run")
    assert (refused.exit_code, team.log) == (2, [])
    assert "$ test -e a.txt" in refused.stderr
    team.run()
    assert team.fix("run").exit_code == 0
    team.plan("a", checks={"lint": "touch $STAGE/ran \x1b[2K"})
    assert "$ touch $STAGE/ran \\x1b[2K" in team.fix("run").stderr
    assert not (team.stage / "ran").exists()


def test_task_for_a_lockfile_also_writes_its_manifest_and_passes_on_an_upgrade(team, tmp_path):
    versions = [{"type": "SEMVER", "events": [{"introduced": "0"}, {"fixed": "2.0.0"}]}]
    affected = [{"package": {"ecosystem": "npm", "name": "pad"}, "ranges": versions}]
    advisory = {"id": "TEST-1", "modified": "2024-01-01T00:00:00Z", "summary": "Bad", "affected": affected}
    (tmp_path / "osv").mkdir()
    (tmp_path / "osv/TEST-1.json").write_text(json.dumps(advisory))
    assert CliRunner().invoke(app, ["advisories", "update", f"--from={tmp_path / 'osv'}"]).exit_code == 0
    manifest = {"dependencies": {"pad": "1.0.0"}}
    lock = {"lockfileVersion": 3, "packages": {"": manifest, "node_modules/pad": {"version": "1.0.0"}}}
    team.project.commit({"package.json": json.dumps(manifest), "package-lock.json": json.dumps(lock)})
    team.project.scan_flags = []
    task = team.draft()["package-lock.json"]
    assert (task["writes"], task["resources"]) == (["package-lock.json", "package.json"], ["packages"])
    assert "2.0.0" in task["outcome"]
    team.script(task["id"], "for f in *.json; do sed s/1.0.0/2.0.0/g $f > $STAGE/f; cat $STAGE/f > $f; done")
    team.run()
    assert team.commits()[-1].split() == task["writes"]


def test_plan_in_the_manual_is_valid(team, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/fix.md").read_text()
    example = manual.split("```toml\n")[2].partition("```")[0]
    team.project.write({".audit/plans/fix.toml": example})
    assert team.status()["storage"]["note"] == "needs search"
