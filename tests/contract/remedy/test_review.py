"""Review passes, with scripted reviewers."""

import pytest

SINCE = "--since=main"
BUG = {"axis": "correctness", "claim": "Off by one", "path": "main.py", "line": 1, "quote": "total  = 1"}


@pytest.fixture
def change(team):
    team.project.write({"main.py": "total = 1\n"})
    return team


def rounds(report):
    return [(each["step"], each["state"]) for each in report["rounds"]]


def raise_and_repair(team, finding=BUG, files=None, **keys):
    team.answer("primary", finding)
    (raised,) = team.review(SINCE, ends=1)["findings"]
    team.answer("primary")
    team.answer("focused", resolved=[raised["id"]], **keys)
    team.project.write({"main.py": "total = 0\n"} | (files or {}))


def test_review_of_a_run_comes_only_after_its_final_acceptance(team):
    team.plan("a", migrations=[{"what": "shim"}])
    team.run(ends=1)
    assert "follows final acceptance" in team.review(ends=2)
    team.plan("a")
    team.run()
    assert team.log == ["repair a"]
    assert team.review()["verdict"] == "clean"


def test_one_pass_is_held_by_default_over_the_frozen_change_and_leaves_the_project_alone(change):
    before = change.git("status", "--short")
    change.script("primary", "tell $(cat tree/main.py)")
    change.review(SINCE)
    assert rounds(change.review(SINCE)) == [("full", "complete")]
    assert sorted(change.log) == ["challenger", "primary", "total = 1"]
    assert change.git("status", "--short") == before


def test_primary_covers_five_axes_while_an_independent_challenger_takes_the_riskiest_area(change):
    change.project.write({"Dockerfile": "FROM scratch\n", "big.py": "x = 1\n" * 50})
    change.script("primary", "await challenger")
    change.answer("primary", BUG | {"blocking": False}, BUG | {"line": 7, "quote": "launch()"})
    change.answer("challenger", BUG | {"claim": "Starts at one"})
    upheld, invented = change.review(SINCE, ends=1)["findings"]
    assert change.brief("primary")["cover"] == ["correctness", "security", "architecture", "tests", "scope"]
    assert change.brief("challenger") == {
        "role": "challenger",
        "cover": ["deployment"],
        "area": ["Dockerfile"],
    }
    assert (upheld["raised_by"], upheld["blocking"]) == (["primary", "challenger (deployment)"], True)
    assert "quotes code" in invented["rejected"]


@pytest.mark.parametrize("path", ["/tmp/audit-review-x1/tree/rows.py", "b/rows.py", "rows.py:2", None])
def test_claim_on_unchanged_code_blocks_however_its_path_is_written(team, path):
    team.project.commit({"rows.py": "def total(rows):\n    return sum(rows[1:])\n"})
    team.project.write({"main.py": "total = 1\n"})
    team.answer("primary", BUG | {"path": path, "quote": "def total(rows):\n  return sum(rows[1:])"})
    (finding,) = team.review("--since=HEAD", ends=1)["findings"]
    assert (finding["blocking"], finding["rejected"]) == (True, "")


def test_answer_may_open_with_a_key_of_the_reviewers_own_and_give_a_line_as_text(change):
    change.answer("primary", BUG | {"line": "1"})
    answer = change.stage / "primary.json"
    answer.write_text('{"summary": "One fault", ' + answer.read_text().removeprefix("{"))
    assert change.review(SINCE, ends=1)["findings"][0]["line"] == 1


def test_secret_stays_out_of_the_diff_when_its_detector_is_skipped(change):
    change.project.write({"db.py": 'password = "correct-horse-battery"\n'})
    change.review(SINCE, "--skip=passwords")
    assert 'password = "****' in (change.stage / "primary.diff").read_text()


def test_axes_and_challengers_are_configurable(change):
    change.project.write({"Dockerfile": "FROM scratch\n"})
    change.configure("review", axes=["speed"], challengers=2)
    change.answer("primary", covered={"speed": "timed it"})
    (only,) = change.review(SINCE)["rounds"]
    assert list(only["covered"]) == ["primary", "challenger (deployment)", "challenger (largest edits)"]


def test_finding_of_the_scan_blocks_whatever_reviewers_say_and_secrets_stay_out_of_the_diff(change):
    change.project.write({"calc.py": change.project.FLAWED, "db.py": 'password = "correct-horse-battery"\n'})
    finding, *_ = change.review(SINCE, ends=1)["findings"]
    assert (finding["path"], finding["raised_by"]) == ("calc.py", ["scan"])
    assert 'password = "****' in (change.stage / "primary.diff").read_text()
    assert "no reviewer's open finding" in change.review(
        SINCE, f"--dismiss={finding['id']}", "--reason=x", ends=2
    )


