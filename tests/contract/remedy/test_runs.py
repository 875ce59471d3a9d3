"""Runs from start to end, on a real repository with workers that really edit it."""

import os
import pty
import shlex
import signal
import subprocess
import tomllib

import pytest

HANG = "echo half >> b.txt; trap '' TERM; sleep 600 & echo $! > $STAGE/child; tell hanging; wait"


def test_good_straying_cheating_and_hanging_workers_with_a_pull_request(team, host):
    flawed = "import os\nfrom flask import Flask, request\n\napp = Flask(__name__)\n\n@app.get('/{}')\ndef ping():\n    os.system('ping ' + request.args['host'])\n    return 'ok'\n"  # noqa: E501
    team.project.scan_flags = ["--skip=headers"]
    team.project.commit({f"{name}.py": flawed.format(name) for name in ("good", "stray", "cheat", "hang")})
    team.git("push", "origin", "HEAD:main")
    team.git("branch", "--force", "main")
    team.project.write({"README.md": "Staged\n"}).git("add", "README.md")
    team.project.write({"README.md": "Unstaged\n", "my notes.txt": "Untracked\n"})
    ids = {path.removesuffix(".py"): task["id"] for path, task in team.draft().items()}
    edit = 'sed "{1}" {0}.py > $STAGE/{0}; cat $STAGE/{0} > {0}.py'.format
    mend = "s/request.args..host../str(int(&))/"
    team.script(ids["good"], edit("good", mend))
    team.script(ids["stray"], f"{edit('stray', mend)}; echo '# stray' >> main.py")
    team.script(ids["cheat"], edit("cheat", "s/os.system.*/&  # audit: ignore[command-injection] fine/"))
    team.script(ids["hang"], "echo '# half' >> hang.py; sleep 600 & echo $! > $STAGE/child; wait")
    team.configure(timeout=3, attempts=1)

    status = team.run("--pr", ends=1)

    assert status[ids["good"]]["state"] == "passed"
    assert status[ids["stray"]]["note"] == "scope: it edited main.py, outside its scope"
    assert "it suppresses command-injection in cheat.py" in status[ids["cheat"]]["note"]
    assert status[ids["hang"]]["note"] == "the worker timed out after 3 s"
    assert not team.is_alive("child")
    assert (team.commits(), status["strays"]) == (["good.py"], ["main.py"])
    assert team.git("rev-parse", "HEAD") == team.git("ls-remote", "origin", "work").split()[0]
    assert [pull["url"] for pull in host()] == [status["pull_request"]]
    left = ["MM README.md", " M main.py", "?? .audit/", '?? "my notes.txt"']
    assert team.git("status", "--short").split("\n") == left
    assert (team.git("show", ":README.md"), (team.root / "README.md").read_text()) == ("Staged", "Unstaged\n")


def test_dependent_starts_while_an_unrelated_task_is_still_at_work(team):
    team.plan("short", "long", team.task("next", needs=["short"]))
    team.script("long", "await repair next; echo done > long.txt")
    team.run()
    assert team.commits()[0] == "short.txt"


def test_uncommitted_work_that_a_worker_undoes_is_named_with_the_way_to_get_it_back(team):
    team.plan("a")
    team.project.write({"README.md": "Mine\n", "my notes.txt": "Mine too\n", "spared.txt": "Safe\n"})
    team.script("a", 'git restore README.md; rm -f "my notes.txt"; echo done > a.txt')
    assert list(team.run()["undone"]) == ["README.md", "my notes.txt"]
    for line in team.fix("status").stdout.splitlines()[-2:]:
        team.git(*shlex.split(line)[1:])
    assert [(team.root / name).read_text() for name in ("README.md", "my notes.txt")] == [
        "Mine\n",
        "Mine too\n",
    ]


def test_run_that_stops_as_a_worker_has_deleted_the_plan_says_how_to_get_it_back(team):
    team.plan("a")
    team.script("a", "git clean -fdq; echo done > a.txt")
    assert "-- .audit/plans/fix.toml" in team.refusal()


