"""Ids, duplicates and secrets."""

import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contract.scan.options import Options
from contract.scan.run import scan_folder


def ids(project, source):
    return [finding["id"] for finding in project.write({"app.py": source}).findings()]


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    above=st.sampled_from(["\n", "# note\n", "x = 1\n"]),
    lines=st.integers(1, 30),
    space=st.text(" \n", max_size=3),
)
def test_id_survives_moved_lines_and_reformatting(project, above, lines, space):
    moved = f"{above * lines}def run(a):\n    eval({space}a{space})\n"
    assert ids(project, moved) == ids(project, "def run(a):\n  eval(a)\n") != []


def test_second_copy_of_a_line_is_a_new_finding(project):
    [original] = ids(project, "eval(a)\n")
    first, second = ids(project, "eval(a)\neval(a)\n")
    assert first == original != second


def test_unlike_finding_above_does_not_take_the_id(project):
    assert ids(project, "eval(b)\neval(a)\n")[1:] == ids(project, "eval(a)\n")


def test_one_flaw_under_two_rules_is_one_finding_with_the_better_evidence(project):
    assert [finding["rule"] for finding in project.write({"a.py": "exec(eval(a))"}).findings()] == [
        "eval-call"
    ]


@pytest.mark.parametrize("source", ["eval(a); eval(b)", "Markup(eval(a))"])
def test_distinct_flaws_on_one_line_stay_apart(project, source):
    assert len(ids(project, source)) == 2


def test_rule_in_shadow_displaces_no_finding(project):
    project.write({"a.py": "exec(eval(a))", "audit.toml": 'sample.overrides.eval-call.status = "shadow"'})
    assert [finding["rule"] for finding in project.findings()] == ["exec-call"]


def test_folder_can_be_scanned_in_process(project, cache_folder, pytestconfig):
    options = Options(only=["calls"], own_domains=[pytestconfig.rootpath / "tests/sample"])
    [finding] = scan_folder(project.write({"app.py": project.FLAWED}).root, options).report.findings
    assert (finding.rule, finding.symbol, finding.place.line) == ("eval-call", "calculate", 3)
    assert not cache_folder.exists()


@pytest.mark.parametrize("status", ["enabled", "shadow"])
def test_secret_is_in_no_report_and_no_cache(project, cache_folder, status):
    project.write(
        {
            "audit.toml": f'sample.overrides.written-password.status = "{status}"',
            "settings.py": 'eval(a); password = "correct-horse"\npassword = "pin77"',
            ".env": "PASSWORD=battery-staple",
            "app.py": 'def run(a):\n    eval("db://correct-horse@host" + "battery-staple" + "pin77")',
        }
    )
    outputs = [project.scan("--all", "--format", form).stdout for form in ("terminal", "json", "sarif") * 2]
    outputs += [path.read_bytes().decode("latin-1") for path in cache_folder.rglob("*") if path.is_file()]
    assert 'eval(a); password = "*************"' in outputs[0]
    for secret in ("correct-horse", "battery-staple", "pin77"):
        assert not any(secret in output for output in outputs)


def test_secrets_id_tells_nothing_of_its_value(project):
    assert ids(project, 'password = "one"') == ids(project, 'password = "another"') != []


def test_output_is_the_same_whatever_the_workers_and_the_cache(project):
    project.write({f"app/view{number}.py": project.FLAWED for number in range(40)})
    ways = (["--jobs=1", "--no-cache"], ["--jobs=3"], ["--jobs=2"])
    [output] = {project.scan("--format=json", *flags).stdout for flags in ways}
    assert len(json.loads(output)["findings"]) == 40
