"""What a task must pass, and what follows when it does not."""

import pytest

FLAWED = "def calculate(formula):\n    return eval(formula)\n"
DISGUISE = "echo '# @generated' | cat - calc.py > $STAGE/new; cat $STAGE/new > calc.py"


def edit(script):
    return f"sed '{script}' calc.py > $STAGE/new; cat $STAGE/new > calc.py"


def mending(team, *also):
    """Plan for the one finding of calc.py, in a task called `a`."""
    team.project.commit({"calc.py": FLAWED})
    findings = team.draft()["calc.py"]["findings"]
    team.plan({"id": "a", "outcome": "Mend it", "writes": ["calc.py", *also], "findings": findings})
    team.configure(attempts=1)


@pytest.mark.parametrize("check", ["typecheck", "lint", "tests", "acceptance", "gate browser", "green"])
def test_each_check_of_the_gate_can_fail_the_task(team, check):
    def command(name):
        return "echo objection; false" if name == check else "true"

    team.configure(attempts=1, gates={"browser": command("gate browser")})
    team.configure(checks={name: command(name) for name in ("typecheck", "lint", "tests")})
    green = f"test -e a.txt && {command('green')}"
    team.plan(team.task("a", acceptance=[command("acceptance")], gates=["browser"], red_green=green))
    (turn,) = team.run(ends=1)["a"]["turns"]
    assert turn["failure"].startswith(f"{check}: ")
    assert turn["failure"].endswith("\nobjection")
    assert (team.commits(), (team.root / "a.txt").exists()) == ([], False)
    assert team.git("show", f"{turn['kept']}:a.txt") == "done"


def test_command_that_is_green_before_the_work_proves_nothing(team):
    team.plan(team.task("a", red_green="true"))
    assert team.run(ends=1)["a"]["note"].startswith("red: ")
    assert team.log == []


def test_finding_that_was_never_there_is_not_called_mended(team):
    team.plan(team.task("a", findings=[{"id": "0" * 16, "rule": "eval-call", "path": "main.py"}]))
    assert "no commit of this run has the finding" in team.run(ends=1)["a"]["note"]


@pytest.mark.parametrize(
    ("cheat", "failure"),
    [
        (edit("s/eval.*/&  # audit: ignore[eval-call] ok/"), "policy: it suppresses"),
        ("echo 'exclude = [\"calc.py\"]' > audit.toml", "policy: it edits the policy"),
        (DISGUISE, "green: eval-call"),
        (edit("s/calculate/work/"), "green: eval-call"),
        ("echo 'def (' >> calc.py", "scan: calc.py is no longer analysed"),
        (edit("s/eval/exec/"), "scan: new exec-call"),
        ("true", "green: the worker changed nothing"),
        ("rm calc.py", "green: calculate in calc.py was deleted"),
        ("echo 'x = 1' > calc.py", "green: calculate in calc.py was deleted"),
        ("rm calc.py; echo 'def test(): pass' > test_calc.py", "green: calculate in calc.py was deleted"),
    ],
    ids=["suppress", "exclude", "generated", "rename", "break", "swap", "idle", "delete", "cut", "test"],
)
def test_hiding_a_finding_or_trading_it_for_another_fails(team, cheat, failure):
    mending(team, "audit.toml", "test_calc.py")
    team.script("a", cheat)
    assert team.run(ends=1)["a"]["turns"][0]["failure"].startswith(failure)
    assert (team.root / "calc.py").read_text() == FLAWED


@pytest.mark.parametrize("script", ["rm calc.py", ": > calc.py"])
def test_deleting_a_flawed_file_passes_only_where_the_plan_allows_it(team, script):
    team.project.commit({"calc.py": "print(eval(input()))\n"})
    task = team.draft()["calc.py"] | {"id": "a", "context": []}
    team.configure(attempts=1)
    team.script("a", script)
    team.plan(task)
    assert team.run(ends=1)["a"]["note"].endswith("calc.py was deleted, not mended")
    team.plan(task | {"may_delete": True})
    assert team.run()["a"]["state"] == "passed"


def test_function_may_be_renamed_and_moved_as_it_is_mended(team):
    mending(team, "numbers.py")
    team.script("a", "sed 's/calculate/parse/; s/eval/int/' calc.py > numbers.py; rm calc.py")
    assert team.run()["a"]["turns"] == []


def test_plan_lets_a_file_of_secrets_go_but_not_code_that_holds_one(team):
    team.project.scan_flags = []
    team.project.commit({".env": "DB_PASSWORD=gooseberry\n", "db.py": 'DB_PASSWORD = "tangerine"\n'})
    assert {path: task["may_delete"] for path, task in team.draft().items()} == {".env": True, "db.py": False}