def test_status_says_how_to_redo_a_task_whose_fix_was_reverted(team):
    team.plan("a")
    team.run()
    team.git("revert", "--no-edit", "HEAD")
    team.run(ends=1)
    assert "--again TASK" in team.fix("status").stdout
    assert team.run("--again=a")["a"]["state"] == "passed"


def test_status_shows_what_a_failed_worker_last_printed(team):
    team.plan("a")
    team.script("a", "echo starting; echo 'not logged in' >&2; exit 1")
    team.run(ends=1)
    assert "not logged in" in team.fix("status").stdout


def test_failure_blocks_only_its_dependents(team):
    team.plan("a", team.task("b", needs=["a"]), "c", team.task("d", needs=["c"]))
    team.script("a", "exit 1")
    status = team.run(ends=1)
    assert (status["b"]["note"], status["acceptance"]) == ("blocked by a", "waiting")
    assert team.commits() == ["c.txt", "d.txt"]
    team.script("a", "echo done > a.txt")
    team.run()


def test_workers_write_on_the_current_branch_with_no_worktree_or_branch_of_their_own(team):
    team.plan(team.task("a", ticket="SHOP-7"))
    team.script("a", "echo $(pwd -P) $(git branch --show-current) $(git worktree list | wc -l) > a.txt")
    team.run()
    assert team.git("show", "work:a.txt") == f"{team.root} work 1"
    assert team.git("branch", "--format=%(refname:short)").split() == ["main", "work"]
    assert team.git("log", "-1", "--format=%B") == "Write a\n\nFix-task: a\nRefs: SHOP-7"
    team.git("switch", "main")
    assert "being run on work" in team.refusal()


def test_stray_edit_fails_all_then_at_work_and_the_innocent_pass_singly(team):
    team.plan("a", "b")
    team.script("a", "tell a is in; await repair b; echo done > a.txt; echo more >> README.md")
    team.script("b", "[ $(grep -c 'repair b' $STAGE/log) = 2 ] || sleep 600; echo done > b.txt")
    status = team.run(ends=1)
    assert (status["a"]["state"], team.commits()) == ("handed-back", ["b.txt"])
    assert team.log[3:] == ["repair a", "a is in", "repair b"]


def test_uncommitted_work_in_a_scope_holds_the_task_until_it_is_committed(team):
    team.plan(team.task("a", writes=["a.txt", "README.md"]))
    team.project.write({"README.md": "Mine\n"})
    assert "README.md; commit or stash" in team.run(ends=1)["a"]["note"]
    assert (team.log, (team.root / "README.md").read_text()) == ([], "Mine\n")
    team.git("commit", "--message=Mine", "README.md")
    team.run()


def test_work_that_a_stray_worker_destroys_can_be_had_back(team):
    team.plan("a")
    team.project.write({"README.md": "Mine\n"})
    team.script("a", "git checkout README.md; echo done > a.txt")
    assert team.run()["strays"] == ["README.md"]
    assert team.git("show", "refs/audit-fix/kept@{1}:README.md") == "Mine"


@pytest.mark.parametrize("ending", [0, 1])
def test_ignored_file_of_the_user_is_neither_committed_nor_removed_when_a_worker_unhides_it(team, ending):
    team.project.commit({"web/.gitignore": "local/\n"}).write({"web/local/mine.txt": "Mine"})
    team.plan(team.task("a", writes=["a.txt", "web"]))
    team.script("a", f"rm web/.gitignore; echo done > a.txt; exit {ending}")
    team.run(ends=ending)
    assert (team.root / "web/local/mine.txt").read_text() == "Mine"
    assert team.git("ls-files", "web/local") == ""


