"""`scan --since` and `scan --staged`, on real repositories."""

import json
import shutil

import pytest
from typer.testing import CliRunner

from gate import app

HELPER = "def calculate(formula):\n    return eval(formula)\n"
SINCE_HEAD = "--since=HEAD"

VIEW = """
    from flask import Flask, request
    from store import find

    app = Flask(__name__)

    @app.route("/item")
    def item():
        return str(len(find({})))
"""
STORE = """
    import sqlite3

    def find(number):
        return sqlite3.connect("shop").execute(f"SELECT * FROM items WHERE id = {number}").fetchall()
"""


def changes(project, *arguments):
    return [
        (found["place"]["path"], found["change"]) for found in project.findings(*arguments or [SINCE_HEAD])
    ]


def test_deleting_a_guard_flags_the_untouched_sink_in_another_file(project):
    project.commit({"view.py": VIEW.format('int(request.args["id"])'), "store.py": STORE})
    project.write({"view.py": VIEW.format('request.args["id"]')}).git("add", "view.py")
    for flag in (SINCE_HEAD, "--staged"):
        result = CliRunner().invoke(app, ["scan", flag, "--only=sast", "--format=json"])
        [finding] = json.loads(result.stdout)["findings"]
        assert (result.exit_code, finding["rule"], finding["place"]["path"]) == (
            1,
            "sql-injection",
            "store.py",
        )


def test_only_what_is_new_is_reported_and_what_is_mended_is_counted(project):
    project.commit({"old.py": project.FLAWED, "mended.py": "exec(a)\n"})
    report = project.write({"mended.py": project.CLEAN, "new é.py": project.FLAWED}).report(SINCE_HEAD)
    assert [finding["place"]["path"] for finding in report["findings"]] == ["new é.py"]
    assert report["verdict"]["summary"] == "1 new finding, 1 blocking; 1 fixed"
    change = report["manifest"]["change"]
    assert (change["files"], change["existing"], change["fixed"]) == (2, 1, 1)


def test_finding_that_becomes_reachable_is_worse(project):
    project.commit({"app.py": HELPER}).write({"app.py": project.FLAWED})
    assert changes(project) == [("app.py", "worse")]
    assert project.scan(SINCE_HEAD).exit_code == 1


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"app.py": f"import os\n\n\n{HELPER}".replace("(formula)\n", "(\n        formula\n    )\n")}, []),
        ({"app.py": "from lib import calculate\ncalculate(1)\n", "lib.py": HELPER}, []),
        ({"app.py": HELPER.replace("calculate", "compute")}, []),
        ({"app.py": HELPER.replace("\n", "\r\n")}, []),
        ({"app.py": HELPER + "    return eval(formula)\n"}, ["app.py"]),
        ({"copy.py": HELPER}, ["copy.py"]),
        ({"app.py": HELPER.replace("eval", "int"), "other.py": HELPER}, ["other.py"]),
        ({"app.py": HELPER.replace("eval", "int") + HELPER.replace("calculate", "other")}, ["app.py"]),
    ],
)
def test_moves_are_not_new_but_copies_are(project, files, expected):
    assert project.commit({"app.py": HELPER}).write(files).flawed_files(SINCE_HEAD) == expected


def test_renamed_file_is_not_new(project):
    project.commit({"app.py": project.FLAWED}).git("mv", "app.py", "main.py")
    assert project.scan("--staged").stdout.endswith("no new findings\n")


def test_secret_in_the_place_of_another_is_new_even_under_a_baseline(project):
    project.write({"app.py": 'password = "first-secret"\n'}).run("baseline")
    assert changes(project.commit().write({"app.py": '\npass\npassword = "first-secret"\n'})) == []
    assert changes(project.write({"app.py": 'password = "other-secret"\n'})) == [("app.py", "new")]


def test_change_starts_at_the_merge_base_and_includes_the_working_tree(project):
    project.commit({"app.py": project.FLAWED}).git("branch", "feature")
    project.commit({"app.py": project.CLEAN}).git("checkout", "--detach", "feature")
    project.commit({"committed.py": project.FLAWED}).write({"untracked.py": project.FLAWED})
    assert project.flawed_files("--since=main") == ["committed.py", "untracked.py"]


def test_staged_reads_the_index_and_touches_nothing(project):
    project.commit({"a.py": project.CLEAN, "b.py": project.CLEAN}).write({"a.py": project.FLAWED})
    project.git("add", "a.py")
    project.write({"a.py": project.CLEAN, "b.py": project.FLAWED})

    def everything():
        return {path: path.read_bytes() for path in project.root.rglob("*") if path.is_file()}

    before = everything()
    result = project.scan("--staged")
    assert "a.py:3" in result.stdout
    assert "return eval(formula)" in result.stdout
    assert project.flawed_files(SINCE_HEAD) == ["b.py"]
    assert (result.exit_code, everything()) == (1, before)


