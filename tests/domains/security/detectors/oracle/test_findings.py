"""The oracle's evidence, what keeps it quiet, and what a team can tell it."""

import re
import textwrap

import pytest

HEAD = """
    from flask import Flask, abort, request
    from flask_login import current_user, login_required
    from flask_sqlalchemy import SQLAlchemy
    from flask_wtf import CSRFProtect
    from vendor import wicket

    app = Flask(__name__)
    db = SQLAlchemy(app)
    CSRFProtect(app)

    class Plan(db.Model): ...

    @app.post("/plans")
    @login_required
    def add():
        db.session.add(Plan(name=request.form["name"]))

    @app.put("/plans")
    @login_required
    def rename():
        Plan.query.update({"name": request.form["name"]})
"""


def application(path="/plans/clear", guard="", first="pass"):
    handler = f"@app.post({path!r})\n{guard}\ndef clear():\n    {first}\n    Plan.query.delete()\n"
    return {"app.py": textwrap.dedent(HEAD) + handler}


def rules(project, files):
    return [finding["rule"] for finding in project.write(files).findings()]


def test_a_finding_shows_the_like_routes_that_have_the_guard(project):
    [finding] = project.write(application()).findings()
    assert finding["message"].startswith("POST /plans/clear deletes `Plan` with no guard; 2 of the 2 other")
    assert [step["note"] for step in finding["trace"]] == [
        "`clear` handles POST /plans/clear",
        "deletes `Plan`",
        "POST /plans is guarded by `login_required`",
        "PUT /plans is guarded by `login_required`",
    ]
    assert (finding["reachability"], finding["blocking"]) == ("reachable", False)


@pytest.mark.parametrize("path", ["/signup", "/health", "/webhooks/billing", "/plans/clear/<token>"])
def test_a_route_that_is_open_on_purpose_is_quiet(project, path):
    assert rules(project, application(path)) == []


def test_a_signature_that_is_verified_is_a_guard(project):
    check = 'if not hmac.compare_digest(request.headers["X-Signature"], sign(request.data)): abort(401)'
    assert rules(project, application(first=f"import hmac\n    {check}")) == []


def test_an_application_without_accounts_is_quiet(project):
    assert rules(project, {"app.py": application()["app.py"].replace("@login_required", "")}) == []


@pytest.mark.parametrize(
    ("first", "fault"),
    [
        ("if current_user.is_authenticated: abort(401)", "turns away those who pass it"),
        (
            "Plan.query.delete()\n    if not current_user.is_authenticated: abort(401)\n    return ''",
            "only after",
        ),
    ],
)
def test_a_guard_that_fails_is_named_with_its_fault(project, first, fault):
    [finding] = project.write(application(first=first)).findings()
    assert finding["rule"] == "missing-authentication"
    assert fault in finding["message"]


def test_a_guard_that_only_the_team_knows_can_be_declared(project):
    files = application(guard="@wicket")
    assert rules(project, files) == ["missing-authentication"]
    assert rules(project, {"audit.toml": '[security.access]\nauthentication = ["wicket"]'}) == []


def test_a_route_can_be_declared_public(project):
    assert rules(project, {**application(), "audit.toml": '[security.access]\npublic = ["/plans/*"]'}) == []


def test_a_misspelt_declaration_is_refused(project):
    project.write({**application(), "audit.toml": "[security.access]\npublik = []"})
    assert "publik" in project.refusal()


def test_a_change_that_only_deletes_a_guard_is_flagged(project):
    project.commit(application(guard="@login_required")).write(application())
    assert [finding["rule"] for finding in project.findings("--since=HEAD")] == ["missing-authentication"]


def test_a_scan_says_how_many_registrations_it_could_not_resolve(project):
    source = "from django.urls import path\nfrom panel import view\nurlpatterns = [path('panel/', view)]\n"
    assert (
        "1 registration of routes could not be resolved" in project.write({"urls.py": source}).scan().stdout
    )


def test_work_is_bounded_and_the_bound_is_reported(project):
    """Each level calls the next four times, so following every call would take 4 ** 11 steps."""
    levels = "".join(f"def f{n}(x):\n" + f"    f{n + 1}(x)\n" * 4 for n in range(11))
    files = application(first="f0(request)")
    report = project.write({"app.py": files["app.py"] + levels}).report()
    assert [finding["rule"] for finding in report["findings"]] == ["missing-authentication"]
    assert "calls from clear were followed" in str(report["manifest"])