def test_project_in_a_subfolder_with_odd_names_deletions_and_a_borrowed_folder(team, monkeypatch):
    files = {"audit.toml": "", "app.py": "", "my dir/[old] ü.txt": "x", ".gitignore": "tools/\n"}
    team.project.commit({f"web/{name}": text for name, text in files.items()}).write({"web/tools/ok": ""})
    monkeypatch.chdir(team.root / "web")
    team.plan_file = team.root / "web/.audit/plans/fix.toml"
    team.configure(borrow=["tools"], checks={"tests": "test -e tools/ok"})
    team.plan(team.task("a", writes=["my dir"], red_green="test -x 'my dir/:new'"))
    team.script("a", "cd 'my dir'; mv *.txt :new; if grep -q kept $AUDIT_BRIEF; then chmod +x :new; fi")
    assert len(team.run()["a"]["turns"]) == 1
    assert team.git("ls-tree", "-r", "--name-only", "HEAD", "web/my dir") == "web/my dir/:new"
    assert team.git("status", "--short") == "?? web/.audit/"
    team.review()
    assert "b/my dir/:new" in (team.stage / "primary.diff").read_text()


def test_checkpoint_sees_reconciled_records_and_blocks_only_the_work_behind_it(team):
    look = f"tell $(grep -c '^status = .passed' {team.plan_file}) $(ls a.txt); false"
    team.configure(checkpoints={"imports": team.shell(look)})
    tasks = team.task("a", checkpoints=["layers"]), team.task("b", needs=["a"]), "c"
    team.script("c", "await 1 a.txt; echo done > c.txt")
    team.plan(*tasks, checkpoints=[{"id": "layers", "run": "imports"}])
    assert team.run(ends=1)["b"]["note"] == "blocked by layers"
    assert team.commits() == ["a.txt", "c.txt"]


def test_drift_after_a_checkpoint_fails_final_acceptance(team):
    team.configure(checkpoints={"imports": "test ! -e b.txt"})
    tasks = team.task("a", checkpoints=["layers"]), team.task("b", needs=["a"])
    team.plan(*tasks, checkpoints=[{"id": "layers", "run": "imports"}])
    status = team.run(ends=1)
    assert (status["b"]["state"], status["acceptance"]) == ("passed", "failed")
    assert status["acceptance_note"].startswith("checkpoint layers: ")


def test_final_acceptance_needs_an_empty_migration_ledger(team):
    team.plan("a", migrations=[{"what": "old column", "closed_by": "a"}, {"what": "shim"}])
    team.plan_file.write_text(f"# Ours\n{team.plan_file.read_text()}")
    assert team.run(ends=1)["acceptance_note"] == 'migration ledger: "shim" is still open'
    assert team.plan_file.read_text().startswith("# Ours\n")
    assert tomllib.loads(team.plan_file.read_text())["migrations"] == [{"what": "shim"}]
    team.plan("a")
    team.run()


def test_tasks_that_pass_alone_but_not_together_fail_final_acceptance(team):
    team.plan(team.task("a", acceptance=["test ! -e b.txt"]), team.task("b", needs=["a"]))
    assert team.run(ends=1)["acceptance_note"].startswith("acceptance: ")


def with_a_broken_checkout(team, *tasks):
    team.configure(attempts=1, verifications={"browser": "false"})
    team.plan(*tasks, features=[{"behaviour": "checkout", "run": "browser"}])
    return team.run(ends=1)


def test_verification_blocks_final_acceptance_and_not_the_release_of_tasks(team):
    last = team.task("b", needs=["a"], behaviours=["checkout"], consumed=True)
    status = with_a_broken_checkout(team, team.task("a", behaviours=["checkout"]), last)
    assert team.commits() == ["a.txt", "b.txt"]
    assert (status["verifications"]["checkout"]["state"], status["acceptance"]) == ("failed", "failed")


def test_verification_joins_the_gate_of_a_task_whose_behaviour_a_dependent_consumes(team):
    first = team.task("a", behaviours=["checkout"], consumed=True)
    status = with_a_broken_checkout(team, first, team.task("b", needs=["a"]))
    assert status["a"]["turns"][0]["failure"].startswith("verification checkout: ")
    assert team.commits() == []