def test_first_commit_is_all_new_and_brings_its_own_policy(project):
    project.write({"a.py": project.FLAWED, "old/b.py": project.FLAWED, "audit.toml": 'exclude = ["old"]'})
    project.git("init")
    project.git("add", ".")
    assert project.flawed_files("--staged") == ["a.py"]
    assert project.flawed_files(SINCE_HEAD) == ["a.py", "old/b.py"]


@pytest.mark.parametrize("files", [{}, {"README.md": "Hello"}])
@pytest.mark.parametrize("base", [{"app.py": "exec(a)"}, {"notes.txt": ""}, {"app.rb": "puts 1"}])
def test_empty_or_documents_only_change_passes(project, base, files):
    assert project.commit(base).write(files).scan(SINCE_HEAD).exit_code == 0


@pytest.mark.parametrize("unread", ["app.rb", "odd.py"])
def test_old_gap_holds_up_only_a_change_that_touches_it(project, unread):
    project.commit({"app.py": "pass", unread: "# coding: none\n" * 9}).write({"app.py": "pass;"})
    result = project.scan(SINCE_HEAD)
    assert (result.exit_code, "1 gap waived" in result.stdout) == (0, True)
    assert project.write({unread: "# coding: none\n" * 10}).scan(SINCE_HEAD).exit_code == 3


def test_changed_code_that_nothing_reads_is_named(project):
    result = project.commit({"app.py": project.CLEAN * 9}).write({"run.sh": "ls"}).scan(SINCE_HEAD)
    assert (result.exit_code, "No detector read run.sh" in result.stdout) == (0, True)


def test_findings_of_a_failed_detector_are_not_called_fixed(project):
    project.commit({"app.py": project.FLAWED, "b.py": "pass"}).write({"app.py": "# coding: none\n"})
    report = project.report(SINCE_HEAD)
    assert (report["verdict"]["exit_code"], report["manifest"]["change"]["fixed"]) == (3, 0)


@pytest.mark.parametrize(
    "weakening",
    [
        {"audit.toml": 'exclude = ["*.py"]'},
        {"audit.toml": 'skip = ["calls"]'},
        {"audit.toml": "not toml"},
        {"pyproject.toml": '[tool.audit.sample.overrides.eval-call]\nstatus = "disabled"'},
        {".audit/ledger.toml": 'version = 1\nrules.eval-call.status = "disabled"'},
        {"src/audit.toml": 'exclude = ["*.py"]'},
        {"src/app.py": "# Generated. Do not edit.\n@route\ndef f(a):\n    eval(a)\n"},
    ],
)
@pytest.mark.parametrize("flag", [SINCE_HEAD, "--staged"])
def test_change_cannot_weaken_the_policy_that_judges_it(project, weakening, flag):
    project.commit({"src/app.py": project.CLEAN}).write({"src/app.py": project.FLAWED, **weakening})
    project.git("add", ".")
    assert project.scan(flag).exit_code == project.scan(flag, "src").exit_code == 1


def test_base_is_judged_with_the_files_that_its_configuration_named(project):
    table = "CWE ID,Flaw Severity,Static,Dynamic\n94,{},X,\n"
    configuration = 'fail_on = 3\nsample.policy = "./rules/table.csv"'
    project.commit({"svc/audit.toml": configuration, "svc/rules/table.csv": table.format(3), "svc/a.py": ""})
    project.write({"svc/rules/table.csv": table.format(1), "svc/a.py": "eval(a)"})
    report = project.report(SINCE_HEAD, "svc")
    assert [(f["place"]["path"], f["severity"], f["blocking"]) for f in report["findings"]] == [
        ("a.py", 3, True)
    ]
    assert report["manifest"]["change"]["edits_policy"]
    (project.root / "svc/audit.toml").unlink()
    assert project.scan(SINCE_HEAD, "svc").exit_code == 1


def test_broken_configuration_cannot_get_in_but_can_be_mended(project):
    result = project.commit({"app.py": project.CLEAN}).write({"audit.toml": "exlude = []"}).scan(SINCE_HEAD)
    assert (result.exit_code, "audit.toml:1: exlude" in result.stdout) == (3, True)
    project.commit().write({"audit.toml": "exclude = []"}).git("add", ".")
    assert ", audit.toml:1: exlude" in project.refusal(SINCE_HEAD)
    assert project.scan("--staged").exit_code == 0


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", ""])
def test_missing_revision_is_incomplete_and_names_the_fix(project, revision):
    report = project.commit({"app.py": project.CLEAN}).report(f"--since={revision}")
    [gap] = report["manifest"]["coverage"]["gaps"]
    assert (report["verdict"]["exit_code"], gap["kind"]) == (3, "no-base")
    assert "git fetch" in gap["remedy"]