def test_a_guard_that_refuses_on_grounds_out_of_sight_is_given_the_benefit_of_the_doubt(project):
    ticketed = textwrap.dedent("""
        def ticketed(view):
            def inner():
                return view() if wicket.admits(request) else abort(403)
            return inner
        @app.post("/plans/clear")
    """)
    source = application(guard="@ticketed")["app.py"].replace("@app.post('/plans/clear')\n", ticketed)
    assert rules(project, {"app.py": source}) == []


def test_a_host_of_unguarded_routes_is_one_note_and_not_a_flood(project):
    bare = "".join(f"@app.post('/p{n}')\ndef p{n}():\n    Item.query.delete()\n" for n in range(13))
    files = {"app.py": HEAD, "items.py": f"from app import app, db\nclass Item(db.Model): ...\n{bare}"}
    assert rules(project, files) == []
    assert "13 routes change data with no guard in sight" in project.scan().stdout


@pytest.mark.parametrize(
    ("setting", "found"),
    [
        ('app.config["SESSION_COOKIE_SAMESITE"] = "Lax"  # é', []),
        ('# é\n# SESSION_COOKIE_SAMESITE = "Lax"\napp.config["SESSION_COOKIE_SAMESITE"] = "Strict"', []),
        ('# app.config["SESSION_COOKIE_SAMESITE"] = "Lax"', ["csrf-unprotected"]),
        ('app.config["REMEMBER_COOKIE_SAMESITE"] = "Lax"', ["csrf-unprotected"]),
    ],
)
def test_a_setting_protects_only_if_it_is_live_and_is_the_sessions(project, setting, found):
    source = textwrap.dedent(HEAD).replace("CSRFProtect(app)", setting)
    assert rules(project, {"app.py": source}) == found


EXPRESS = """
const express = require("express");
const { PrismaClient } = require("@prisma/client");
const app = express();
const db = new PrismaClient();
app.post("/signup", async (req, res) => {
  await %s;
});
"""
FLASK = (
    textwrap.dedent(HEAD)
    + 'class User(db.Model): ...\n@app.post("/signup")\ndef signup():\n    db.session.add(%s)'
)


@pytest.mark.parametrize(
    ("path", "source", "call", "breaks"),
    [
        ("app.js", EXPRESS, "db.user.create({ data: { name: 1, password: req.body.password } })", "{,"),
        ("app.js", EXPRESS, "db.user .create({ data: { name: 1, password: req.body.password } })", "r"),
        ("app.py", FLASK, 'User( name=request.form["name"], password=request.form["password"])', "(,"),
    ],
)
def test_id_survives_wrapping_but_not_another_call(project, path, source, call, breaks):
    def ids(text):
        return [finding["id"] for finding in project.write({path: source % text}).findings()]

    wrapped = re.sub(f"([{breaks}]) ", "\\1\n      ", call)
    assert ids(wrapped) == ids(call) != ids(wrapped.replace("name", "mail"))


def test_setattr_changes_a_record(project):
    edit = textwrap.dedent("""
        class Note(db.Model):
            owner_id = db.Column(db.ForeignKey("user.id"))

            def fill(self, data):
                for field in data:
                    setattr(self, field, data[field])

        @app.put("/notes/<int:id>")
        @login_required
        def edit(id):
            db.get_or_404(Note, id).fill(request.json)
            db.session.commit()
    """)
    [finding] = project.write({"app.py": textwrap.dedent(HEAD) + edit}).findings()
    assert (finding["rule"], "updates `Note`" in finding["message"]) == ("unowned-object", True)


@pytest.mark.parametrize(
    ("check", "found"), [("auth.current_user().id != id", []), ("id < 1", ["unowned-object"])]
)
def test_flask_httpauth_names_the_caller(project, check, found):
    edit = textwrap.dedent(f"""
        from flask_httpauth import HTTPTokenAuth
        auth = HTTPTokenAuth()
        class User(db.Model): ...

        @app.delete("/users/<int:id>")
        @auth.login_required
        def remove(id):
            if {check}:
                abort(403)
            db.session.delete(db.get_or_404(User, id))
    """)
    assert rules(project, {"app.py": textwrap.dedent(HEAD) + edit}) == found


@pytest.mark.parametrize(
    "binding",
    [
        'const User = require("mongoose").model("User");',
        'const { model } = require("mongoose");\nconst User = model("User", schema);',
        'import { User } from "./user";',
    ],
)
def test_mongoose_model_is_a_table_however_it_is_imported(project, binding):
    files = {
        "app.js": binding + EXPRESS % "User.create({ password: req.body.password })",
        "user.ts": 'import { model } from "mongoose";\nexport const User = model<Account>("User", schema);',
    }
    assert rules(project, files) == ["cleartext-password"]