def test_behaviour_outside_the_feature_map_has_no_result_until_it_is_mapped(team):
    team.configure(verifications={"browser": "true"})
    team.plan(team.task("a", behaviours=["refund"]))
    assert team.run(ends=3)["verifications"]["refund"]["state"] == "uncovered"
    team.plan(team.task("a", behaviours=["refund"]), features=[{"behaviour": "refund", "run": "browser"}])
    assert team.run()["verifications"]["refund"]["state"] == "passed"
    assert team.log == ["repair a"]


def test_gate_reconciliation_acceptance_and_review_are_separate_states(team):
    def stages(status):
        return status["a"]["state"], status["acceptance"], status["review"]

    team.plan("a")
    assert (*stages(team.status()), team.status()["a"]["reconciled"]) == (
        "eligible",
        "waiting",
        "waiting",
        False,
    )
    assert (*stages(team.run()), team.status()["a"]["reconciled"]) == ("passed", "passed", "waiting", True)
    team.review()
    assert stages(team.status()) == ("passed", "passed", "clean")
    team.plan("a", migrations=[{"what": "shim"}])
    assert team.status()["acceptance"] == "stale"


def start_and_hang(team):
    team.plan("a", team.task("b", needs=["a"]))
    team.script("b", HANG)
    run = team.spawn("fix", "run", "--yes", *team.project.scan_flags, stdout=subprocess.DEVNULL)
    team.wait_for("hanging")
    team.script("b", "test ! -e b.txt && echo done > b.txt")
    return run


@pytest.mark.parametrize(("number", "code"), [(signal.SIGINT, 3), (signal.SIGKILL, -signal.SIGKILL)])
def test_stopped_run_resumes_with_no_worker_left_and_no_passed_task_redone(team, number, code):
    with start_and_hang(team) as run:
        status = team.status()
        run.send_signal(number)
    assert (status["is_running"], status["b"]["state"], status["b"]["holds"]) == (True, "running", ["b.txt"])
    assert run.returncode == code
    team.run()
    assert not team.is_alive("child")
    assert team.log == ["repair a", "repair b", "hanging", "repair b"]
    assert team.commits() == ["a.txt", "b.txt"]


def test_edit_made_after_a_kill_is_not_taken_for_the_workers(team):
    with start_and_hang(team) as run:
        run.kill()
    while team.status()["is_running"]:
        subprocess.run(["sleep", "0.1"], check=True)
    assert team.status()["b"]["state"] == "interrupted"
    (team.root / "b.txt").write_text("mine")
    assert "commit or stash" in team.run(ends=1)["b"]["note"]
    assert (team.root / "b.txt").read_text() == "mine"


def test_run_that_dies_just_after_a_commit_does_not_redo_the_task(team):
    team.plan("a")
    team.script("a", "echo done > a.txt; touch .git/index.lock")
    assert "index.lock" in team.fix("run", "--yes").stderr
    (team.root / ".git/index.lock").unlink()
    team.run()
    assert (team.log, team.commits(), team.git("status", "--short")) == (
        ["repair a"],
        ["a.txt"],
        "?? .audit/",
    )


def test_status_follows_a_run_in_a_terminal_to_its_end(team, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    team.plan("a")
    team.script("a", "await go; echo done > a.txt")
    screen, terminal = pty.openpty()
    with team.spawn("fix", "run", "--yes", *team.project.scan_flags, stdout=subprocess.DEVNULL):
        team.wait_for("repair a")
        with team.spawn("fix", "status", stdout=terminal):
            seen = b""
            while b"worker at work" not in seen:
                seen += os.read(screen, 4096)
            team.tell("go")
            while b"run audit-gate review" not in seen:
                seen += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"(holds a.txt)" in seen