def test_shallow_clone_works_if_it_reaches_the_base_and_names_the_fix_if_not(project, tmp_path):
    project.commit({"app.py": project.CLEAN}).git("checkout", "-b", "feature")
    project.commit({"b.py": project.CLEAN}).commit({"app.py": project.FLAWED})
    project.git("clone", "--depth=1", "--no-single-branch", project.root.as_uri(), tmp_path / "clone")
    result = project.scan("--since=origin/main", tmp_path / "clone")
    assert (result.exit_code, "--unshallow" in result.stdout, "waivers" in result.stdout) == (3, True, False)
    project.git("-C", tmp_path / "clone", "fetch", "--deepen=2")
    assert project.flawed_files("--since=origin/main", tmp_path / "clone") == ["app.py"]


def test_folder_outside_git_is_incomplete(project):
    assert project.write({"app.py": project.CLEAN}).scan("--staged").exit_code == 3


@pytest.mark.parametrize("flag", [SINCE_HEAD, "--staged"])
@pytest.mark.parametrize("is_known_to_cache", [False, True])
def test_lost_object_costs_only_its_file(project, flag, is_known_to_cache):
    project.commit({"lost.py": "size = 1", "app.py": project.CLEAN})
    if is_known_to_cache:
        project.scan(flag, "--only=headers")
    name = project.git("rev-parse", "HEAD:lost.py").stdout.strip()
    stored = project.root / ".git/objects" / name[:2] / name[2:]
    aside = stored.rename(project.root / ".git/aside")

    project.write({"lost.py": "size = 2"}).git("add", "--all")
    report = project.report(flag, "--no-cache" if not is_known_to_cache else "--jobs=1")
    [gap] = report["manifest"]["coverage"]["gaps"]
    assert (report["verdict"]["exit_code"], gap["subject"]) == (3, "lost.py")
    assert "git fetch --refetch" in gap["remedy"]

    project.write({"app.py": project.FLAWED}).git("add", "--all")
    assert project.flawed_files(flag) == ["app.py"]
    aside.rename(stored)
    assert not project.report(flag)["manifest"]["coverage"]["gaps"]


def test_lost_configuration_leaves_no_policy_to_judge_by(project):
    name = (
        project.commit({"audit.toml": "", "app.py": project.CLEAN}).git("rev-parse", "HEAD:audit.toml").stdout
    )
    (project.root / ".git/objects" / name[:2] / name[2:].strip()).unlink()
    project.write({"audit.toml": "exclude = ['*']"})
    assert project.report(SINCE_HEAD)["verdict"]["summary"].startswith("nothing was scanned")


def test_unresolved_conflict_is_incomplete(project):
    project.commit({"app.py": "a"}).git("branch", "other")
    project.commit({"app.py": "b"}).git("checkout", "other")
    project.commit({"app.py": "c"}).git("merge", "main", check=False)
    assert project.scan("--staged").exit_code == 3


def test_submodule_is_compared_with_the_commit_that_the_base_names(project, tmp_path):
    project.commit({"old.py": project.FLAWED})
    shutil.move(project.root / ".git", tmp_path / "library.git")
    (project.root / "old.py").unlink()
    project.commit().git(
        "-c", "protocol.file.allow=always", "submodule", "add", tmp_path / "library.git", "lib"
    )
    project.commit().write({"lib/new.py": project.FLAWED})
    assert project.flawed_files(SINCE_HEAD) == ["lib/new.py"]


def test_repository_settings_run_nothing(project):
    project.commit({"app.py": project.CLEAN, ".gitattributes": "* filter=own diff=own"})
    for setting in ("filter.own.clean", "filter.own.smudge", "diff.own.textconv", "core.fsmonitor"):
        project.git("config", setting, "touch ran")
    project.write({"app.py": project.FLAWED})
    assert (project.scan(SINCE_HEAD).exit_code, project.scan("--staged").exit_code) == (1, 0)
    assert not (project.root / "ran").exists()


def test_workers_read_a_revision_too(project):
    project.commit({f"m{number}.py": f"exec(a{number})" for number in range(30)})
    (project.root / "link.py").symlink_to("m0.py")
    project.write({"m3.py": "eval(a)"}).git("add", ".")
    assert project.flawed_files("--staged", "--jobs=2") == ["m3.py"]


@pytest.mark.parametrize("flags", [["--staged", SINCE_HEAD], ["--allow-new-suppressions"]])
def test_flags_that_make_no_sense_are_refused(project, flags):
    assert "--since" in project.refusal(*flags)
