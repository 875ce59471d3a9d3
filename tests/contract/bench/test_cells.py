"""A malformed cell is an error that names its file, and a cell as people save it is the same cell."""

import json
import shutil

import jsonschema
import pytest

import bench


@pytest.fixture
def folder(lab):
    lab.detector()
    return lab.corpus / lab.cell()


@pytest.mark.parametrize(
    ("label", "problem"),
    [
        ({"line": 40}, "nothing on line 40"),
        ({"line": "2"}, "line: should be a whole number"),
        ({"file": "main.py"}, '"main.py" is not in vuln'),
        ({"id": "other"}, "differs from its folder"),
        ({"why": " "}, "why"),
        ({"fix_sha": "HEAD"}, "fix_sha"),
        ({"known_mis": True}, 'did you mean "known_miss"?'),
        ({"class_": "evaluations"}, 'did you mean "evaluation"?'),
        ({"class_": "naming"}, 'reports the class "evaluation"'),
    ],
)
@pytest.mark.parametrize("command", ["conform", "run"])
def test_wrong_label(lab, folder, command, label, problem):
    cell = lab.cell(**label)
    message = lab.refusal(command)
    assert f"{cell}/canonical.json" in message
    assert problem in message


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda folder: (folder / "canonical.json").unlink(), "canonical.json: no such file"),
        (lambda folder: (folder / "canonical.json").write_text("{"), "canonical.json: not valid JSON"),
        (lambda folder: (folder / "safe.py").unlink(), "the safe twin is missing"),
        (lambda folder: shutil.copy(folder / "vuln.py", folder / "safe.py"), "vuln.py: is the same"),
        (lambda folder: (folder / "noop.py").write_text("pass"), 'set "guarded": true'),
        (lambda folder: (folder / "vulm.py").write_text("pass"), "vulm.py: is no twin"),
        (lambda folder: (folder.parent / "stray.py").write_text("pass"), "stray.py: belongs to no cell"),
    ],
)
def test_wrong_folder(lab, folder, damage, problem):
    damage(folder)
    assert problem in lab.refusal("run")


def test_malformed_cell_does_not_stop_the_check_of_another(lab, folder):
    lab.cell(line=40)
    assert lab.result("conform", "--cell", folder.name)["conforming"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_cell_saved_on_windows(lab, folder, encoding):
    label = folder / "canonical.json"
    label.write_text(label.read_text() + "\n", encoding=encoding, newline="\r\n")
    for twin in folder.glob("*.py"):
        twin.write_text(twin.read_text(), encoding=encoding.replace("16", "8"), newline="\r\n")
    (folder / "Thumbs.db").write_bytes(b"\0")
    assert lab.result("conform")["conforming"] == 1


def test_twins_may_be_folders(lab, folder):
    code = "def total(formula):\n    return {}(formula)\n"
    twins = {"vuln/shop/sums.py": code.format("eval"), "safe/shop/sums.py": code.format("float")}
    lab.cell(twins=twins, file="shop/sums.py")
    assert lab.result("conform")["conforming"] == 2


def test_own_corpus_has_its_own_baseline_and_leaves_the_meter_alone(lab, folder):
    own = lab.root / "ours"
    lab.corpus = own
    lab.several(2)
    card = lab.result("run", "--corpus", own, "--update")
    assert card["overall"]["recall"]["total"] == 2
    assert card["written"] == ["ours/baseline.json"]


@pytest.mark.parametrize("name", ["cell", "recommendations"])
def test_published_schema_is_current(lab, pytestconfig, name):
    published = (pytestconfig.rootpath / f"docs/schemas/{name}.json").read_text()
    current = lab.invoke(bench.app, "schema", name).stdout
    assert published == current, f"run: audit-bench schema {name} > docs/schemas/{name}.json"


def test_label_fits_the_published_schema(folder, pytestconfig):
    schema = json.loads((pytestconfig.rootpath / "docs/schemas/cell.json").read_text())
    label = json.loads((folder / "canonical.json").read_text())
    jsonschema.validate(label, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**label, "line": 0}, schema)
