"""`audit-bench run --llm`. The scripted answers test the arithmetic, and say nothing of any model."""

import json
import shutil

import pytest
from typer.testing import CliRunner

import bench
from contract.bench import suite
from contract.installation import INSTALLATION

CORPUS = INSTALLATION / "domains/security/corpus"
CELL = "flask-voucher-redeemed-twice"
CLAIM = {
    "rule": "llm-race-condition",
    "path": "app.py",
    "line": 16,
    "quote": "User.query.filter_by(id=current_user.id)",
    "explanation": "It is credited twice.",
}


def run(*arguments):
    result = CliRunner().invoke(
        bench.app, ["run", "security", "--format=json", *arguments], catch_exceptions=False
    )
    return result.exit_code, json.loads(result.stdout)[0] if result.stdout else result.stderr


def test_run_gives_recall_over_rolls_its_cost_and_the_delete_test(shop):
    shop.reviews([CLAIM], [CLAIM], question="was_unused = ")
    exit_code, card = run("--llm", "--cell", CELL)
    assert (exit_code, card["rolls"], card["overall"]["recall"]["value"]) == (0, 3, 1)
    assert card["llm"]["usage"]["paid"]["calls"] == len(shop.model.seen)
    assert card["llm"]["band_3"]["recall"]["value"] == 0
    assert {row["detector"]: row["alone"] for row in card["delete_test"]}["llm"] == [f"race-condition/{CELL}"]
    # Each of the bench's rolls asks afresh, and a second run asks nothing.
    assert sum("claim_1" in seen.text and "was_unused" in seen.text for seen in shop.model.seen) >= 3
    assert run("--llm", "--cell", CELL)[1]["llm"]["usage"]["paid"]["calls"] == 0


def test_false_alarms_beyond_the_tolerance_of_band_3_fail_the_run(shop):
    shop.reviews([CLAIM])
    exit_code, card = run("--llm", "--cell", CELL)
    assert (exit_code, "over that of band 3" in card["breaches"][-1]) == (1, True)
    assert "band 3" not in str(run("--llm", "--cell", CELL, "--tolerance=1")[1]["breaches"])


def test_spent_budget_makes_the_run_incomplete(shop):
    exit_code, card = run("--llm", "--cell", CELL, "--budget=20000")
    assert (exit_code, "budget" in card["failures"][0]) == (3, True)
    assert card["llm"]["usage"]["paid"]["input_tokens"] <= 20000


@pytest.mark.parametrize("arguments", [["--detector=llm"], ["--llm"]])
def test_run_without_the_flag_or_a_model_is_refused(arguments):
    exit_code, message = run("--cell", CELL, *arguments)
    assert (exit_code, "--llm" in message) == (2, True)


def test_coverage_is_credited_only_to_the_model_of_a_whole_run(shop, monkeypatch, tmp_path):
    def blindness(*flags):
        spots = shop.report(*flags)["manifest"]["blind_spots"]
        return [spot["kind"] for spot in spots if spot["class"] == "race-condition"]

    shutil.copytree(CORPUS / "race-condition" / CELL, tmp_path / "race-condition" / CELL)
    monkeypatch.setattr(suite, "cell_folders", lambda corpus: [tmp_path / "race-condition" / CELL])
    monkeypatch.setattr("contract.bench.metering.MIN_PAIRS", 1)
    shop.reviews([CLAIM], question="was_unused = ")
    run("--llm", "--cell", CELL)
    assert (blindness(), blindness("--llm")) == (["no-detector"], ["unmeasured"])
    run("--llm")
    assert (blindness(), blindness("--llm")) == (["no-detector"], [])
    assert blindness("--llm", "--model=openai/another") == ["unmeasured"]
