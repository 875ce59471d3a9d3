"""The baseline and triage."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

BASELINE, TRIAGE, LEDGER = ".audit/baseline.jsonl", ".audit/triage.toml", ".audit/ledger.toml"
HELPER = "def calculate(formula):\n    return eval(formula)\n"


def notices(project, *arguments):
    return [
        (notice["state"], notice["added"])
        for notice in project.report(*arguments)["manifest"]["suppressions"]
    ]


def entries(project):
    return [json.loads(line)["path"] for line in (project.root / BASELINE).read_text().splitlines()[1:]]


def decide(project, *arguments):
    result = project.run(
        "triage", project.findings()[0]["id"][:6], "--reason=Only staff get here", *arguments
    )
    assert result.exit_code == 0, result.output
    return project


def test_old_code_starts_green_and_each_entry_excuses_one_occurrence(project):
    assert project.write({"b.py": project.FLAWED, "a.py": project.FLAWED}).run("baseline").exit_code == 0
    assert entries(project) == ["a.py", "b.py"]
    assert project.report("--min-score=100")["verdict"]["summary"] == "no findings; 2 suppressed"
    (project.root / "a.py").rename(project.root / "moved.py")
    assert project.write({"b.py": f"import os\n\n@route\n{HELPER}"}).findings() == []
    assert project.write({"z.py": project.FLAWED}).flawed_files("z.py") == ["z.py"]
    assert len(project.write({"b.py": f"@route\n{HELPER}    return eval(formula)"}).findings("b.py")) == 1


def test_baseline_lapses_for_a_finding_that_gets_worse(project):
    project.write({"app.py": HELPER}).run("baseline")
    assert project.write({"app.py": project.FLAWED}).scan().exit_code == 1
    assert notices(project) == [("lapsed", False)]
    project.run("baseline", "--prune")
    assert project.scan().exit_code == 1


def test_prune_drops_what_is_mended_and_adds_nothing(project):
    project.write({"a.py": project.FLAWED, "b.py": project.FLAWED}).run("baseline")
    assert notices(project.write({"a.py": project.CLEAN, "c.py": "exec(a)"})) == [("unused", False)]
    assert json.loads(project.run("baseline", "--prune", "--format=json").stdout)["removed"] == 1
    assert entries(project) == ["b.py"]


def test_entries_that_a_scan_could_not_check_are_kept(project):
    project.write({"a.py": project.FLAWED, "src/b.py": project.FLAWED}).run("baseline")
    assert project.write({"a.py": "# coding: none\n"}).run("baseline").exit_code == 3
    project.run("baseline", "--skip=calls")
    project.write({"a.py": project.CLEAN}).run("baseline", "src")
    assert entries(project) == ["a.py", "src/b.py"]


def test_two_branches_baselines_merge(project):
    project.write(dict.fromkeys(("b.py", "c.py", "d.py"), project.FLAWED)).run("baseline")
    project.commit().git("branch", "other")
    project.write({"a.py": project.FLAWED}).run("baseline")
    project.commit().git("checkout", "other")
    project.write({"e.py": project.FLAWED}).run("baseline")
    project.commit().git("merge", "main", "--no-edit")
    assert len(project.report()["suppressed"]) == 5


def test_conflict_in_the_baseline_is_refused_and_prune_resolves_it(project):
    project.write({"a.py": project.FLAWED, "b.py": project.FLAWED}).run("baseline")
    header, ours, theirs = (project.root / BASELINE).read_text().splitlines()
    project.write({BASELINE: "\n".join([header, "<<<<<<< HEAD", ours, "=======", theirs, ">>>>>>> other"])})
    assert "baseline.jsonl:2: a merge conflict" in project.refusal()
    project.run("baseline", "--prune")
    assert project.scan().exit_code == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format":"audit-baseline","version":2}', "not a baseline of version 1"),
        ('{"format":"audit-baseline","version":1}\n{"path":"a.py","ru', "baseline.jsonl:2"),
    ],
)
def test_damaged_baseline_is_refused(project, text, message):
    assert message in project.write({"a.py": project.CLEAN, BASELINE: text}).refusal()


def test_nothing_is_written_through_a_link_out_of_the_project(project, tmp_path):
    (tmp_path / "outside").mkdir()
    (project.write({"a.py": project.FLAWED}).root / ".audit").symlink_to(tmp_path / "outside")
    assert project.run("baseline").exit_code == 2
    assert list((tmp_path / "outside").iterdir()) == []


@pytest.mark.parametrize(("flag", "file", "penalty"), [("--accept", TRIAGE, 0), ("--false", LEDGER, 5)])
def test_decision_leaves_the_list_and_the_verdict_and_follows_a_move(project, flag, file, penalty):
    decide(project.write({"app.py": project.FLAWED}), flag)
    (project.root / "app.py").rename(project.root / "main.py")
    report = project.report()
    assert (report["findings"], report["verdict"]["exit_code"]) == ([], 0)
    assert report["manifest"]["scores"]["sample"]["penalty"] == penalty
    assert "Only staff get here" in (project.root / file).read_text()
    assert "Only staff get here" in project.scan("--all").stdout
    assert project.run("triage", report["suppressed"][0]["id"], "--reopen").exit_code == 0
    assert project.scan().exit_code == 1


def test_later_decision_replaces_the_earlier_and_keeps_the_ledgers_comments(project):
    ledger = "version = 1\n# Noisy here.\n[rules.exec-call]\nthreshold = 0.5\n"
    decide(project.write({"app.py": project.FLAWED, LEDGER: ledger}), "--accept")
    project.run("triage", project.report()["suppressed"][0]["id"], "--false", '--reason=A "b"\n[[c]]')
    assert project.report()["suppressed"][0]["excuse"] == {"kind": "false-positive", "reason": 'A "b"\n[[c]]'}
    assert (project.root / LEDGER).read_text().startswith(ledger)
    assert tomllib.loads((project.root / TRIAGE).read_text()) == {"version": 1}


def test_decision_keeps_the_line_ends_of_a_file_from_windows(project):
    decide(project.write({"a.py": project.FLAWED, TRIAGE: "version = 1\r\n# Zoë\r\n".encode()}), "--accept")
    saved = (project.root / TRIAGE).read_bytes().decode()
    assert "# Zoë\r\n" in saved
    assert saved.count("\n") == saved.count("\r\n") > 2


def test_decision_expires(project):
    assert (
        decide(project.write({"app.py": project.FLAWED}), "--accept", "--expires=2999-01-01").findings() == []
    )
    project.write({TRIAGE: (project.root / TRIAGE).read_text().replace("2999", "2001")})
    assert (project.scan().exit_code, notices(project)) == (1, [("expired", False)])


def test_decision_lapses_when_its_guard_goes_from_another_file(project):
    project.write({"app.py": project.FLAWED, "nginx.conf": "location /calc {\n  deny all;\n}"})
    decide(project, "--false", "--guard=deny all", "--guard-in=nginx.conf").commit()
    assert project.scan().exit_code == 0
    project.write({"nginx.conf": "location /calc {\n  # deny all;\n}"})
    assert project.scan("--since=HEAD").exit_code == 1
    assert notices(project, "--since=HEAD") == [("lapsed", False)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--accept"], "--reason"),
        (["--reason=x"], "one of --accept"),
        (["--accept", "--reason=x", "--expires=1/2/2999"], "YYYY-MM-DD"),
        (["--accept", "--reason=x", "--expires=2001-01-01"], "is past"),
        (["--accept", "--reason=x", "--guard=@staff_only"], "is not in the functions"),
        (["--accept", "--reason=x", "0123abcd"], "no finding"),
        (["--reopen"], "has not been triaged"),
    ],
)
def test_wrong_triage_is_refused_and_writes_nothing(project, arguments, message):
    result = project.write({"app.py": project.FLAWED}).run("triage", project.findings()[0]["id"], *arguments)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert not (project.root / ".audit").exists()


def test_one_by_one_asks_again_after_a_bad_answer_and_keeps_what_was_decided(project):
    project.write({f"{name}.py": project.FLAWED for name in "abcd"})
    result = project.run("triage", stdin="x\na\nKnown\nsoon\n2999-01-01\ns\nf\nDigits only\n\n")
    assert result.stdout.endswith("2 findings decided, 2 open.\n")
    assert project.flawed_files() == ["b.py", "d.py"]
    assert [found["excuse"]["kind"] for found in project.report()["suppressed"]] == [
        "accepted",
        "false-positive",
    ]


def test_decisions_made_at_once_are_all_kept(project):
    findings = project.write({f"{name}.py": project.FLAWED for name in "abc"}).findings()
    command = [Path(sys.executable).with_name("audit-gate"), "triage", *project.scan_flags, "--accept"]
    writers = [subprocess.Popen([*command, "--reason=Known", finding["id"]]) for finding in findings]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert project.findings() == []


@pytest.mark.parametrize("excuse", [["baseline"], ["triage", "--accept"], ["triage", "--false"]])
def test_record_that_a_change_adds_is_shown_and_counts_only_if_allowed(project, excuse):
    project.commit({"app.py": project.CLEAN}).write({"app.py": project.FLAWED})
    decide(project, excuse[1]) if excuse[1:] else project.run("baseline")
    project.git("add", ".")
    assert (project.scan("--since=HEAD").exit_code, notices(project, "--since=HEAD")) == (
        1,
        [("not-counted", True)],
    )
    for flags in (["--staged"], ["--since=HEAD", "--allow-new-suppressions"]):
        result = project.scan(*flags)
        assert (result.exit_code, "Newly excused" in result.stdout) == (0, True)
    assert notices(project.commit().write({"b.py": project.CLEAN}), "--since=HEAD") == []
