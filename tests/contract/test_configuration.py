import codecs

import pytest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nexlude = ["a"]', 'audit.toml:2: exlude: unknown key; did you mean "exclude"?'),
        (
            "[sample.score]\nminimun = 3",
            'audit.toml:2: sample.score.minimun: unknown key; did you mean "minimum"?',
        ),
        ("[securty]", 'audit.toml:1: securty: unknown key; did you mean "security"?'),
        ('[sample.overrides.eval-call]\nstate = "x"', 'did you mean "status"?'),
        (
            '[sample.overrides.evl-call]\nstatus = "shadow"',
            ":1: sample.overrides.evl-call: unknown rule; did",
        ),
        ('exclude = "build"', "audit.toml:1: exclude: should be a list, in [brackets], not 'build'"),
        ('exclude = ["!"]', "write it as in .gitignore"),
        ("fail_on = 9", "fail_on: should be less than or equal to 5, not 9"),
        ("fail_on = true", "fail_on: should be a whole number, not True"),
        ('include = ["tests"]', "include[1]: should be 'test', 'vendored'"),
        ('skip = ["cals"]', 'audit.toml:1: skip[1]: unknown detector; did you mean "calls"?'),
        ("version = 2", "version: should be 1, not 2"),
        (
            '[[waivers]]\ngap = "no-source"\nreason = "a"\n[[waivers]]\ngap = "no-source"',
            "audit.toml:4: waivers[2].reason: missing; add this key",
        ),
        ("fail_on = = 3", "audit.toml: not valid TOML: Invalid value (at line 1, column 11)"),
        pytest.param("a = " + "[" * 5000, "too deeply nested", id="nested"),
        ('[sample]\nmodels = ["nowhere.toml"]', 'sample.models[1]: "nowhere.toml" is not a file'),
        ('[sample]\npolicy = "../outside.tsv"', 'sample.policy: "../outside.tsv" is outside the project'),
    ],
)
def test_broken_configuration_names_file_key_and_fix(project, text, message):
    project.write({"app.py": project.CLEAN, "audit.toml": text.encode(), "../outside.tsv": ""})
    assert message in project.refusal()


def test_setting_cannot_name_a_link_out_of_the_project(project):
    project.write({"audit.toml": '[sample]\nrules = ["rules.toml"]', "../outside.toml": "version = 1"})
    (project.root / "rules.toml").symlink_to("../outside.toml")
    assert "outside the project" in project.refusal()


def test_configuration_cannot_be_a_link_out_of_the_project(project):
    project.write({"../outside.toml": "private = 1"})
    (project.root / "audit.toml").symlink_to("../outside.toml")
    assert "links out of the project" in project.refusal()


def test_pyproject_can_hold_the_configuration(project):
    project.write({"app.py": project.CLEAN, "old/a.py": project.FLAWED})
    assert project.write({"pyproject.toml": '[tool.audit]\nexclude = ["./old/"]'}).coverage()["excluded"] == 1
    project.write({"pyproject.toml": "[project]\n[tool.audit]\nfailon = 3"})
    assert "pyproject.toml:3: tool.audit.failon: unknown key" in project.refusal()


def test_broken_pyproject_without_our_table_stops_nothing(project):
    assert project.write({"app.py": project.CLEAN, "pyproject.toml": "[{{ name }}"}).scan().exit_code == 0


def test_two_configurations_are_ambiguous(project):
    assert "keep only one" in project.write({"audit.toml": "", "pyproject.toml": "[tool.audit]"}).refusal()


@pytest.mark.parametrize("saved", [codecs.BOM_UTF8 + b"fail_on = 4\r\n", "fail_on = 4\r\n".encode("utf-16")])
def test_configuration_saved_on_windows_is_understood(project, saved):
    assert project.write({"audit.toml": saved, "app.py": "Markup(a)\n"}).scan().exit_code == 1


def test_skipped_detector_is_named_in_the_report(project):
    result = project.write(
        {"audit.toml": 'skip = ["fragile"]', "app.py": project.CLEAN, "a.data": "{"}
    ).scan()
    assert result.exit_code == 0
    assert "fragile (skip in audit.toml)" in result.stdout


@pytest.mark.parametrize(
    ("page", "first_line", "file"),
    [
        ("configuration", "version = 1\nexclude", "audit.toml"),
        ("policy", "[security.score]", "audit.toml"),
        ("policy", "version = 1", ".audit/ledger.toml"),
    ],
)
def test_documented_example_loads(project, pytestconfig, page, first_line, file):
    blocks = (pytestconfig.rootpath / f"docs/{page}.md").read_text().split("```toml\n")
    [example] = (block.partition("```")[0] for block in blocks if block.startswith(first_line))
    assert project.write({file: example, "app.py": project.CLEAN}).scan().exit_code == 0
