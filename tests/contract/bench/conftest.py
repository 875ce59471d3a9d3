"""A domain made for one test, with the commands to run on it."""

import itertools
import json
import textwrap
from pathlib import Path

import pytest
import tomlkit
from typer.testing import CliRunner

import bench
import gate
from contract import discovery
from contract.bench.corpus import part_of
from contract.bench.request import Part

DETECTOR = (Path(__file__).parent / "lab_detector.py").read_text()
CLASSES = """
    version = 1
    languages = { python = ["python"], go = ["go"] }
    class = [
        { id = "evaluation", title = "Text run as <code>", band = 3, weight = 3 },
        { id = "naming", title = "A misleading name", band = 1, weight = 1 },
        { id = "ordering", title = "Steps out of order", band = 2 },
    ]
"""

numbers = itertools.count()


class Lab:
    def __init__(self, root):
        self.root = root
        # Python keeps a domain's modules under its name, so no two tests may share one.
        self.name = f"lab{next(numbers)}"
        self.folder = root / self.name
        self.corpus = self.folder / "corpus"
        self.cells = 0
        assert self.invoke(bench.app, "new", "domain", self.folder).exit_code == 0
        self.write(self.folder / "taxonomy/classes.toml", CLASSES)

    def write(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"))

    def rule(self, name="evaluates", class_="evaluation", *, keys=None, regex=r"\beval\(", **pattern):
        words = {"title": "Flawed", "why": "It is.", "fix": "Mend it."}
        return {"id": name, "class": class_, **words, **(keys or {}), "pattern": {"regex": regex, **pattern}}

    def detector(self, *rules, name="lines", band=3):
        folder = self.folder / "detectors" / name
        self.write(folder / "detector.py", DETECTOR.replace("BAND = 3", f"BAND = {band}"))
        self.write(folder / "rules.toml", tomlkit.dumps({"version": 1, "rule": list(rules or [self.rule()])}))

    def cell(self, call="eval", fix="float", *, class_="evaluation", part=Part.TUNING, twins=None, **label):
        """Each has a shape of its own, unless it is given its `twins`. Returns its name."""
        self.cells += 1
        ids = (f"cell{self.cells:02}-{number}" for number in itertools.count())
        cell_id = next(cell_id for cell_id in ids if part_of(cell_id) == part)
        code = "def total(formula):\n    return {}(formula)" + " + 1" * self.cells + "\n"
        folder = self.corpus / class_ / cell_id
        for path, text in (twins or {"vuln.py": code.format(call), "safe.py": code.format(fix)}).items():
            self.write(folder / path, text)
        usual = {"rule": "evaluates", "file": "vuln.py", "line": 2, "why": "The formula is run."}
        self.write(folder / "canonical.json", json.dumps({"id": cell_id, "class": class_, **usual, **label}))
        return f"{class_}/{cell_id}"

    def several(self, number, *arguments, **keywords):
        return [self.cell(*arguments, **keywords) for _ in range(number)]

    def invoke(self, app, *arguments):
        # As a new process would, so that a test can change a rule between two commands.
        discovery._load_domain.cache_clear()
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    def bench(self, command, *arguments):
        return self.invoke(bench.app, command, self.name, "--domain", self.folder, "--jobs=1", *arguments)

    def result(self, command, *arguments, exit_code=0):
        outcome = self.bench(command, "--format=json", *arguments)
        assert outcome.exit_code == exit_code, outcome.output
        [result] = json.loads(outcome.stdout)
        return result

    def refusal(self, command, *arguments):
        outcome = self.bench(command, *arguments)
        assert (outcome.exit_code, outcome.stdout) == (2, "")
        return outcome.stderr

    def scan(self, files, *arguments):
        for path, text in files.items():
            self.write(self.root / "target" / path, text)
        installed = (f"--skip={d.name}" for domain in discovery.discover() for d in domain.detectors)
        return self.invoke(
            gate.app, "scan", self.root / "target", "--domain", self.folder, *installed, *arguments
        )


@pytest.fixture
def lab(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Lab(tmp_path)
