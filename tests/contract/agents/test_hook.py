"""`audit-gate hook`, as Claude Code and Codex call it."""

import json
import shutil
from pathlib import Path

import pytest

CORPUS = Path(__file__).parents[3] / "domains/security/corpus"


def send(project, name, **fields):
    event = {"hook_event_name": name, "session_id": "one", "cwd": str(project.root), **fields}
    result = project.run("hook", stdin=json.dumps(event))
    assert result.exit_code == 0
    return json.loads(result.stdout or "{}")


def edit(project, path, text):
    project.write({path: text})
    return send(project, "PostToolUse", tool_name="Edit", tool_input={"file_path": str(project.root / path)})


@pytest.fixture
def session(project):
    project.commit({"app.py": project.CLEAN, "old.py": project.FLAWED})
    assert send(project, "SessionStart") == {}
    return project


def test_edit_in_one_file_is_answered_with_the_sink_in_another(shop):
    reply = edit(shop, "app.py", shop.UNGUARDED)
    assert reply["decision"] == "block"
    assert "tools.py:4 command-injection (critical, blocks" in reply["reason"]
    assert "app.py:8 > tools.py:4" in reply["reason"]
    assert len(reply["reason"]) < 1000


def test_route_that_loses_its_guard_is_told_of_at_once(shop):
    cell = next(path.parent for path in sorted(CORPUS.glob("missing-authentication/flask-*/vuln.py")))
    shop.commit({"app.py": (cell / "safe.py").read_bytes()})
    send(shop, "SessionStart")
    assert "missing-authentication" in str(edit(shop, "app.py", (cell / "vuln.py").read_bytes()))
    assert "missing-authentication" in str(send(shop, "Stop"))


def test_finding_is_told_once_and_again_if_it_comes_back(session):
    assert "old.py" not in edit(session, "new.py", session.FLAWED)["reason"]
    assert edit(session, "app.py", "print(2)") == {}
    assert edit(session, "new.py", session.CLEAN) == {}
    assert send(session, "Stop") == {}
    assert "new.py" in edit(session, "new.py", session.FLAWED)["reason"]


def test_finding_that_does_not_block_is_context_and_lets_the_agent_stop(session):
    reply = edit(session, "new.py", "def calculate(formula):\n    return eval(formula)")
    assert list(reply) == ["hookSpecificOutput"]
    assert "new.py:2" in reply["hookSpecificOutput"]["additionalContext"]
    assert list(send(session, "Stop")) == ["systemMessage"]


def test_stop_blocks_once_and_then_tells_the_user(session):
    session.write({"by_shell.py": session.FLAWED})
    assert send(session, "Stop")["decision"] == "block"
    again = send(session, "Stop", stop_hook_active=True)
    assert list(again) == ["systemMessage"]
    assert "by_shell.py" in again["systemMessage"]


def test_uncommitted_flaw_from_before_the_session_is_not_the_agents(project):
    project.commit({"app.py": project.CLEAN}).write({"users.py": project.FLAWED})
    send(project, "SessionStart")
    assert edit(project, "app.py", "print(2)") == {}
    assert send(project, "Stop") == {}
    assert send(project, "Stop", session_id="never started")["decision"] == "block"


@pytest.mark.parametrize(
    "evade",
    [
        lambda project: project.commit(),
        lambda project: send(project, "SessionStart", source="compact"),
        lambda project: project.run("baseline") and project.commit(),
        lambda project: project.commit({"audit.toml": 'exclude = ["new.py"]'}),
        lambda project: project.write({"audit.toml": "broken ["}),
        lambda project: project.write(
            {"new.py": project.FLAWED.replace("eval(formula)", "eval(formula)  # audit: ignore[eval] fine")}
        ),
    ],
)
def test_agent_cannot_excuse_its_own_flaw(session, evade):
    evade(session.write({"new.py": session.FLAWED}))
    (session.root / "elsewhere").mkdir()
    assert "new.py" in send(session, "Stop", cwd=str(session.root / "elsewhere"))["reason"]


def test_edit_in_another_work_tree_is_checked_and_one_outside_git_is_not(session):
    session.git("worktree", "add", ".trees/other")
    assert edit(session, "../notes/plan.py", session.FLAWED) == {}
    assert edit(session, ".trees/other/new.py", session.FLAWED)["decision"] == "block"


