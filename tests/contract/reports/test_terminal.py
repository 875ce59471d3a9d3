import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract.reports import progress
from contract.reports.page import Page


def test_finding_shows_excerpt_path_and_fix(project):
    [finding] = project.write({"app.py": project.FLAWED}).findings()
    expected = f"""\
CRITICAL  Call of eval  eval-call, CWE-94  BLOCKS

  app.py:3:12 in calculate
  calculate calls eval(formula)

    3 | return eval(formula)
      |        ^^^^^^^^^^^^^

    1. formula comes in
       app.py:2  def calculate(formula):
    2. and is used here
       app.py:3

  reachable, confidence 90%, id {finding["id"]}

  Why  Its argument runs as code.
  Fix  Parse the text as data.
"""
    assert expected in project.scan().stdout


def test_worst_comes_first_and_minor_findings_are_folded(project):
    project.write({"a.py": "format_exc()\nformat_exc()\nMarkup(a)", "z.py": project.FLAWED})
    text = project.scan().stdout
    marks = ["CRITICAL", "HIGH", "2 lesser findings", "Examined", "Score", "BLOCKED"]
    assert sorted(marks, key=text.index) == marks
    assert "Log it instead" not in text
    assert "Log it instead" in project.scan("--all").stdout
    assert "Log it instead" in project.scan("--fail-on=2").stdout


def test_many_findings_of_a_rule_share_one_fix_and_each_is_named(project):
    text = project.write({"a.py": "Markup(a)\n" * 8}).scan().stdout
    assert text.count("Let the template escape it") == 1
    assert all(f"a.py:{line}" in text for line in range(1, 9))


def test_hostile_names_and_source_stay_text(project):
    project.write({"::error::\x1b[2J\n[red].py": "eval(a)  # \x1b]0;title\x07 \x9b2J \u202e [bold]x[/]"})
    text = project.scan().stdout
    assert text.replace("\n", "").isprintable()
    assert r"\x1b[2J\n[red].py:1" in text
    assert r"\x1b]0;title\x07 \x9b2J \u202e [bold]x[/]" in text
    assert not any(line.lstrip().startswith("::") for line in text.split("\n"))


@given(st.text())
def test_no_text_can_act_on_a_terminal(text):
    page = Page()
    page.line(text)
    page.paragraph("  ", text)
    assert str(page).replace("\n", "").isprintable()


def test_long_line_is_cut_round_the_place(project):
    text = project.write({"a.py": f"x = '{'a' * 5000}'; eval(b); y = '{'c' * 5000}'"}).scan().stdout
    code, marks = (line for line in text.split("\n") if " | " in line)
    assert len(code) <= 100
    assert code.index("eval(b)") == marks.index("^^^^^^^")


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_terminal_gets_colour_unless_it_is_declined(project, variables, coloured):
    project.write({"app.py": project.FLAWED})
    screen, terminal = pty.openpty()
    command = [Path(sys.executable).with_name("audit-gate"), "scan", *project.scan_flags]
    with subprocess.Popen(command, stdout=terminal, env=os.environ | {"TERM": "xterm"} | variables):
        os.close(terminal)
        shown = read_all(screen)
    assert b"BLOCKED" in shown
    assert (b"\x1b[" in shown) == coloured


def test_long_scan_shows_progress_on_a_terminal(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0)
    monkeypatch.setenv("TERM", "xterm")
    screen, terminal = pty.openpty()
    with os.fdopen(terminal, "w") as stream, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", stream)
        with progress.show_progress() as show:
            show("Reading calls", 3, 8)
    shown = read_all(screen)
    assert b"Reading calls" in shown
    assert b"3/8" in shown


def read_all(screen):
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as stream, suppress(OSError):
        while data := stream.read(4096):
            shown += data
    return shown
