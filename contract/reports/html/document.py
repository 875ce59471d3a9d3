"""Fill the page's templates. Whatever they are given is escaped, and only the page's own script may run."""

import base64
import hashlib
from collections import Counter
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from contract.bench.blind_spots import map_coverage
from contract.bench.taxonomy import ANY
from contract.finding import SEVERITY_NAMES, Finding
from contract.reports.account import account_rows, gap_rows
from contract.reports.changes import change_rows, suppression_rows
from contract.reports.html.exhibits import exhibits_of
from contract.reports.html.passages import passages_of
from contract.reports.page import printable
from contract.reports.remarks import evidence, remarks
from contract.scan.run import ScanResult

MAX_LISTED = 50
MAX_QUOTED_FINDINGS = 500

_TEMPLATES = Path(__file__).with_name("templates")


def to_html(result: ScanResult, *, everything: bool = False) -> str:
    report, limit = result.report, None if everything else MAX_LISTED
    findings = (*report.findings, *report.suppressed)
    quoted = findings if everything else findings[:MAX_QUOTED_FINDINGS]
    style, script = ((_TEMPLATES / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    changes = [*change_rows(report.manifest, limit), *suppression_rows(report, limit)]
    template = _templates().get_template("page.html")
    page = template.render(
        name=result.project.root.name,
        report=report,
        findings=findings,
        facets=[_facets(finding) for finding in findings],
        passages=[passages_of(finding, result) for finding in quoted],
        severities=Counter(finding.severity for finding in report.findings),
        found=Counter((finding.domain, finding.class_) for finding in report.findings),
        gaps=list(gap_rows(report.manifest, limit)),
        changes=changes,
        account=list(account_rows(report, limit))[len(changes) :],
        exhibits=list(exhibits_of(result)),
        maps=map_coverage(result.scan, result.runs, report.manifest.coverage),
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; base-uri 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
    )
    # In ASCII it survives a pipe or a server that assumes another encoding.
    return page.encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.globals |= {
        "SEVERITY_NAMES": SEVERITY_NAMES,
        "ANY": ANY,
        "evidence": evidence,
        "remarks": remarks,
    }
    templates.filters["pieces"] = _pieces
    return templates


def _facets(finding: Finding) -> dict[str, str]:
    """What the page can filter findings by."""
    status = "suppressed" if finding.is_suppressed else "not blocking"
    return {
        "severity": SEVERITY_NAMES[finding.severity],
        "status": "blocking" if finding.blocking else status,
        "reach": finding.reachability,
        "detector": finding.detector,
        "rule": finding.rule,
    }


def _pieces(text: str) -> list[str]:
    """Prose and code by turns, where backticks mark the code."""
    words = " ".join(text.split())
    return [words] if words.count("`") % 2 else words.split("`")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
