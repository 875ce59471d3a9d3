"""`audit-bench evolve`, on a small corpus and a project with planted faults."""

import itertools
import json
import os
import signal
import subprocess
import sys
import tomllib

import pytest
import tomlkit
from typer.testing import CliRunner

import bench
from contract.bench.corpus import part_of
from contract.bench.request import Part

HEADER = "import os\nfrom flask import Flask, redirect, request\napp = Flask(__name__)\n"
SHELL = 'os.system(request.args["to"])'
# The unknown function is a guess on the path, so the confidence is 0.72 and not 0.9.
SHELL_BY_GUESS = 'os.system(tidy(request.args["to"]))'
REDIRECT = 'return redirect(request.args["to"])'
HARMLESS = 'return "done"'
LEDGER = '# Ours.\r\nversion   =  1\r\n\r\n[rules.weak-hash] # Checksums.\r\nstatus = "shadow"\r\n'
RULE = {"class": "open-redirect", "cwe": 601, "title": "T", "why": "W", "fix": "F"}
NOISY = {"id": "noisy", **RULE, "pattern": {"sink": "command", "sources": ["input"]}}


def routes(*statements):
    route = '@app.get("/go{0}")\ndef go{0}():\n    {1}\n'
    return HEADER + "".join(itertools.starmap(route.format, enumerate(statements)))


class Team:
    def __init__(self, project, corpus):
        self.project, self.corpus = project, corpus
        self.ledger = project.root / ".audit/ledger.toml"
        self.ids = (f"cell{number}" for number in itertools.count())
        project.scan_flags = []
        project.write({"audit.toml": "", "app.py": routes(HARMLESS), ".audit/ledger.toml": LEDGER.encode()})
        self.cell("command-injection", SHELL)
        self.cell("command-injection", SHELL, part=Part.HELD_OUT)

    def cell(self, class_, vuln, safe=HARMLESS, part=Part.TUNING, **label):
        name = next(name for name in self.ids if part_of(name) == part)
        folder = self.corpus / class_ / name
        folder.mkdir(parents=True)
        (folder / "vuln.py").write_text(routes(vuln))
        (folder / "safe.py").write_text(routes(safe))
        label = {"id": name, "class": class_, "file": "vuln.py", "line": 6, "why": "It is.", **label}
        (folder / "canonical.json").write_text(json.dumps(label))
        return f"{class_}/{name}"

    def pad(self, number=9):
        """So that one cell lost leaves recall at 90% or more."""
        for _ in range(number):
            self.cell("command-injection", SHELL)

    def plant(self, *rules):
        text = tomlkit.dumps({"version": 1, "detector": "sast", "rule": list(rules)})
        self.project.write({"audit.toml": '[security]\nrules = ["rules.toml"]\n', "rules.toml": text})

    def triage(self, *rulings):
        """Each statement becomes a route, and its finding is triaged with the flag beside it."""
        self.project.write({"app.py": routes(*(statement for statement, _ in rulings))})
        found = sorted(self.project.findings(), key=lambda finding: finding["place"]["line"])
        for finding, (_, flag) in zip(found, rulings, strict=True):
            assert not flag or self.project.run("triage", finding["id"], flag, "--reason=So.").exit_code == 0

    def call(self, *arguments):
        return CliRunner().invoke(bench.app, ["evolve", *map(str, arguments)], catch_exceptions=False)

    def evolve(self, *arguments):
        result = self.call(f"--corpus={self.corpus}", "--jobs=1", "--format=json", *arguments)
        assert result.exit_code in (0, 1), result.output
        return json.loads(result.stdout)[0]

    def proposal(self, *edits, **keys):
        path = self.corpus.parent / "proposal.toml"
        path.write_text(tomlkit.dumps({**keys, "edits": list(edits)}))
        return f"--proposal={path}"

    def propose(self, *edits, **keys):
        [entry] = self.evolve(self.proposal(*edits, **keys))["rounds"]
        return entry["outcome"], " | ".join(entry["objections"])

    def tuning(self, rule):
        return tomllib.loads(self.ledger.read_text())["rules"].get(rule)

    @property
    def is_untouched(self):
        return self.ledger.read_bytes() == LEDGER.encode()


