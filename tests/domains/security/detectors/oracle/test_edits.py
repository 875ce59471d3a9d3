"""After an edit the survey redoes only what read it, and comes to what a fresh one would."""

import os
import random
import tomllib
from pathlib import Path

import pytest

from contract.code import recall
from contract.scan.options import Options
from contract.scan.run import scan_folder
from domains.security.detectors.oracle import judging
from domains.security.surface.listing import describe
from domains.security.surface.survey import surface_of
from domains.security.surface.surveyor import Surveyor

SECURITY = Path(__file__).parents[5] / "domains/security"
RULES = {rule["id"] for rule in tomllib.loads((SECURITY / "detectors/oracle/rules.toml").read_text())["rule"]}
CELLS = sorted(cell for rule in RULES for cell in (SECURITY / "corpus" / rule).glob("*/"))
CACHED, COLD = (Options(only=["oracle"], jobs=1, use_cache=cached) for cached in (True, False))
SEEDS = int(os.environ.get("AUDIT_TEST_SEEDS", "24"))


@pytest.fixture(autouse=True)
def always_store(monkeypatch):
    monkeypatch.setattr(recall, "BYTES_WORTH_A_SECOND", float("inf"))


def survey(root, options):
    result = scan_folder(root, options)
    assert [run.reason for run in result.runs if run.state == "failed"] == []
    surface = surface_of(result.scan.target, result.project.configuration.of("security"))
    return result.candidates, describe(surface)


def versions_in(cell):
    versions = {}
    for twin in (*cell.glob("safe*"), *cell.glob("vuln*")):
        for path in sorted(twin.rglob("*")) if twin.is_dir() else [twin]:
            if path.is_file():
                name = path.relative_to(twin).as_posix() if twin.is_dir() else f"app{twin.suffix}"
                versions.setdefault(name, []).append(path.read_bytes())
    return versions


def edited(content, versions, chance):
    lines, blocks = content.splitlines(keepends=True) or [b""], content.split(b"\n\n")
    line, block = chance.randrange(len(lines)), chance.randrange(len(blocks))
    match chance.choice(["twin", "twin", "space", "space", "cut", "repeat", "move"]):
        case "space":
            lines.insert(line, b"\n")
        case "cut":
            del lines[line]
        case "repeat":
            lines.insert(line, lines[line])
        case "move":
            blocks.append(blocks.pop(block))
            return b"\n\n".join(blocks)
        case _:
            return chance.choice(versions)
    return b"".join(lines)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_recalled_surface_equals_a_fresh_one_after_any_edits(project, seed):
    chance = random.Random(seed)
    versions = versions_in(chance.choice(CELLS))
    project.write({name: contents[-1] for name, contents in versions.items()})
    for _ in range(10):
        assert survey(project.root, CACHED) == survey(project.root, COLD)
        name = chance.choice(sorted(versions))
        project.write({name: edited((project.root / name).read_bytes(), versions[name], chance)})


APP = """
from flask import Flask
from access import guard
from store import Note, db

app = Flask(__name__)
"""
ROUTE = """
@app.post("/notes/{0}")
@guard
def {0}():
    db.session.delete(Note.query.first())
    return "{0}"
"""
ACCESS = """
from flask import abort, session

def guard(view):
    def inner():
        if "user_id" not in session:
            abort(401)
        return view()
    return inner
"""
STORE = "from flask_sqlalchemy import SQLAlchemy\ndb = SQLAlchemy()\nclass Note(db.Model):\n    pass\n"
FILES = {
    "app.py": APP
    + "".join(map(ROUTE.format, ["drop", "wipe", "purge"]))
    + ROUTE.format("clear").replace("@guard\n", ""),
    "access.py": ACCESS,
    "store.py": STORE,
}


@pytest.fixture
def work(monkeypatch):
    done = []

    def count(owner, name):
        original = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: done.append(name) or original(*given))

    count(Surveyor, "wire")
    count(Surveyor, "grow")
    count(judging, "judge")
    return done


@pytest.mark.parametrize(
    ("path", "old", "new", "redone"),
    [
        ("app.py", "app = ", "import os\n\ndef helper():\n    pass\n\napp = ", []),
        ("app.py", "def wipe():", "def wipe():\n    # All of them.", []),
        ("new.py", "", "size = 1", []),
        ("app.py", 'return "wipe"', 'return "done"', ["grow"]),
        ("app.py", "def wipe():", "def wipe():\n    Note.query.delete()", ["grow", "judge"]),
        ("access.py", "abort(401)", "pass", ["grow", "grow", "grow", "judge"]),
        ("app.py", "\n@app", ROUTE.format("empty") + "\n@app", ["wire", "grow", "judge"]),
    ],
)
def test_only_what_read_an_edit_is_redone(project, work, path, old, new, redone):
    assert survey(project.write(FILES).root, CACHED)[0]
    work.clear()
    recalled = survey(project.write({path: FILES.get(path, "").replace(old, new, 1)}).root, CACHED)
    assert work == redone
    assert recalled == survey(project.root, COLD)


VIEWS = """
from django.shortcuts import get_object_or_404
from django.views import View
from django.db import models

class Note(models.Model):
    pass

class Base(View):
    def dispatch(self, request, **kwargs):
        self.notes = Note.objects.filter(owner=request.user)
        return super().dispatch(request, **kwargs)
"""
VIEW = """
class {0}View(Base):
    def post(self, request, **kwargs):
        self.notes.filter({0}=request.POST["{0}"]).delete()
"""


def test_views_do_not_add_to_each_others_queries(project):
    project.write({"views.py": VIEWS + VIEW.format("title") + VIEW.format("colour")})
    scan = scan_folder(project.root, COLD).scan
    routes = surface_of(scan.target, scan.project.configuration.of("security")).routes
    assert [route.trace.sensitive[-1].chosen_by for route in routes] == [{"title"}, {"colour"}]


def test_html_report_shares_the_survey(project, work):
    project.scan_flags = ["--only=oracle"]
    assert "/notes/purge" in project.write(FILES).scan("--format=html").stdout
    assert work.count("wire") == 1


def test_cache_holds_nothing_that_guards_are_given(project, cache_folder):
    secrets = ["correct horse battery", "7f3a9c1e5b7d4f60a2c8e91b", "no such user here"]
    source = """
        const app = require("express")();
        const basicAuth = require("express-basic-auth");
        app.post("/admin", basicAuth({users: {admin: "%s"}}), (req, res) => res.send("ok"));
        app.post("/hooks/%s", (req, res) => res.send("ok"));
        app.post("/login", async (req, res) => {
          const user = await User.findOne({name: req.body.name});
          if (!user) return res.send("%s");
        });
    """
    routes = survey(project.write({"app.js": source % tuple(secrets)}).root, CACHED)[1].routes
    assert [route.path for route in routes] == ["/admin", "/hooks/***", "/login"]
    stored = b"".join(path.read_bytes() for path in cache_folder.iterdir())
    assert b"/admin" in stored
    assert not [secret for secret in secrets if secret.encode() in stored]