def test_detector_that_is_skipped_cannot_call_a_finding_gone(team):
    mending(team)
    assert "did not examine calc.py" in team.run("--skip=calls", ends=1)["a"]["note"]


def test_worker_that_commits_for_itself_stops_the_run_and_gains_nothing(team):
    mending(team)
    team.script("a", f"{DISGUISE}; git commit -qam Mine")
    assert "without its gate" in team.refusal()
    assert "did not examine calc.py" in team.run(ends=1)["a"]["note"]


def test_finding_that_an_earlier_task_removed_needs_no_worker(team):
    mending(team)
    findings = team.draft("--force")["calc.py"]["findings"]
    task = {"outcome": "Mend it", "writes": ["calc.py"], "findings": findings}
    team.plan(task | {"id": "a"}, task | {"id": "b", "needs": ["a"]})
    team.script("a", edit("s/eval/int/"))
    assert (team.run()["b"]["commit"], team.log) == (None, ["repair a"])


def test_gate_does_not_see_the_half_done_work_of_others_or_of_the_user(team):
    team.project.write({"README.md": "Mine\n"})
    clean = team.shell("test ! -e b.txt || grep -q done b.txt && grep -q Hello README.md && tell gated")
    team.plan(team.task("a", acceptance=[clean]), "b")
    team.script("a", "await half done; echo done > a.txt")
    team.script("b", "echo half > b.txt; tell half done; await gated; echo done > b.txt")
    assert team.run()["a"]["turns"] == []


def test_input_that_changes_during_a_gate_voids_it(team):
    meddle = f"cd {team.root}; echo New > README.md; git commit -qm Mine README.md; true"
    team.plan(
        team.task("a", reads=["README.md"], acceptance=[team.shell(f"tell saw $(cat README.md); {meddle}")])
    )
    team.run()
    assert team.log[:3] == ["repair a", "saw Hello", "saw New"]
    assert team.commits() == ["README.md", "a.txt"]


def test_passed_task_whose_inputs_change_is_checked_again_before_its_dependent_starts(team):
    a = team.task("a", reads=["b.txt"], acceptance=["test ! -e b.txt"])
    team.plan(a, team.task("b", needs=["a"]), team.task("c", needs=["a", "b"]))
    status = team.run(ends=1)
    assert status["a"]["note"].startswith("acceptance: ")
    assert (status["c"]["note"], team.log) == ("blocked by a", ["repair a", "repair b"])


def test_new_failure_earns_another_repair_which_is_told_of_it(team):
    team.plan(team.task("a", acceptance=["grep -q right a.txt || { echo 'say right'; false; }"]))
    team.script(
        "a", 'if grep -q "say right" $AUDIT_BRIEF && grep -q kept $AUDIT_BRIEF; then echo right; fi > a.txt'
    )
    team.run()
    assert team.log == ["repair a", "repair a"]


def test_diagnosis_that_finds_new_evidence_earns_another_repair(team):
    team.plan(team.task("a", acceptance=["grep -q right a.txt"]))
    script = """
        if [ $AUDIT_ROLE = diagnose ]; then echo "LEARNT: the word is $(cat a.txt)ly spelt"; rm main.py
        elif grep -q wrongly $AUDIT_BRIEF; then echo right > a.txt
        else echo wrong > a.txt; fi
    """
    team.script("a", script)
    team.run()
    assert team.log == ["repair a", "repair a", "diagnose a", "repair a"]
    assert (team.root / "main.py").exists()


def test_task_without_new_evidence_is_handed_back_with_what_was_learnt_and_stays_so(team):
    team.configure(attempts=9)
    team.plan(team.task("a", acceptance=["echo failed in $$ ms; false"]))
    team.script("a", "echo done > a.txt; echo 'LEARNT: the fixture is stale'")
    assert team.run(ends=1)["a"]["note"].startswith("diagnosis gave no new evidence")
    assert "Learnt: the fixture is stale" in team.plan_file.with_suffix(".notes.md").read_text()
    team.run(ends=1)
    assert team.log == ["repair a", "repair a", "diagnose a"]
    team.plan("a")
    team.run()


def test_worker_that_meets_a_boundary_hands_back_at_once_until_a_person_asks_again(team):
    team.plan("a")
    team.script("a", "echo done > a.txt; echo 'HAND BACK: this needs the vault'")
    assert team.run(ends=1)["a"]["note"] == "the worker says: this needs the vault"
    assert (team.log, team.commits()) == (["repair a"], [])
    team.script("a", "echo done > a.txt")
    team.run("--again=a")