def rule(target, field, value, **keys):
    return {"lever": "rule", "target": target, "field": field, "value": value, "reason": "Test.", **keys}


def policy(field, value, target=""):
    return rule(target, field, value, lever="policy")


@pytest.fixture
def team(project, tmp_path):
    return Team(project, tmp_path / "corpus")


@pytest.fixture
def noisy(team):
    team.plant(NOISY)
    for _ in range(3):
        team.cell("open-redirect", REDIRECT, safe=SHELL)
    return team


def test_a_planted_noisy_rule_is_shadowed_and_the_cells_that_go_are_journalled(noisy):
    noisy.pad(4)
    its_own = noisy.cell("open-redirect", SHELL)

    evolution = noisy.evolve()

    assert noisy.tuning("noisy") == {"status": "shadow"}
    assert [side["bench"]["safe_flagged"]["hits"] for side in (evolution["before"], evolution["after"])] == [
        3,
        0,
    ]
    [entry] = json.loads(noisy.call("journal", "noisy", "--format=json").stdout)
    assert (entry["outcome"], entry["lost_cells"]) == ("kept", [its_own])
    assert "its precision is 25.0%" in noisy.call("journal", "1").stdout
    assert noisy.ledger.read_bytes().startswith(LEDGER.encode())
    assert noisy.evolve()["rounds"] == []


def test_undoing_restores_the_bytes_and_is_not_proposed_again(noisy):
    noisy.evolve()

    assert noisy.call("undo", 1).exit_code == 0

    assert noisy.is_untouched
    assert noisy.evolve()["rounds"] == []
    assert "has changed this since round 1" in noisy.call("undo", 1).stderr
    assert "no round 7 was kept" in noisy.call("undo", 7).stderr


def test_a_dry_run_writes_nothing(noisy):
    assert noisy.evolve("--dry-run")["rounds"][0]["outcome"] == "kept"
    assert noisy.is_untouched
    assert [path.name for path in noisy.ledger.parent.iterdir()] == ["ledger.toml"]


def test_a_planted_harmful_edit_is_reverted_and_needs_a_reason_to_be_tried_again(team):
    harmful = rule("command-injection", "status", "shadow")

    outcome, why = team.propose(harmful)

    assert outcome == "reverted"
    assert "recall is 0.0%" in why
    assert team.is_untouched
    assert team.propose(harmful) == (
        "rejected",
        "command-injection: status = shadow: taken back in round 1; to try it again, say why in retry",
    )
    assert team.propose({**harmful, "retry": "There are new cells."})[0] == "reverted"


def test_triaged_false_alarms_fall_and_no_true_finding_is_lost(team):
    team.pad()
    goes = team.cell("open-redirect", REDIRECT)
    team.triage((SHELL, "--accept"), *[(SHELL_BY_GUESS, "--false")] * 2, *[(REDIRECT, "--false")] * 3)

    evolution = team.evolve()

    assert [
        (evolution[side]["false_alerts"], evolution[side]["true_alerts"]) for side in ("before", "after")
    ] == [
        (5, 1),
        (0, 1),
    ]
    assert team.tuning("command-injection") == {"threshold": 0.73}
    assert team.tuning("open-redirect") == {"status": "shadow"}
    assert evolution["rounds"][0]["lost_cells"] == [goes]
    report = team.project.report()
    assert [(found["rule"], found["excuse"]["kind"]) for found in report["suppressed"]] == [
        ("command-injection", "accepted")
    ]


