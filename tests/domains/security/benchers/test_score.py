"""Security on the bench: its taxonomy, and the `score` bencher on cells whose scores are known."""

import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import bench
from contract.bench.taxonomy import load_taxonomy
from contract.discovery import discover

TOP_25 = "79 89 352 862 787 22 416 125 78 94 120 434 476 121 502 122 863 20 284 200 306 918 77 639 770"
ROUTE = """import os
from flask import Flask, redirect, request
app = Flask(__name__)
@app.get("/go")
def go():
    {}
"""
# With the default constants they score 43.5, 84.6 and, being missed, 100.
FLAWS = {
    "command-injection/shell": ("command-injection", 'os.system(request.args["to"])'),
    "open-redirect/onward": ("open-redirect", 'return redirect(request.args["to"])'),
    "command-injection/missed": ("command-injection", "return launch()"),
}


@pytest.fixture
def corpus(tmp_path):
    for name, (rule, statement) in FLAWS.items():
        folder = tmp_path / "corpus" / name
        folder.mkdir(parents=True)
        (folder / "vuln.py").write_text(ROUTE.format(statement))
        (folder / "safe.py").write_text(ROUTE.format('return "done"'))
        label = {
            "id": folder.name,
            "class": rule,
            "rule": rule,
            "file": "vuln.py",
            "line": 6,
            "why": "It is.",
        }
        (folder / "canonical.json").write_text(json.dumps({**label, "known_miss": folder.name == "missed"}))
    return tmp_path / "corpus"


def result(command, *arguments):
    outcome = CliRunner().invoke(bench.app, [command, "--format=json", *map(str, arguments)])
    return json.loads(outcome.stdout)[0]


def test_taxonomy_holds_the_lists_that_it_claims():
    classes = load_taxonomy(next(domain for domain in discover() if domain.name == "security")).classes
    assert {name for flaw in classes for name in flaw.weaknesses} >= {f"CWE-{n}" for n in TOP_25.split()}
    standards = {f"OWASP A{n:02}" for n in range(1, 11)} | {f"ASVS V{n}" for n in range(1, 17)}
    assert {name for flaw in classes for name in flaw.standards} >= standards


def test_separation_matches_a_hand_calculation(corpus):
    separation = result("score", "--corpus", corpus)
    assert [level["median_score"] for level in separation["levels"]] == [43.5, 84.6, 100]
    assert separation["ordered"]["hits"] == 2
    assert separation["auc"] == round((3 + 3 + 3 / 2) / 9, 4)
    assert separation["configured"]["vulnerable_under"]["hits"] == 1
    assert separation["configured"]["fixed_under"]["hits"] == 0


def test_projects_constants_and_ledger_apply(corpus, project):
    project.write({"audit.toml": "security.score.minimum = 90\n"})
    assert result("score", "--corpus", corpus, "--project=.")["configured"]["vulnerable_under"]["hits"] == 2
    project.write({".audit/ledger.toml": 'version = 1\nrules.open-redirect.status = "shadow"\n'})
    misses = result("run", "--corpus", corpus, "--project=.")["misses"]
    assert [(miss["rule"], miss["cause"]) for miss in misses if not miss["known"]] == [
        ("open-redirect", "shadow")
    ]


def test_gate_score_and_bench_run_without_harnessx(corpus):
    script = f"""
import sys
sys.modules["harnessx"] = None
import bench, gate
corpus = "--corpus={corpus}"
print(*[
    gate.app(["scan", "{corpus}/command-injection/shell"], standalone_mode=False),
    bench.app(["run", corpus], standalone_mode=False),
    bench.app(["score", corpus], standalone_mode=False),
])
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.endswith("1 0 None\n")
    assert "AUC" in done.stdout
