"""The admission gate lets a sound detector in, and keeps out each kind of unsound one."""

import pytest

from contract.bench.request import Part

GUARDED = "def total(formula):\n    if {}:\n        {}\n    return eval(formula)\n"
GUARD_TWINS = {
    "vuln.py": "def total(formula):\n    return eval(formula)\n",
    "safe.py": GUARDED.format("not formula.isdigit()", "raise ValueError"),
    "flipped.py": GUARDED.format("formula.isdigit()", "raise ValueError"),
    "noop.py": GUARDED.format("not formula.isdigit()", "pass"),
}
SOUND_GUARD = r"if not \w+\.isdigit\(\):[^:]*raise"


def failed_cases(lab, *arguments):
    return [failure["case"] for failure in lab.result("conform", *arguments, exit_code=1)["failures"]]


def test_sound_detector_is_admitted(lab):
    lab.detector()
    lab.several(2)
    result = lab.bench("conform")
    assert result.exit_code == 0
    assert "2 of 2 cells conform" in result.stdout


@pytest.mark.parametrize(
    ("pattern", "cases"),
    [
        pytest.param({"regex": "(?m)^"}, ["safe"], id="always fires"),
        pytest.param({"regex": "(?!)"}, ["vuln"], id="never fires"),
        pytest.param({"regex": r"eval\(\s*formula"}, ["vuln, renamed"], id="matches on names"),
        pytest.param({"regex": r"eval\(\w+\)"}, ["vuln, restyled"], id="matches on layout"),
        pytest.param({"shift": -1}, ["vuln"], id="points at the wrong line"),
        pytest.param({"crash": True}, ["vuln", "safe"], id="crashes"),
    ],
)
def test_unsound_detector_is_rejected(lab, pattern, cases):
    lab.detector(lab.rule(**pattern))
    lab.cell()
    assert failed_cases(lab) == cases


def test_pinned_name_is_not_renamed(lab):
    lab.detector(lab.rule(regex=r"eval\(\s*formula"))
    lab.cell(pinned=["formula"])
    assert lab.result("conform")["conforming"] == 1


def test_guard_must_count_by_its_polarity_and_effect(lab):
    lab.cell(twins=GUARD_TWINS, guarded=True)
    lab.detector(lab.rule(unless="isdigit"))
    assert failed_cases(lab) == ["flipped", "noop"]
    lab.detector(lab.rule(unless=SOUND_GUARD))
    assert lab.result("conform")["failures"] == []


def test_rule_that_accepts_a_guard_needs_its_mutants(lab):
    lab.detector(lab.rule(unless="isdigit"))
    cell = lab.cell(twins={name: GUARD_TWINS[name] for name in ("vuln.py", "safe.py")})
    [failure] = lab.result("conform", exit_code=1)["failures"]
    assert f"accepts a guard in {cell}" in failure["problem"]


def test_detector_and_enabled_rule_need_an_admitted_cell(lab):
    in_shadow = lab.rule("tried-out", regex="exec", keys={"status": "shadow"})
    lab.detector(lab.rule(), lab.rule("compiles", regex="compile"), in_shadow)
    lab.detector(lab.rule("unlisted", "no-such-class"), name="idle")
    lab.cell()
    lab.cell("exec", rule="compiles", known_miss=True)
    failures = lab.result("conform", exit_code=1)["failures"]
    assert [failure["subject"] for failure in failures] == ["idle", "idle", "unlisted", "compiles"]


def test_empty_corpus_does_not_pass(lab):
    assert failed_cases(lab) == ["admission"]


def test_known_faults_are_excused_and_told_when_mended(lab):
    lab.detector()
    lab.cell("exec", known_miss=True)
    lab.cell(fix="ast.eval", known_false_alarm=True)
    mended = lab.cell(known_miss=True)
    assert lab.result("conform")["outdated_marks"] == [f'{mended}: "known_miss"']


def test_known_miss_must_still_be_quiet_on_its_fix(lab):
    lab.detector()
    lab.cell()
    lab.cell("exec", "eval", known_miss=True)
    assert failed_cases(lab) == ["safe"]


def test_misspelt_rule_is_named(lab):
    lab.detector()
    cell = lab.cell(rule="evaluate")
    assert 'did you mean "evaluates"?' in lab.bench("conform", "--cell", cell).stdout


def test_held_out_cell_shows_its_findings_only_when_named(lab):
    lab.detector()
    cell = lab.cell(fix="ast.eval", part=Part.HELD_OUT)
    assert "found evaluates" not in lab.bench("conform").stdout
    assert "found evaluates at app.py:2" in lab.bench("conform", "--cell", cell).stdout


def test_filters_choose_cells(lab):
    lab.detector()
    lab.detector(lab.rule("vague", "naming", regex="stuff"), name="names")
    first, _ = lab.several(2)
    lab.cell("stuff", class_="naming", rule="vague", part=Part.HELD_OUT)
    lab.cell(language="go")
    for option, cells in {
        "--detector=names": 1,
        "--class=evaluation": 3,
        "--language=go": 1,
        "--part=held-out": 1,
        f"--cell={first}": 1,
    }.items():
        assert lab.result("conform", option)["cells"] == cells


@pytest.mark.parametrize("option", ["--detector=line", "--class=evaluate", "--language=c", "--cell=none"])
def test_filter_that_matches_nothing_is_an_error(lab, option):
    lab.detector()
    lab.cell()
    assert "error: " in lab.refusal("conform", option)


def test_model_is_judged_by_the_majority_of_its_rolls(lab):
    lab.cell(class_="ordering", rule=None)
    lab.detector(lab.rule("early", "ordering", rolls=[0, 2]), name="model", band=2)
    assert lab.result("conform")["other_band"] == 1
    assert lab.result("conform", "--llm")["other_band"] == 0
    lab.detector(lab.rule("early", "ordering", rolls=[0]), name="model", band=2)
    assert "in 2 of 3 rolls" in lab.bench("conform", "--llm").stdout
    assert "--rolls" in lab.refusal("conform", "--llm", "--rolls=2")