@pytest.mark.parametrize(
    ("statement", "flag", "objection"),
    [(REDIRECT, "--accept", "triaged as true"), (SHELL, "", "it blocks and is not triaged")],
)
def test_no_rule_is_shadowed_at_the_cost_of_a_true_or_blocking_finding(team, statement, flag, objection):
    team.triage((statement, flag), *[(statement, "--false")] * 3)
    name = "open-redirect" if statement == REDIRECT else "command-injection"

    assert team.evolve()["rounds"] == []
    outcome, why = team.propose(rule(name, "status", "shadow"))
    assert outcome == "reverted"
    assert objection in why


def test_a_loss_on_the_held_out_part_reverts_a_round_and_its_other_edits_are_retried_alone(team):
    team.pad()
    held = team.cell("command-injection", SHELL_BY_GUESS, part=Part.HELD_OUT)
    team.triage((SHELL_BY_GUESS, "--false"), *[(REDIRECT, "--false")] * 3)

    rounds = team.evolve()["rounds"]

    assert [(len(one["edits"]), one["outcome"]) for one in rounds] == [
        (2, "reverted"),
        (1, "reverted"),
        (1, "kept"),
    ]
    assert rounds[0]["objections"] == [f"no longer caught, and not predicted: {held}"]
    assert (team.tuning("command-injection"), team.tuning("open-redirect")) == (None, {"status": "shadow"})


def test_a_lower_score_on_the_held_out_part_reverts_a_round(team):
    team.plant({**NOISY, "status": "shadow"})
    team.cell("open-redirect", REDIRECT, safe=SHELL, part=Part.HELD_OUT)
    enable = rule("noisy", "status", "enabled")

    # Lighter weights change nothing in the figures, which are those of the old constants.
    outcome, why = team.propose(enable, policy("weights.medium", 5), policy("scale", 120))

    assert outcome == "reverted"
    assert "33.3% of the safe twins are flagged" in why
    assert team.propose({**enable, "retry": "Alone."})[1].split(" | ")[1] in why
    assert "the score on the held-out part falls" in why


@pytest.mark.parametrize(
    ("edits", "objection"),
    [
        ([policy("scope", "dynamic", "CWE-78")], "recall is 0.0%"),
        ([policy("scale", 120), policy("weights.critical", 25)], "no longer under the minimum score"),
    ],
)
def test_bending_the_policy_wins_nothing(team, edits, objection):
    outcome, why = team.propose(*edits)

    assert outcome == "reverted"
    assert objection in why


def test_kept_policy_edits_govern_the_next_scan(team):
    team.project.commit({"app.py": routes(REDIRECT, SHELL)})
    edits = policy("scope", "dynamic", "CWE-601"), policy("weights.critical", 60)

    assert team.propose(*edits, policy("evidence_floor", "reachable")) == ("kept", "")

    score = team.project.report()["manifest"]["scores"]["security"]
    assert (score["penalty"], score["out_of_scope"]) == (60, 1)
    assert team.call("undo", 1, "--only=evidence_floor").exit_code == 0
    assert team.project.report("--since=HEAD")["manifest"]["change"]["edits_policy"]
    team.project.write({"audit.toml": "[security.score.weights]\ncritical = 70\n"})
    assert team.project.report()["manifest"]["scores"]["security"]["penalty"] == 70