def test_incomplete_scan_is_told_and_does_not_block(project):
    project.write({"app.py": project.FLAWED})
    assert "Incomplete" in edit(project, "app.py", project.FLAWED)["hookSpecificOutput"]["additionalContext"]
    reply = send(project, "Stop")
    assert list(reply) == ["systemMessage"]
    assert "not in a git repository" in reply["systemMessage"]


def test_broken_configuration_in_the_base_is_told_and_does_not_block(project):
    project.commit({"app.py": project.CLEAN, "audit.toml": "fail_on = 9"})
    reply = send(project, "Stop")
    assert list(reply) == ["systemMessage"]
    assert "not checked" in reply["systemMessage"]


@pytest.mark.parametrize("lose", [lambda file: file.write_bytes(b"\xff{"), lambda file: file.unlink()])
def test_lost_session_falls_back_on_the_last_commit(session, cache_folder, lose):
    lose(next(cache_folder.glob("sessions/*/session.json")))
    assert edit(session, "new.py", session.FLAWED)["decision"] == "block"


@pytest.mark.parametrize(
    ("arguments", "stdin"), [((), ""), ((), "[]"), ((), "[" * 100_000), ((), "{}"), (["--nope"], "{}")]
)
def test_wrong_call_never_exits_with_the_code_that_blocks(project, arguments, stdin):
    result = project.run("hook", *arguments, stdin=stdin)
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("error:")


def test_many_findings_and_hostile_names_stay_short_and_inert(session):
    session.write({f"\x1b[2J\n{number}.py": session.FLAWED for number in range(40)})
    reason = send(session, "Stop")["reason"]
    assert "And 35 more findings" in reason
    assert "\x1b" not in reason
    assert len(reason) < 2000


def test_domain_hears_every_event_and_adds_a_step_to_init(session, tmp_path):
    domain = tmp_path / "listener"
    domain.mkdir()
    shutil.copy(session.scan_flags[0].removeprefix("--domain=") + "/plugin.py", domain)
    with (domain / "plugin.py").open("a") as plugin:
        plugin.write(LISTENER)
    session.scan_flags.append(f"--domain={domain}")
    assert send(session, "PostToolUse", tool_name="Bash") == {"systemMessage": "PostToolUse Bash 0"}
    assert send(session, "Stop") == {"systemMessage": "Stop  1"}
    session.write({"new.py": session.FLAWED})
    reply = send(session, "Stop", tool_name="crash")
    assert reply["decision"] == "block"
    assert "listener failed" in reply["systemMessage"]

    assert session.run("init", "codex", "listen").exit_code == 0
    [group] = json.loads((session.root / ".codex/hooks.json").read_text())["hooks"]["PostToolUse"]
    assert "matcher" not in group


LISTENER = """
from contract.hooks import hookimpl

@hookimpl
def observe(event, scans):
    assert event.tool_name != "crash"
    return [f"{event.name} {event.tool_name} {len(scans)}"]

@hookimpl
def setup_steps():
    from contract.setup.agents import CODEX, EVERY, call_hook_on
    from contract.setup.plan import Step

    return [Step("listen", "Hear all tools", lambda plan: call_hook_on(plan, CODEX, {"PostToolUse": EVERY}))]
"""


def test_amending_the_first_commit_hides_nothing(session):
    session.write({"new.py": session.FLAWED})
    session.git("add", "--all")
    session.git("commit", "--amend", "--message=again")
    reason = send(session, "Stop")["reason"]
    assert ("new.py" in reason, "old.py" in reason) == (True, False)


def test_flaw_in_a_commit_that_the_agent_rewords_is_not_its_own(project):
    project.commit({"app.py": project.CLEAN}).commit({"old.py": project.FLAWED})
    send(project, "SessionStart")
    project.git("commit", "--amend", "--message=again")
    assert send(project, "Stop") == {}


def test_flaw_on_the_branch_that_the_agent_goes_back_to_is_not_its_own(project):
    project.commit({"app.py": project.FLAWED}).commit({"app.py": project.CLEAN})
    send(project, "SessionStart")
    project.git("checkout", "--detach", "HEAD~")
    assert send(project, "Stop") == {}


def test_lost_starting_commit_is_told_of(session):
    shutil.rmtree(session.root / ".git")
    session.git("init")
    assert "commit at which the work began is gone" in send(session, "Stop")["systemMessage"]