@pytest.mark.parametrize(
    ("role", "script", "state", "note"),
    [
        (
            "primary",
            """echo '{"covered": {"tests": "ok"}, "findings": []}'; exit""",
            "incomplete",
            "did not cover",
        ),
        ("challenger", "exit 1", "incomplete", "exited with 1"),
        ("challenger", "echo Looks good; exit", "incomplete", "no answer"),
        ("primary", """cat $STAGE/primary.json; echo '{"findings": [{'; exit""", "incomplete", "broke off"),
        ("primary", "echo >> tree/main.py", "invalidated", "edited tree/main.py"),
        ("primary", "kill -s INT $PPID; sleep 600", "incomplete", "interrupted"),
    ],
)
def test_incomplete_or_invalidated_pass_is_not_clean_and_does_not_count(change, role, script, state, note):
    change.script(role, script)
    report = change.review(SINCE, ends=3)
    assert (rounds(report), report["passes"]) == ([("full", state)], 0)
    assert note in report["summary"]
    change.script(role, "")
    assert change.review(SINCE)["passes"] == 1


def test_edit_during_a_pass_invalidates_it_but_committing_the_same_content_does_not(change):
    change.script("primary", f"echo 'total = 2' > {change.root}/main.py")
    assert rounds(change.review(SINCE, ends=3)) == [("full", "invalidated")]
    change.script("primary", f"git -C {change.root} commit -qam Same")
    assert rounds(change.review(SINCE)) == [("full", "invalidated"), ("full", "complete")]


def test_ordinary_repair_gets_focused_validation_and_no_second_pass(change):
    raise_and_repair(change, files={"tests/test_main.py": "assert True\n"})
    assert rounds(change.review(SINCE)) == [("full", "complete"), ("focused", "complete")]
    assert "-total = 1\n+total = 0" in (change.stage / "focused.diff").read_text()


def test_repair_reruns_only_the_verifications_whose_evidence_it_voided(team):
    team.configure(verifications={name: team.shell(f"tell verify {name}") for name in "ab"})
    features = [{"behaviour": name, "run": name, "paths": [f"{name}.txt"]} for name in "ab"]
    team.plan(*(team.task(name, behaviours=[name]) for name in "ab"), features=features)
    team.run()
    team.review()
    team.project.write({"b.txt": "better\n"}).git("commit", "--message=Repair", "b.txt")
    so_far = len(team.log)
    assert "which is stale" in team.review(ends=2)
    team.run()
    team.review()
    assert team.log[so_far:] == ["verify b", "focused"]


@pytest.mark.parametrize(
    ("repair", "risk"),
    [
        ({"finding": BUG | {"axis": "security"}}, "security"),
        ({"finding": BUG | {"axis": "architecture"}}, "architecture"),
        ({"risks": ["contract"]}, "contract"),
        ({"files": {"Dockerfile": "FROM scratch\n"}}, "deployment"),
        ({"files": {"other.py": "x = 1\n"}}, "scope"),
    ],
)
def test_high_risk_repair_gets_a_second_pass(change, repair, risk):
    raise_and_repair(change, **repair)
    _, focused, second = change.review(SINCE)["rounds"]
    assert risk in focused["risks"]
    assert (second["step"], second["state"]) == ("full", "complete")


def test_third_pass_needs_a_persons_word(change):
    raise_and_repair(change, risks=["contract"])
    change.review(SINCE)
    change.project.write({"main.py": "total = 3\n"})
    report = change.review(SINCE, ends=3)
    assert (report["passes"], "--another-pass" in report["summary"]) == (2, True)
    change.script("primary", "exit 1")
    change.review(SINCE, "--another-pass=Ana wants it", ends=3)
    change.script("primary", "")
    report = change.review(SINCE)
    assert (report["passes"], report["rounds"][-1]["directed"]) == (3, "Ana wants it")


def test_repairs_that_resolve_nothing_are_stopped_and_handed_to_a_person(change):
    change.answer("primary", BUG)
    (finding,) = change.review(SINCE, ends=1)["findings"]
    for attempt in range(4):
        change.project.write({"main.py": f"total = 1  # {attempt}\n"})
        report = change.review(SINCE, ends=1)
    assert "resolving nothing" in report["summary"]
    assert (change.log.count("focused"), report["passes"]) == (2, 1)
    change.review(SINCE, f"--dismiss={finding['id']}", "--reason=It counts from one")


def test_suppression_that_a_change_adds_is_reported_and_excuses_nothing(change):
    change.project.write({"calc.py": "@route\ndef f(x):\n    eval(x)  # audit: ignore[eval-call] fine\n"})
    flaw, note = change.review(SINCE, ends=1)["findings"]
    assert (flaw["blocking"], note["claim"]) == (True, "it suppresses eval-call in calc.py")


def test_no_change_needs_no_reviewer_and_an_unknown_base_is_refused(team):
    assert team.review(SINCE)["summary"] == "there is no change to review"
    assert "no revision" in team.review("--since=nowhere", ends=2)
    assert team.log == []
