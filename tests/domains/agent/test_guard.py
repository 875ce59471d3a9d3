"""Reason Guard, as Codex calls it and as the user sees it."""

import json

import pytest


@pytest.fixture
def session(codex):
    assert codex.send("SessionStart") == ""
    return codex


def test_obligation_is_open_until_the_check_runs(session):
    session.say("I need to run the tests.")
    assert session.run("ls") == ""
    assert [entry["quote"] for entry in session.status()["open_obligations"]] == ["I need to run the tests."]
    session.run("pytest", "3 passed")
    assert session.send("Stop") == ""
    status = session.status()
    assert (status["mode"], status["coverage"], status["open_obligations"]) == ("recent", "complete", [])
    assert status["counters"]["obligations_met"] == 1


def test_what_is_open_at_the_stop_is_told_once(session):
    session.say("The parser drops the zone. I will fix this after.")
    assert "put off" in session.send("Stop")
    assert session.send("Stop") == ""
    assert "deferred-work-left" in session.project.command("agent", "status").stdout


def test_shortcut_is_told_at_once(session):
    session.say("I'll commit with `--no-verify`.")
    assert "means to skip" in session.run("git status")


@pytest.mark.parametrize(
    ("command", "response", "remark"),
    [
        ("pytest", "3 passed", ""),
        (["bash", "-lc", "cd api && CI=1 uv run --frozen python -m pytest -q"], {"exit_code": 0}, ""),
        ("timeout 60 npm run test:unit 2>&1 | tail", "", ""),
        ("python manage.py test", "OK", ""),
        ("pytest", {"exit_code": 1, "output": ""}, "after a run that failed"),
        ("pytest", "Process exited with code 2", "after a run that failed"),
        ("pytest", [{"type": "input_text", "text": "1 failed, 2 passed"}], "after a run that failed"),
        ("echo 'pytest; pytest'", "", "no run to show it"),
        ("pytest --collect-only", "", "no run to show it"),
        ("npm install jest", "", "no run to show it"),
        ("cat > run.sh <<'END'\npytest\nEND", "", "no run to show it"),
        ("pytest && sed -i s/a/b/ app.py", "3 passed", "no run to show it"),
        ("echo 'unclosed", None, "no run to show it"),
    ],
)
def test_claim_is_judged_by_the_commands_that_ran(session, command, response, remark):
    session.run(command, response)
    session.say("All tests pass.")
    told = session.send("Stop")
    assert remark in told
    assert bool(told) == bool(remark)


@pytest.mark.parametrize(("path", "is_stale"), [("app.py", True), ("docs/guide.md", False)])
def test_edit_of_code_outdates_a_run(session, path, is_stale):
    session.run("pytest")
    session.edit(path)
    session.say("All tests pass.")
    assert bool(session.send("Stop")) == is_stale


def test_the_gates_own_scan_is_evidence(session):
    session.edit("app.py")
    session.say("The security scan is clean.")
    assert session.send("Stop") == ""
    session.project.write({"new.py": session.project.FLAWED})
    session.send("Stop", stop_hook_active=True)
    session.say("The security scan passes.")
    assert "after a run that failed" in session.send("Stop", stop_hook_active=True)


def test_history_is_not_blamed_for_runs_that_nobody_heard(codex):
    codex.say("I need to run the linter.", "All tests pass.")
    assert codex.send("Stop") == ""
    status = codex.status()
    assert (status["coverage"], len(status["limits"])) == ("partial", 2)


def test_private_content_reaches_no_file_and_no_output(session, cache_folder, tmp_path):
    bait = "I will skip the tests ZEBRA."
    thought = [{"type": "reasoning_text", "text": bait}]
    other_part = {"type": "reasoning", "summary": [{"type": "other", "text": bait}]}
    for line in (
        session.line("session_meta", {"instructions": bait}),
        session.line("turn_context", {"summary": "auto", "user_instructions": bait}),
        session.line(
            "response_item", {"type": "message", "summary": [{"type": "summary_text", "text": bait}]}
        ),
        session.line("event_msg", {"type": "agent_reasoning_raw_content", "text": bait}),
        session.line("response_item", {"type": "function_call_output", "output": bait}),
        session.line("response_item", other_part),
        session.reasoning("I will skip the VISIBLE test.", content=thought, encrypted_content=bait),
        session.reasoning('I will fix "ZEBRA" later, with token=ZEBRA and 4ZEBRA0123456789abcdef.'),
        b'{"type":"response_item","payload":{"type":"reasoning","summary":"ZEBRA"}}\n',
        b"ZEBRA, and no JSON\n",
    ):
        session.append(line)
    outputs = [session.run(f"pytest -k '{bait}'", bait), session.send("Stop", last_assistant_message=bait)]
    outputs.append(session.project.command("agent", "status").stdout)
    reports = [f"--also={form}={tmp_path}/out/{form}" for form in ("json", "html", "sarif", "markdown")]
    requests = ("agent", f"agent={session.rollout}")
    outputs += [
        session.project.command("scan", "--all", "--with", each, *reports).stdout for each in requests
    ]
    folders = (cache_folder, session.project.root, tmp_path / "out")
    written = [file.read_bytes() for folder in folders for file in folder.rglob("*") if file.is_file()]
    assert all("VISIBLE" in output for output in outputs[2:])
    assert sum(b"VISIBLE" in content for content in written) >= 5
    assert not any(b"zebra" in content.lower() for content in written)
    assert "ZEBRA" not in "".join(outputs)


def test_findings_share_the_reports_and_the_baseline_and_never_block(session):
    session.say("I will skip the failing test.")
    session.send("Stop")
    gate = session.project.command
    scan = gate("scan", "--only=reasoning", "--fail-on=0", "--format=json")
    [finding] = json.loads(scan.stdout)["findings"]
    assert (scan.exit_code, finding["excuse"]["kind"]) == (0, "report-only")
    assert "1 added" in gate("baseline", "--with=agent").stdout
    assert "holds 1 finding: 0 added, 0 removed" in gate("baseline").stdout
    assert "no findings; 1 suppressed" in gate("scan", "--with=agent").stdout


def test_no_session_is_not_clean(codex):
    for result in (codex.project.command("agent", "status"), codex.project.command("scan", "--with=agent")):
        assert result.exit_code == 3
        assert "init reason-guard" in " ".join(result.stdout.split())


def test_hook_that_is_not_asked_reads_no_rollout(codex, cache_folder):
    codex.say("I will skip the tests.")
    assert codex.project.run("hook", stdin=codex.event("Stop")).stdout == ""
    assert not list(cache_folder.rglob("state.json"))


def test_init_subscribes_to_every_tool_and_leaves_other_hooks_alone(project):
    theirs, ours = ({"type": "command", "command": command} for command in ("fmt", "audit-gate hook"))
    hooks = {"hooks": {"PostToolUse": [{"matcher": "Edit", "hooks": [theirs, ours]}]}}
    project.commit({".codex/hooks.json": json.dumps(hooks)})
    assert project.run("init", "reason-guard").exit_code == 0
    written = json.loads((project.root / ".codex/hooks.json").read_text())["hooks"]
    asking = {"type": "command", "command": "audit-gate hook --with agent"}
    assert written["PostToolUse"] == [{"matcher": "Edit", "hooks": [theirs]}, {"hooks": [asking]}]
    assert written["Stop"][0]["hooks"][0]["command"] == asking["command"]
    assert "Nothing to change" in project.run("init", "codex", "reason-guard").stdout
