"""Markdown as a renderer reads it, annotations as GitHub's runner does, and GitLab's artifact."""

import json
import re
from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from contract.reports.inert import prose

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
HOSTILE_NAME = "a`b|c,d:%0A\n::error::[x](y)<img src=x>##[error].py"
HOSTILE_SOURCE = "def run(a):\n    eval('``` @all <b>x</b> [go](there) www.example.com #1' + a)\n"


def rendered(markdown):
    """Its tokens, with those inside each paragraph in its place."""
    return [inner for token in RENDERER.parse(markdown) for inner in token.children or [token]]


def texts(markdown, *kinds):
    return [token.content for token in rendered(markdown) if token.type in kinds]


def annotations(project, *arguments):
    lines = project.scan("--format=github", *arguments).stdout.split("\n")
    commands = [re.fullmatch(r"\s*::(\w+) ?(.*?)::(.*)", line) for line in lines]
    assert not any("##[" in line for line, command in zip(lines, commands, strict=True) if not command)
    return [
        {"level": level, "message": unquote(message)}
        | {key: unquote(value) for key, value in (pair.split("=", 1) for pair in properties.split(","))}
        for level, properties, message in (command.groups() for command in commands if command)
    ]


def gitlab(project):
    return json.loads(project.scan("--format=gitlab").stdout)


def test_markdown_has_the_verdict_the_source_the_trace_and_the_fix(project):
    result = project.write({"app.py": project.FLAWED, "b.py": "format_exc()"}).scan("--format=markdown")
    assert result.exit_code == 1
    assert result.stdout.startswith("## audit-gate: blocked\n\n**2 findings, 1 blocking**\n")
    assert texts(result.stdout, "fence") == ["3 | return eval(formula)\n"]
    assert "1. `app.py:2`: formula comes in\n2. `app.py:3`: and is used here" in result.stdout
    assert "**Fix:** " in result.stdout
    assert "<summary>1 lesser finding</summary>" in result.stdout


def test_hostile_names_and_source_stay_code_in_markdown(project):
    markdown = project.write({HOSTILE_NAME: HOSTILE_SOURCE}).scan("--format=markdown", "--all").stdout
    assert HOSTILE_NAME.replace("\n", "\\n") + ":2" in texts(markdown, "code_inline")
    assert texts(markdown, "fence") == [f"2 | {HOSTILE_SOURCE.splitlines()[1].strip()}\n"]
    assert not texts(markdown, "html_inline", "html_block", "link_open", "image")
    assert not re.search("@all|www|#1", " ".join(texts(markdown, "text")))


@given(st.lists(st.sampled_from([*"`*_[]()<>!&#@|~$:\\\"'.\n a1", "``", "http://a.b", "&lt;"])).map("".join))
def test_any_text_renders_as_itself(text):
    tokens = rendered(f"Note: {prose(text)}")
    assert {token.type for token in tokens} <= {"paragraph_open", "text", "code_inline", "paragraph_close"}
    shown = "".join(token.content for token in tokens)
    assert re.sub(r"[\s`]", "", shown) == re.sub(r"[\s`]", "", f"Note:{text}")
    assert not re.search(r"[@#$]|://", "".join(token.content for token in tokens if token.type == "text"))


def test_markdown_fits_in_a_comment_and_says_what_it_left_out(project):
    project.write({f"{'long/' * 150}{number}.py": project.FLAWED for number in range(60)})
    project.write({f"{'deep/' * 150}{number}.py": "# coding: none" for number in range(60)})
    markdown = project.scan("--format=markdown").stdout
    assert len(markdown) < 65_536
    assert "60 findings, 60 blocking" in markdown
    assert "and 45 more" in markdown
    assert re.search(r"No room for \d more lines", markdown)
    assert len(texts(project.scan("--format=markdown", "--all").stdout, "fence")) == 60


def test_annotations_point_at_the_place_and_only_what_blocks_is_an_error(project):
    project.write({"app.py": project.FLAWED, "b.py": "def run(a):\n    eval(\n        a)"})
    account, blocking, other = annotations(project)
    assert account["message"].startswith("2 findings, 1 blocking\nExamined: 2 python files")
    assert [blocking[key] for key in ("level", "file", "line", "col")] == ["error", "app.py", "3", "12"]
    assert "1. app.py:2: formula comes in" in blocking["message"]
    assert (other["level"], other["endLine"], other.get("col")) == ("warning", "3", None)


def test_hostile_names_make_no_commands(project):
    _, annotation = annotations(project.write({HOSTILE_NAME: HOSTILE_SOURCE}))
    assert annotation["file"] == HOSTILE_NAME.replace("\n", "\\n")


def test_gitlab_gets_the_place_the_severity_and_the_identifiers(project):
    [finding] = project.write({"app.py": project.FLAWED}).findings()
    report = gitlab(project)
    [vulnerability] = report["vulnerabilities"]
    assert (vulnerability["id"], vulnerability["severity"]) == (finding["id"], "Critical")
    assert vulnerability["location"] == {
        "file": "app.py",
        "start_line": 3,
        "end_line": 3,
        "method": "calculate",
    }
    assert [each["value"] for each in vulnerability["identifiers"]] == ["eval-call", "94"]
    assert "formula comes in" in vulnerability["description"]
    assert report["scan"]["status"] == "success"
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", report["scan"]["start_time"])


def test_an_incomplete_scan_says_so_in_each_form(project):
    assert "- **Gap:** No source code was found." in project.scan("--format=markdown").stdout
    assert [each["level"] for each in annotations(project)] == ["notice", "error"]
    scan = gitlab(project)["scan"]
    assert (scan["status"], scan["messages"][0]["level"]) == ("failure", "warn")


def test_paths_start_at_the_top_of_the_repository(project, monkeypatch):
    project.commit({"api/audit.toml": "version = 1", "api/app.py": project.FLAWED})
    monkeypatch.chdir("api")
    assert annotations(project)[1]["file"] == "api/app.py"
    assert gitlab(project)["vulnerabilities"][0]["location"]["file"] == "api/app.py"
    assert '"uri": "api/app.py"' in project.scan("--format=sarif").stdout


@pytest.mark.parametrize("form", ["sarif", "markdown", "github", "gitlab"])
def test_each_form_names_the_blind_spots_and_what_a_change_adds_and_no_secret(project, form):
    project.scan_flags = []
    project.commit({"old.py": "import hashlib\nDB_PASSWORD = 'gooseberry'"})
    excused = "API_PASSWORD = 'plum-jam'  # audit: ignore[hardcoded-password] ours"
    project.write({"new.py": f"SECRET_KEY = 'tangerine'\n{excused}"})
    shown = project.scan("--since=HEAD", f"--format={form}", "--all").stdout
    for words in ("Blind spots", "2 new findings", "1 earlier finding not shown", "Newly excused"):
        assert words in shown
    assert not re.search("old.py|tangerine|plum-jam", shown)


def test_one_run_writes_several_forms(project, tmp_path):
    project.write({"app.py": project.FLAWED})
    result = project.scan("-o", tmp_path / "gl-sast-report.json", f"--also=markdown={tmp_path / 'summary'}")
    assert "BLOCKED" in result.stdout
    assert len(json.loads((tmp_path / "gl-sast-report.json").read_text())["vulnerabilities"]) == 1
    assert (tmp_path / "summary").read_text() == project.scan("--format=markdown").stdout
    assert "is not FORMAT=FILE" in project.refusal("--also=summary.md")
    assert "markdown" in project.refusal("--also=markdwn=summary.md")
