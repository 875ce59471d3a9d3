"""The rules in force in a project, as a list or one by one."""

from typing import Any

from contract.finding import SEVERITY_NAMES
from contract.project import Project
from contract.reports.findings import SEVERITY_STYLES, severity_label
from contract.reports.page import Page, Style
from contract.rules import Rule, Status
from contract.wording import count


def describe_rule(project: Project, rule: Rule) -> dict[str, Any]:
    return {
        **rule.model_dump(mode="json", exclude={"pattern"}),
        "domain": project.detectors[rule.detector].domain,
        "detector": rule.detector,
        "severity": project.severity(rule),
    }


def write_rule_list(page: Page, project: Project) -> Page:
    rules = sorted(project.rules.values(), key=lambda rule: (rule.detector, -project.severity(rule), rule.id))
    id_width = max((len(rule.id) for rule in rules), default=0)
    weakness_width = max((len(rule.weakness) for rule in rules), default=0)
    for detector in project.detectors.values():
        own = [rule for rule in rules if rule.detector == detector.name]
        page.line(
            (detector.name, Style.STRONG), (f"  {detector.domain}, {count(len(own), 'rule')}", Style.FAINT)
        )
        for rule in own:
            severity = project.severity(rule)
            page.line(
                (f"  {severity} {SEVERITY_NAMES[severity]:<8}", SEVERITY_STYLES[severity]),
                (f"  {rule.id:<{id_width}}", Style.PLACE),
                (f"  {rule.weakness:<{weakness_width}}", Style.FAINT),
                f"  {rule.title}",
                ("" if rule.status == Status.ENABLED else f"  ({rule.status})", Style.WARNING),
            )
        page.gap()
    page.line(("audit-gate explain RULE gives a rule's reason and fix.", Style.FAINT))
    return page


def write_rule(page: Page, project: Project, rule: Rule) -> Page:
    severity = project.severity(rule)
    page.line(severity_label(severity), (f"  {rule.title}", Style.STRONG), (f"  {rule.id}", Style.FAINT))
    page.gap()
    page.paragraph(("  Why  ", Style.STRONG), rule.why)
    page.paragraph(("  Fix  ", Style.GOOD), rule.fix)
    page.gap()
    facts = {
        "Severity": f"{severity}, by the policy for {rule.weakness}",
        "Class": rule.class_,
        "Detector": rule.detector,
        "Status": rule.status,
        "Confidence": f"starts at {rule.confidence:g}; reported from {rule.threshold:g}",
        "Evidence floor": rule.evidence_floor,
        "Tags": ", ".join(rule.tags),
    }
    for label, text in facts.items():
        page.paragraph((f"  {label:<16}", Style.FAINT), text)
    return page