def test_each_forbidden_edit_rejects_the_whole_round(team):
    team.plant({**NOISY, "cwe": 99999, "status": "shadow"})
    fine = rule("xss", "threshold", 0.6)
    forbidden = {
        "only a person may change a pattern": rule("ssrf", "pattern.sink", "sql"),
        "severity is the policy table's": policy("severity", 1, "CWE-89"),
        "must go to shadow first": rule("ssrf", "status", "disabled"),
        "not a status": rule("ssrf", "status", "off"),
        "a duplicate id": rule("ssrf", "id", "xss"),
        "a duplicate of an edit above": rule("xss", "threshold", 0.7),
        "CWE-99999 is unmapped": rule("noisy", "status", "enabled"),
        "CWE-99998 is unmapped": policy("scope", "static", "CWE-99998"),
        "use a number from 0.2 to 0.9": rule("ssrf", "threshold", 0.95),
        "use a number from 30 to 120": policy("scale", 1000),
        "not an evidence floor": rule("ssrf", "evidence_floor", 3),
        "not a field of the policy lever": policy("minimum", 0),
        "unknown lever": rule("ssrf", "status", "shadow", lever="prompt"),
        "unknown rule": rule("srf", "status", "shadow"),
    }
    for objection, edit in forbidden.items():
        outcome, why = team.propose(fine, edit)

        assert (outcome, objection in why, team.is_untouched) == ("rejected", True, True), why


def test_a_ledger_under_which_the_gate_does_not_start_fails_the_smoke_test(team):
    team.plant({**NOISY, "status": "disabled", "pattern": {"snik": "command"}})

    outcome, why = team.propose(rule("noisy", "status", "shadow"))

    assert outcome == "rejected"
    assert why.startswith("the smoke test failed: rules.toml:")


def test_a_miss_that_persists_is_nominated(team):
    missed = team.cell("command-injection", "return launch()", known_miss=True)

    assert team.evolve()["nominations"] == []
    assert team.evolve()["nominations"] == [{"cell": missed, "task": "write a rule"}]
    [signal] = json.loads((team.ledger.parent / "signals.json").read_text())["signals"]
    assert (signal["kind"], signal["subject"]) == ("miss", missed)


def test_a_model_proposes_through_the_same_validator_and_sees_no_code(noisy, model):
    model.says(
        {"edits": [rule("noisy", "status", "disabled")]},
        {"edits": [rule("noisy", "status", "shadow")]},
        {"edits": []},
    )

    rounds = noisy.evolve("--llm")["rounds"]

    assert [(one["proposer"], one["outcome"]) for one in rounds] == [
        ("model openai/scripted", "rejected"),
        ("model openai/scripted", "kept"),
    ]
    assert "false-positive" in model.seen[0].text
    assert "request.args" not in model.seen[0].text


KILLED_AT_A_WRITE = """
import itertools, os, signal, sys, bench
last, writes, fsync = int(sys.argv.pop(1)), itertools.count(1), os.fsync
os.fsync = lambda file: os.kill(os.getpid(), signal.SIGKILL) if next(writes) == last else fsync(file)
bench.app()
"""


@pytest.mark.skipif(os.name == "nt", reason="needs SIGKILL")
@pytest.mark.parametrize(("write", "outcomes"), [(1, []), (2, ["interrupted"]), (3, ["kept"])])
def test_a_kill_at_each_write_leaves_the_old_bytes_or_a_round_that_passed(noisy, write, outcomes):
    words = [str(write), "evolve", f"--corpus={noisy.corpus}", "--jobs=1"]

    killed = subprocess.run([sys.executable, "-c", KILLED_AT_A_WRITE, *words], check=False)

    assert killed.returncode == -signal.SIGKILL
    assert [one["outcome"] for one in json.loads(noisy.call("journal", "--format=json").stdout)] == outcomes
    assert noisy.is_untouched == (outcomes != ["kept"])
    noisy.evolve()
    assert noisy.tuning("noisy") == {"status": "shadow"}
    assert not list(noisy.ledger.parent.glob(".*"))


def test_the_installed_package_is_never_written(team, monkeypatch):
    package = team.project.root / "site-packages"
    team.project.write({"site-packages/domains/ledger.toml": "version = 1\n"})
    team.project.write({"audit.toml": '[security]\nledger = "site-packages/domains/ledger.toml"\n'})
    monkeypatch.setattr("domains.security.benchers.evolve.store.INSTALLATION", package)

    result = team.call(f"--corpus={team.corpus}")

    assert (result.exit_code, "lies in the installed package" in result.stderr) == (2, True)
