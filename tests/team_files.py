"""A small project with one of each file that a team writes for the gate, and a way to read them all."""

import textwrap
from functools import cache
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory

from contract.remedy.plan import load_plan
from contract.scan.options import Options
from contract.scan.run import scan_folder

PLAN = ".audit/plans/fix.toml"
SOURCE = """
import inbox, reports

def by_name(): reports.run(inbox.read())
def by_date(): reports.run(inbox.read())
def by_size(): reports.run(inbox.read())
def by_kind(): reports.run(inbox.read())
"""
_TEMPLATES = {
    "audit.toml": """
        version = 1
        exclude = ["/déjà vu/"]
        [security]
        policy = "our policy.csv"
        models = ["models.toml"]
        rules = ["rules.toml"]
        overrides.log-injection.status = "shadow"
        score = { minimum = 70, blocking = true }
        [[waivers]]
        gap = "unread-language"
        reason = "Zoë has a scanner for it."
    """,
    "our policy.csv": """
        CWE ID,Name,Flaw Severity,Static,Dynamic
        564,"Requête, injectée",2,X,
    """,
    "models.toml": """
        version = 1
        language = "python"
        kinds.report = {}
        [[source]]
        names = ["inbox.read()"]
        [[sink]]
        names = ["reports.{run,queue}()"]
        kinds = ["report"]
        args = ["0|statement"]
        when = [{ arg = "dry", present = false }]
    """,
    "rules.toml": """
        version = 1
        detector = "sast"
        [[rule]]
        id = "report-injection"
        class = "sql-injection"
        cwe = 564
        title = "Entrée dans un rapport"
        why = "Reports read every tenant."
        fix = "Pass a parameter."
        pattern = { sink = "report", sources = ["input"] }
    """,
    ".audit/baseline.jsonl": """
        {"format":"audit-baseline","version":1}
        {"path":"café.py","rule":"report-injection","symbol":"by_name",$mark}
    """,
    ".audit/triage.toml": """
        version = 1
        [[accepted]]
        finding = "$by_date"
        reason = "Zoë agreed."
        expires = 2999-01-01
    """,
    ".audit/ledger.toml": """
        version = 1
        rules.open-redirect = { status = "shadow", threshold = 0.6 }
        policy.scope = { CWE-117 = "dynamic" }
        [[false_positives]]
        finding = "$by_size"
        reason = "Zoë checked."
    """,
    PLAN: """
        version = 1
        checkpoints = [{ id = "storage", run = "layers" }]
        [[tasks]]
        id = "first"
        outcome = "Bind the name"
        writes = ["café.py"]
        red_green = "true"
        checkpoints = ["storage"]
        context = [{ path = "café.py", lines = [1, 2] }]
        [[tasks]]
        id = "second"
        outcome = "Bind the date"
        needs = ["first"]
        writes = ["café.py"]
        red_green = "true"
    """,
}
NAMES = list(_TEMPLATES)


@cache
def team_files():
    """Of the four findings, the baseline, the triage and the ledger each excuse one."""
    texts = {name: textwrap.dedent(text).lstrip() for name, text in _TEMPLATES.items()}
    with TemporaryDirectory() as folder:
        write_team_project(Path(folder), {name: text for name, text in texts.items() if "$" not in text})
        findings = {finding.symbol: finding for finding in read_team_project(Path(folder))[0].findings}
    first = findings["by_name"]
    values = {symbol: finding.id for symbol, finding in findings.items()}
    values["mark"] = f'"id":"{first.id}","fingerprint":"{first.fingerprint}","reachability":"reachable"'
    return {name: Template(text).substitute(values) for name, text in texts.items()}


def write_team_project(root, texts):
    for name, text in {"café.py": SOURCE, "déjà vu/old.py": SOURCE, **texts}.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode() if isinstance(text, str) else text)


def read_team_project(root):
    return scan_folder(root, Options(only=["sast"], jobs=1)).report, load_plan(root / PLAN)
