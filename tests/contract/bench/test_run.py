"""The recall sweep: its figures, its limits, its baseline and its recommendations."""

import json
import pickle
import shutil

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract.bench.rates import wilson_interval
from contract.bench.request import Part, Request
from contract.bench.suite import open_suite


def counts(rate):
    return rate["hits"], rate["total"]


def advice(lab, *, exit_code=0):
    [rule] = lab.result("run", exit_code=exit_code)["recommendations"]["rules"]
    return rule["action"], rule["value"]


@pytest.mark.parametrize(
    ("hits", "total", "interval"),
    [(8, 10, (0.4902, 0.9433)), (0, 20, (0, 0.1611)), (81, 263, (0.2553, 0.3662))],
)
def test_wilson_interval_matches_known_values(hits, total, interval):
    assert wilson_interval(hits, total) == pytest.approx(interval, abs=1e-4)


@given(st.integers(0, 500), st.integers(1, 500))
def test_wilson_interval_holds_the_share_and_narrows_with_more_cases(hits, misses):
    total = hits + misses
    low, high = wilson_interval(hits, total)
    more_low, more_high = wilson_interval(4 * hits, 4 * total)
    assert low - 1e-12 <= hits / total <= high <= 1
    assert more_high - more_low < high - low


def test_figures_and_attribution(lab):
    lab.detector(lab.rule(), lab.rule("executes", regex="exec", keys={"status": "shadow"}))
    lab.several(9)
    alarm = lab.cell(fix="ast.eval")
    unmatched = lab.cell("run", known_miss=True)
    shadowed = lab.cell("exec", rule=None, known_miss=True)
    gap = lab.cell("spawn", rule=None, known_miss=True)
    lab.cell("late", class_="ordering", rule=None)
    card = lab.result("run")
    assert {name: counts(rate) for name, rate in card["overall"].items()} == {
        "recall": (10, 10),
        "recall_with_known_misses": (10, 13),
        "precision": (10, 11),
        "safe_flagged": (1, 13),
    }
    assert card["other_band"] == 1
    assert card["by_class"] == {"evaluation": card["overall"]}
    assert card["by_language"] == {"python": card["overall"]}
    assert card["by_detector"] == {"lines": card["overall"]}
    assert counts(card["by_rule"]["evaluates"]["recall_with_known_misses"]) == (10, 11)
    assert [(miss["cell"], miss["rule"], miss["cause"]) for miss in card["misses"]] == [
        (unmatched, "evaluates", "not-matched"),
        (shadowed, "executes", "shadow"),
        (gap, None, "coverage-gap"),
    ]
    assert [(found["cell"], found["rule"]) for found in card["false_alarms"]] == [(alarm, "evaluates")]
    assert [miss["cell"] for miss in card["recommendations"]["coverage_gaps"]] == [gap]
    text = lab.bench("run", "--all").stdout
    assert "76.9% (10 of 13; 49.7% to 91.8%) with known misses" in text
    assert f"{gap}: no rule, a coverage gap (known)" in text


@pytest.mark.parametrize(("good", "exit_code"), [(8, 1), (9, 0)])
def test_recall_must_reach_nine_in_ten(lab, good, exit_code):
    lab.detector()
    lab.several(good)
    lab.cell("exec")
    assert lab.bench("run").exit_code == exit_code


@pytest.mark.parametrize(("good", "exit_code"), [(9, 1), (10, 0)])
def test_under_one_safe_twin_in_ten_may_be_flagged_even_if_known(lab, good, exit_code):
    lab.detector()
    lab.several(good)
    lab.cell(fix="ast.eval", known_false_alarm=True)
    assert lab.bench("run").exit_code == exit_code


def test_marking_every_cell_as_known_does_not_pass(lab):
    lab.detector()
    lab.cell("exec", known_miss=True)
    assert lab.result("run", exit_code=1)["breaches"] == ["no cell is admitted, so recall is not measured"]


def test_any_loss_against_the_baseline_fails_until_it_is_accepted(lab):
    lab.detector(lab.rule(regex="eval|exec"))
    deleted, *_ = lab.several(12)
    missed = lab.cell("exec", known_miss=True)
    flagged = lab.cell(fix="parse")
    lab.result("run", "--update")
    lab.detector(lab.rule(regex="eval|parse"))
    shutil.rmtree(lab.corpus / deleted)
    assert lab.result("run", exit_code=1)["lost"] == [
        f"{missed}: the flaw is no longer caught",
        f"{flagged}: the safe twin is flagged now",
        f"{deleted}: the cell is gone",
    ]
    assert len(lab.result("run", "--update")["lost"]) == 3
    assert lab.result("run", "--check")["lost"] == []


def test_new_cell_passes_but_leaves_the_committed_files_out_of_date(lab):
    lab.detector()
    lab.cell()
    lab.result("run", "--update")
    cell = lab.cell()
    assert lab.result("run")["lost"] == lab.result("run", "--cell", cell)["lost"] == []
    assert len(lab.result("run", "--check", exit_code=1)["breaches"]) == 2
    assert "whole corpus" in lab.refusal("run", "--update", "--cell", cell)


