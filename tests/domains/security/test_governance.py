"""Policy, rules, ledger, score and gate, through the sample domain, which is governed as security is."""

import json

import pytest

from domains.security.policy import Rating, load_policy

REACHABLE = "@route\ndef view(a):\n    {}(a)\n"
INFERRED = "def public(a):\n    {}(a)\n"
UNKNOWN = "def _private(a):\n    {}(a)\n"

TABLE_HEADER = "Flaw Category\tCWE ID\tCWE Name\tFlaw Severity \tStatic\tDynamic\n"
OWN_RULE = """
version = 1
detector = "calls"

[[rule]]
id = "own"
class = "own"
title = "Our own rule"
why = "It is unsafe."
fix = "Do not."
pattern = { call = "launch" }
"""


def score(project, *arguments):
    return project.report(*arguments)["manifest"]["scores"]["sample"]


def with_own_rule(project, keys, rule=OWN_RULE):
    files = {"audit.toml": 'sample.rules = ["own.toml"]', "own.toml": rule + keys}
    return project.write(files | {"app.py": REACHABLE.format("launch")})


def with_table(project, table):
    return project.write(
        {"audit.toml": 'sample.policy = "cwe.tsv"', "cwe.tsv": table, "app.py": project.FLAWED}
    )


def test_shipped_policy():
    policy = load_policy(None)
    assert {
        policy.rate(cwe).severity for cwe in (78, 89, 564, 943, 94, 502, 1336, 22, 611, 918, 506, 798)
    } == {5}
    assert {policy.rate(cwe).severity for cwe in (79, 306, 639, 862, 863)} == {4}
    assert policy.rate(434) == Rating(4, static=True, dynamic=True)
    assert policy.rate(296) == Rating(3, static=False, dynamic=True)


def test_every_shipped_rule_is_in_static_scope(project):
    policy = load_policy(None)
    rules = json.loads(project.run("rules", "--format=json").stdout)
    weaknesses = {rule["cwe"] for rule in rules if "cwe" in rule}
    assert 89 in weaknesses
    assert all(policy.rate(cwe).static for cwe in weaknesses)


def test_rules_of_one_cwe_have_one_severity(project):
    assert [finding["severity"] for finding in project.write({"a.py": "eval(a)\nexec(a)"}).findings()] == [
        5,
        5,
    ]


@pytest.mark.parametrize(
    "table",
    [
        TABLE_HEADER + "Code Injection\t94\tCode, generated\t3\tX\t\n",
        (TABLE_HEADER + "Code Injection\t94\tCode\t3\tX\n\n").replace("\n", "\r\n").encode("utf-16"),
        "\ufeffOur policy\n\ncwe id;flaw severity;static;dynamic\nCWE-94; 3 ;x;\n;;;\n",
    ],
)
def test_own_table_replaces_the_rows_that_it_has(project, table):
    findings = with_table(project, table).write({"b.py": "Markup(a)"}).findings()
    assert {finding["rule"]: finding["severity"] for finding in findings} == {
        "eval-call": 3,
        "markup-call": 4,
    }
    assert project.scan().exit_code == 0


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("", 'cwe.tsv:1: no "CWE ID" column'),
        (
            TABLE_HEADER + "a\t94\tb\thigh\tX\t",
            'cwe.tsv:2: Flaw Severity: "high" is not a severity; use 0 to 5',
        ),
        (TABLE_HEADER + "a\t94\tb\t5", "neither static nor dynamic"),
        (TABLE_HEADER + "a\t94\tb\t5\t?", '"?" is not a mark'),
        (TABLE_HEADER + "a\t94\tb\t5\tX\na\t94\tb\t1\tX", "cwe.tsv:3: CWE-94 has another rating"),
    ],
)
def test_broken_table_names_line_and_fix(project, table, message):
    assert message in with_table(project, table).refusal()


def test_enabled_rule_with_an_unmapped_cwe_aborts_before_any_work(project, cache_folder):
    assert (
        "own.toml:11: rule[1].cwe: the policy does not rate CWE-99999"
        in with_own_rule(project, "cwe = 99999").refusal()
    )
    assert not cache_folder.exists()


def test_unmapped_cwe_in_shadow_is_listed_and_costs_nothing(project):
    figures = score(with_own_rule(project, 'cwe = 99999\nstatus = "shadow"'))
    assert (figures["value"], figures["unmapped_cwes"]) == (100, [99999])


def test_dynamic_only_cwe_is_reported_but_neither_scored_nor_blocking(project):
    report = with_own_rule(project, "cwe = 74").report("--fail-on=0")
    figures = report["manifest"]["scores"]["sample"]
    assert (len(report["findings"]), report["verdict"]["exit_code"]) == (1, 0)
    assert (figures["value"], figures["out_of_scope"]) == (100, 1)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('class = "own"', 'class = "own"\nseverity = 5', "own.toml:4: rule[1]: a rule has no severity"),
        ('id = "own"', 'id = "eval-call"', 'another rule is called "eval-call"'),
        ('detector = "calls"', "", "name the detector for these rules"),
        ("{ call =", "{ cal =", 'own.toml:10: rule[1].pattern.cal: unknown key; did you mean "call"?'),
        ("version = 1", "", "own.toml: version: missing"),
    ],
)
def test_broken_rule_names_file_key_and_fix(project, right, wrong, message):
    assert message in with_own_rule(project, "cwe = 94", OWN_RULE.replace(right, wrong)).refusal()


