"""JSON against its published schemas, and SARIF against what code scanning needs."""

import json

import pytest
from jsonschema import ValidationError, validate


@pytest.fixture
def published(pytestconfig):
    return lambda name: json.loads((pytestconfig.rootpath / f"docs/schemas/{name}.json").read_text())


@pytest.mark.parametrize("name", ["report", "finding", "manifest", "roll-up", "security-score"])
def test_published_schema_is_the_models(project, published, name):
    current = json.loads(project.run("schema", name).stdout)
    assert published(name) == current, f"run: audit-gate schema {name} > docs/schemas/{name}.json"


def test_outputs_are_valid(project, published, tmp_path):
    project.write({"app.py": project.FLAWED, "odd.py": "# coding: none", "b.py": "format_exc()"})
    report = project.report("--artifacts", tmp_path)
    manifest, score = (
        json.loads((tmp_path / f"{name}.json").read_text()) for name in ("manifest", "sample-score")
    )
    validate(report, published("report"))
    validate(report["findings"][0], published("finding"))
    validate(manifest, published("manifest"))
    validate(score, published("security-score"))
    assert manifest["scores"] == {"sample": score}
    with pytest.raises(ValidationError):
        validate(report["findings"][0] | {"severity": 6}, published("finding"))


def sarif_run(project):
    [run] = json.loads(project.scan("--format=sarif").stdout)["runs"]
    return run


def test_sarif_result_has_place_flow_and_rule(project):
    run = sarif_run(project.write({"my app/é.py": "def run(a):\n    x = '𝄞'; eval(a)\n"}))
    [result] = run["results"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20app/%C3%A9.py"},
        "region": {"startLine": 2, "startColumn": 14, "endLine": 2, "endColumn": 21},
    }
    assert run["columnKind"] == "unicodeCodePoints"
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [step["location"]["message"]["text"] for step in steps] == ["a comes in", "and is used here"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert rule["id"] == result["ruleId"] == "eval-call"
    assert rule["properties"] == {"tags": ["security", "external/cwe/cwe-94"], "security-severity": "9.5"}
    assert all(rule[key]["text"] for key in ("help", "shortDescription", "fullDescription"))


def test_sarif_of_an_incomplete_scan_says_so(project):
    [invocation] = sarif_run(project)["invocations"]
    assert (invocation["executionSuccessful"], invocation["exitCode"]) == (False, 3)
    assert invocation["toolExecutionNotifications"][0]["message"]["text"] == "No source code was found."


def test_source_cannot_plant_a_link_in_sarif(project):
    [result] = sarif_run(project.write({"a.py": "def run(a):\n    eval('[click](target)')"}))["results"]
    assert "[click] (target)" in result["message"]["text"]