def test_update_mends_files_that_a_merge_broke(lab):
    lab.detector()
    lab.cell()
    for path in lab.result("run", "--update")["written"]:
        (lab.root / path).write_text("<<<<<<< ours")
    assert "baseline.json: not valid JSON" in lab.refusal("run")
    lab.result("run", "--update")
    assert lab.bench("run", "--check").exit_code == 0


def test_crash_is_incomplete_and_is_not_recorded(lab):
    lab.detector(lab.rule(crash=True))
    lab.cell()
    assert "it broke" in lab.result("run", "--update", exit_code=3)["failures"][0]
    assert not (lab.corpus / "baseline.json").exists()
    assert lab.bench("coverage").exit_code == 3


def test_output_is_the_same_whatever_the_workers(lab):
    lab.detector()
    lab.several(24)
    lab.cell(fix="ast.eval")
    assert lab.bench("run", "--format=json").stdout == lab.bench("run", "--format=json", "--jobs=2").stdout


def test_suite_reaches_a_worker_that_is_not_forked(lab):
    lab.detector()
    cell = lab.cell()
    suite = pickle.loads(pickle.dumps(open_suite(Request(own_domains=[lab.folder]), lab.name)))
    assert [found.name for found in suite.cells] == [cell]


def test_delete_test_credits_a_detector_whose_finding_was_merged_away(lab):
    lab.detector()
    lab.detector(lab.rule("runs", regex="eval|exec"), name="wider")
    lab.cell()
    alone = lab.cell("exec", rule="runs")
    rows = {row["detector"]: row for row in lab.result("run")["delete_test"]}
    assert (rows["lines"]["catches"], rows["lines"]["alone"]) == (1, [])
    assert (rows["wider"]["catches"], rows["wider"]["alone"]) == (2, [alone])
    assert counts(rows["wider"]["recall_without"]) == (1, 2)


@pytest.mark.parametrize(("shift", "false_alarms"), [(0, 1), (2, 1), (9, 1), (20, 2)])
def test_model_that_restates_a_rules_finding_is_counted_once(lab, shift, false_alarms):
    lab.detector(lab.rule(source=11))
    lab.detector(lab.rule("in-other-words", shift=shift), name="model", band=1)
    lab.cell(fix="ast.eval")
    assert len(lab.result("run", "--llm", exit_code=1)["false_alarms"]) == false_alarms


def test_model_is_a_rate_over_its_rolls(lab):
    lab.detector()
    lab.detector(lab.rule("early", "ordering", rolls=[0, 1]), name="model", band=2)
    lab.cell()
    lab.several(3, class_="ordering", rule=None)
    assert counts(lab.result("run")["overall"]["recall"]) == (1, 1)
    card = lab.result("run", "--llm", exit_code=1)
    assert (card["rolls"], counts(card["by_detector"]["model"]["recall"])) == (3, (2, 3))


def test_threshold_is_raised_where_that_loses_no_flaw(lab):
    lab.detector(lab.rule(doubt="ast"))
    lab.cell(fix="ast.eval")
    assert advice(lab, exit_code=1) == ("threshold", 0.9)
    lab.cell("ast.eval")
    assert advice(lab, exit_code=1) == ("keep", None)


def test_threshold_is_lowered_where_that_gains_a_flaw(lab):
    lab.detector(lab.rule(doubt="ast", keys={"threshold": 0.8}))
    lab.cell("ast.eval")
    assert advice(lab, exit_code=1) == ("threshold", 0.45)
    assert lab.result("run", exit_code=1)["misses"][0]["cause"] == "below-floor"


def test_evidence_floor_is_raised_where_that_loses_no_flaw(lab):
    lab.detector(lab.rule(reachable="return eval"))
    lab.cell(fix="ast.eval")
    assert advice(lab, exit_code=1) == ("evidence-floor", "inferred-file-surface")


@pytest.mark.parametrize(
    ("status", "call", "fix", "action"),
    [
        ("enabled", "eval", "ast.eval", "shadow"),
        ("shadow", "eval", "float", "enable"),
        ("shadow", "exec", "eval", "disable"),
        ("disabled", "eval", "float", "keep"),
    ],
)
def test_status_follows_precision(lab, status, call, fix, action):
    lab.detector(lab.rule(keys={"status": status}))
    lab.several(5, call, fix)
    assert advice(lab, exit_code=1) == (action, None)


def test_held_out_cells_inform_no_recommendation(lab):
    lab.detector()
    lab.cell()
    lab.several(5, fix="ast.eval", part=Part.HELD_OUT)
    assert advice(lab, exit_code=1) == ("keep", None)


def test_recommendations_are_an_artifact_with_a_published_schema(lab, pytestconfig):
    lab.detector(lab.rule(doubt="ast"))
    lab.cell(fix="ast.eval")
    card = lab.result("run", "--artifacts", "out", exit_code=1)
    artifact = json.loads((lab.root / f"out/{lab.name}-recommendations.json").read_text())
    assert artifact == card["recommendations"]
    schema = json.loads((pytestconfig.rootpath / "docs/schemas/recommendations.json").read_text())
    jsonschema.validate(artifact, schema)