@pytest.mark.parametrize(
    ("status", "reported", "shadowed", "value"),
    [("enabled", 1, 0, 43.5), ("shadow", 0, 1, 100), ("disabled", 0, 0, 100)],
)
def test_ledger_sets_a_rules_status(project, status, reported, shadowed, value):
    ledger = f'version = 1\n[rules.eval-call]\nstatus = "{status}"\nprecision = 0.5'
    report = project.write({"app.py": project.FLAWED, ".audit/ledger.toml": ledger}).report()
    [record] = (rule for rule in report["manifest"]["rules"] if rule["id"] == "eval-call")
    assert (len(report["findings"]), record["reported"], record["shadowed"]) == (reported, reported, shadowed)
    assert report["manifest"]["scores"]["sample"]["value"] == value


@pytest.mark.parametrize("ledger", ["version = 1", 'version = 1\nrules.retired.status = "shadow"'])
def test_ledger_with_nothing_to_say_changes_no_byte(project, ledger):
    before = project.write({"app.py": project.FLAWED}).scan("--format=json").stdout
    assert project.write({".audit/ledger.toml": ledger}).scan("--format=json").stdout == before


def test_configuration_has_the_last_word_over_the_ledger(project):
    project.write(
        {"app.py": project.FLAWED, ".audit/ledger.toml": 'version = 1\nrules.eval-call.status = "shadow"'}
    )
    assert (
        project.write({"audit.toml": 'sample.overrides.eval-call.status = "enabled"'}).scan().exit_code == 1
    )


@pytest.mark.parametrize(
    ("setting", "reported"),
    [
        ("", ["guess.py", "inferred.py", "unknown.py"]),
        ("floors.threshold = 0.5", ["inferred.py", "unknown.py"]),
        ('floors.evidence_floor = "inferred-file-surface"', ["guess.py", "inferred.py"]),
        ('overrides.eval-call.evidence_floor = "reachable"', []),
    ],
)
def test_floors_hold_back_weak_evidence(project, setting, reported):
    project.write({"inferred.py": INFERRED.format("eval"), "unknown.py": UNKNOWN.format("eval")})
    project.write({"guess.py": "def public():\n    eval(a)", "audit.toml": f"[sample]\n{setting}"})
    assert project.flawed_files() == reported
    assert sum(rule["below_floor"] for rule in project.report()["manifest"]["rules"]) == 3 - len(reported)


def test_confirmed_false_positive_costs_less_and_the_rule_still_fires(project):
    [finding] = project.write({"app.py": project.FLAWED}).findings()
    entry = f'version = 1\n[[false_positives]]\nfinding = "{finding["id"]}"\nreason = "checked upstream"'
    report = project.write({".audit/ledger.toml": entry}).report("--fail-on=1")
    assert report["suppressed"][0]["excuse"] == {"kind": "false-positive", "reason": "checked upstream"}
    assert (report["verdict"]["exit_code"], score(project)["penalty"]) == (0, 5)
    assert json.loads(project.scan("--format=sarif").stdout)["runs"][0]["results"] == []
    assert project.write({"other.py": project.FLAWED}).scan().exit_code == 1


@pytest.mark.parametrize(
    ("source", "penalty", "value", "exit_code"),
    [
        ("pass", 0, 100, 0),
        (REACHABLE.format("eval"), 50, 43.5, 1),
        (INFERRED.format("eval"), 30, 60.7, 0),
        (UNKNOWN.format("eval"), 20, 71.7, 0),
        (REACHABLE.format("Markup"), 25, 65.9, 0),
        (REACHABLE.format("format_exc") + INFERRED.format("Markup"), 17, 75.3, 0),
    ],
)
def test_score_and_default_gate(project, source, penalty, value, exit_code):
    figures = score(project.write({"app.py": source}))
    assert (figures["penalty"], figures["value"]) == (penalty, value)
    assert sum(category["penalty"] for category in figures["by_category"].values()) == penalty
    assert (project.scan().exit_code, figures["gate"]["passed"]) == (exit_code, exit_code == 0)


def test_score_constants_come_from_the_configuration(project):
    constants = "[sample.score]\nscale = 10\nweights.high = 20\nreach.inferred-file-surface = 0.5"
    assert (
        score(project.write({"app.py": INFERRED.format("Markup"), "audit.toml": constants}))["value"] == 36.8
    )


@pytest.mark.parametrize(
    ("setting", "flags", "exit_code"),
    [
        ("sample.score.minimum = 90", [], 0),
        ("sample.score = { minimum = 90, blocking = true }", [], 1),
        ("sample.score = { minimum = 80, blocking = true }", [], 0),
        ("", ["--min-score=90"], 1),
        ("", ["--min-score=80"], 0),
        ("", ["--fail-on=4"], 1),
        ("", ["--fail-on=5"], 0),
        ("fail_on = 4", [], 1),
    ],
)
def test_gate_can_be_tightened(project, setting, flags, exit_code):
    project.write({"app.py": UNKNOWN.format("Markup"), "audit.toml": setting})
    assert project.scan(*flags).exit_code == exit_code
