"""The commands, and the meaning of each exit code."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import bench
import gate
from contract.target import MAX_FILE_BYTES


def test_clean_code_passes(project):
    result = project.write({"app.py": project.CLEAN}).scan()
    assert result.exit_code == 0
    assert result.stdout.endswith("PASSED         no findings\n")


def test_reachable_critical_finding_blocks(project):
    result = project.write({"app.py": project.FLAWED}).scan()
    assert result.exit_code == 1
    assert "1 finding, 1 blocking" in result.stdout


def test_empty_folder_is_incomplete_and_has_no_score(project):
    result = project.scan()
    assert result.exit_code == 3
    assert "No source code was found" in result.stdout
    assert "Score" not in result.stdout


def test_folder_of_documents_is_incomplete(project):
    assert project.write({"README.md": "# Hello", ".env": "A=1"}).scan().exit_code == 3


def test_folder_of_tests_alone_is_incomplete_until_they_are_included(project):
    result = project.write({"tests/test_app.py": project.FLAWED}).scan()
    assert result.exit_code == 3
    assert "--include test" in result.stdout
    assert project.scan("--include", "test").exit_code == 1


def test_skipping_every_reader_is_incomplete(project):
    result = project.write({"app.py": project.FLAWED}).scan("--skip", "calls")
    assert result.exit_code == 3
    assert "No detector examined" in result.stdout


def test_only_a_detector_of_plain_text_is_a_knowing_choice(project):
    result = project.write({"app.py": project.FLAWED}).scan("--only", "passwords")
    assert result.exit_code == 0
    assert "1 python file that no detector read" in result.stdout


def test_source_mostly_in_an_unread_language_is_incomplete(project):
    project.write({"app.py": project.CLEAN, "app.rb": "puts 1\n" * 50, "run.sh": "ls\n"})
    [gap] = project.coverage()["gaps"]
    assert (gap["kind"], gap["subject"]) == ("unread-language", "ruby")
    assert project.scan().exit_code == 3


def test_a_little_unread_source_is_listed_and_passes(project):
    project.write({"app.py": project.CLEAN * 50, "app.rb": "puts 1\n"})
    assert project.coverage()["unread"] == {"ruby": 1}
    assert project.scan().exit_code == 0


def oversize(path):
    path.write_bytes(b"#" * (MAX_FILE_BYTES + 1))


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (os.mkfifo, "not a regular file"),
        (oversize, "larger than 20 MB"),
        (lambda path: path.write_text("# coding: zlib\n"), "coding line"),
    ],
)
def test_unreadable_source_file_is_incomplete(project, make, reason):
    make(project.write({"app.py": project.CLEAN}).root / "odd.py")
    [gap] = project.coverage()["gaps"]
    assert gap["subject"] == "odd.py"
    assert reason in gap["reason"]
    assert project.scan().exit_code == 3


def test_syntax_error_is_listed_but_is_no_gap(project):
    result = project.write({"app.py": "def broken(:\n"}).scan()
    assert result.exit_code == 0
    assert "app.py: syntax error on line 1" in result.stdout


def test_crashing_detector_is_incomplete(project):
    result = project.write({"app.py": project.CLEAN, "bad.data": "{"}).scan()
    assert result.exit_code == 3
    assert "The fragile detector failed: JSONDecodeError" in result.stdout
    assert "Traceback" not in result.output
    assert project.scan("--skip", "fragile").exit_code == 0


def test_crash_costs_only_its_own_results_and_blocking_wins(project):
    report = project.write({"app.py": project.FLAWED, "bad.data": "{"}).report()
    assert report["verdict"]["summary"] == "1 finding, 1 blocking; 1 gap in what was examined"
    assert report["verdict"]["exit_code"] == 1


@pytest.mark.parametrize("configuration", ["audit.toml", "pyproject.toml"])
@pytest.mark.parametrize(
    "files",
    [
        {},
        {"app.rb": "puts 1\n"},
        {"app.py": "pass\n", "bad.data": "{"},
        {"app.py": "pass\n", "pages/[id] é.py": "# coding: none\n"},
    ],
)
def test_the_waiver_that_a_report_offers_works_and_is_listed(project, files, configuration):
    project.write({**files, configuration: "[tool.audit]\n" if configuration == "pyproject.toml" else ""})
    offer = project.scan().stdout.split(f"add this to {configuration}:\n")[1].split("INCOMPLETE")[0]
    result = project.write({configuration: offer}).scan()
    assert result.exit_code == 0
    assert "(waived: why it is acceptable)" in " ".join(result.stdout.split())


def test_waiver_covers_only_its_subject(project):
    waiver = '[[waivers]]\ngap = "unread-file"\nsubject = "old/*"\nreason = "retired"\n'
    unreadable = "# coding: none\n"
    project.write({"audit.toml": waiver, "app.py": project.CLEAN, "old/a.py": unreadable, "b.py": unreadable})
    assert {gap["subject"]: gap["waiver"] for gap in project.coverage()["gaps"]} == {
        "b.py": None,
        "old/a.py": "retired",
    }
    assert project.scan().exit_code == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "nowhere: No such file or directory"),
        (["--only", "call"], '--only: unknown detector "call"; did you mean "calls"?'),
        (["--fail-on", "6"], "--fail-on"),
        (["--output", "app.py/report.json"], "give --output a writable file"),
        (["--output", "app.py"], "app.py: a report would replace this source file"),
        (["--artifacts", "app.py"], "give --artifacts a writable folder"),
        (["--domain", "."], "no plugin.py here"),
    ],
)
def test_wrong_call_is_refused(project, arguments, message):
    assert message in project.write({"app.py": project.CLEAN}).refusal(*arguments)


def test_scan_writes_nothing_into_the_project_and_keeps_artifacts_in_the_cache(project, cache_folder):
    project.write({"app.py": project.FLAWED}).scan()
    assert [path.name for path in project.root.rglob("*")] == ["app.py"]
    artifacts = sorted(path.name for path in cache_folder.glob("runs/*/*"))
    assert artifacts == ["manifest.json", "report.json", "sample-score.json"]


def test_report_to_a_file_comes_with_the_terminal_report(project, tmp_path):
    result = project.write({"app.py": project.FLAWED}).scan("--output", tmp_path / "out/scan.sarif")
    assert json.loads((tmp_path / "out/scan.sarif").read_text())["version"] == "2.1.0"
    assert "BLOCKED" in result.stdout


def test_rules_shows_severity_and_status_in_force(project):
    project.write({"audit.toml": '[sample.overrides.exec-call]\nstatus = "shadow"\n'})
    rules = {rule["id"]: rule for rule in json.loads(project.run("rules", "--format=json").stdout)}
    assert (rules["exec-call"]["severity"], rules["exec-call"]["status"]) == (5, "shadow")
    assert "5 critical exec-call CWE-94 Call of exec (shadow)" in " ".join(
        project.run("rules").stdout.split()
    )


def test_explain_shows_a_rule(project):
    assert "Fix  Parse the text as data." in project.run("explain", "eval-call").stdout


def test_explain_shows_a_finding_by_the_start_of_its_id(project):
    [finding] = project.write({"app.py": project.FLAWED}).findings("--no-cache")
    assert "return eval(formula)" in project.run("explain", finding["id"][:6]).stdout
    assert json.loads(project.run("explain", finding["id"], "--format=json").stdout) == finding


@pytest.mark.parametrize(("name", "message"), [("evalcall", '"eval-call"?'), ("0123abcd", "no finding")])
def test_explain_refuses_what_it_does_not_know(project, name, message):
    result = project.run("explain", name)
    assert result.exit_code == 2
    assert message in result.stderr


@pytest.mark.parametrize(("app", "name"), [(gate.app, "audit-gate"), (bench.app, "audit-bench")])
def test_version(app, name):
    assert CliRunner().invoke(app, ["--version"]).stdout.startswith(f"{name} 0.")


def test_piped_scan_imports_nothing_heavy_and_nothing_of_the_project(project):
    project.write({"app.py": project.CLEAN, "contract.py": "raise SystemExit('imported')\n"})
    script = Path(sys.executable).with_name("audit-gate")
    command = [sys.executable, "-X", "importtime", script, "scan", *project.scan_flags]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "contract.commands" in imported
    assert not imported & {"rich", "jsonschema", "yaml", "tree_sitter", "multiprocessing"}


@pytest.mark.parametrize("program", ["gate", "bench"])
def test_help_loads_no_heavy_library(program):
    code = f"import sys, {program}; {program}.app(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-P", "-c", code], capture_output=True, text=True, check=True)
    assert "Usage:" in printed.stdout
    assert not {"pydantic", "msgspec", "pluggy", "rich", "sqlite3"}.intersection(printed.stdout.split())
