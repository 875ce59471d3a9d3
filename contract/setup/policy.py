"""Give a project its configuration and its baseline."""

from dataclasses import replace

from contract.commands import scan_with_progress
from contract.configuration import find_configuration
from contract.setup.plan import Plan, Step, from_template
from contract.suppressions.baseline import BASELINE, render_baseline
from contract.suppressions.baselining import plan_baseline
from contract.wording import count


def _configure(plan: Plan) -> None:
    if not find_configuration(plan.project.root):
        plan.write(plan.project.root / "audit.toml", from_template("audit.toml.in"))


def _take_baseline(plan: Plan) -> None:
    """One that exists is left alone, or running `init` again would excuse every later flaw."""
    path = plan.project.root / BASELINE
    if plan.read(path) is not None:
        return
    result = scan_with_progress([plan.project.root], replace(plan.options, use_baseline=False))
    update = plan_baseline(result, prune=False)
    plan.write(path, render_baseline(update.marks))
    if update.marks:
        blocking = sum(finding.blocking for finding in result.report.findings)
        plan.notes.append(
            f"The baseline excuses {count(len(update.marks), 'finding')}, of which {blocking or 'none'}"
            " would block. They still need mending: audit-gate scan --all lists them."
        )
    plan.notes += [f"The baseline is incomplete: {gap}" for gap in update.gaps]
    if update.gaps:
        plan.notes.append("Once that is mended, run audit-gate baseline.")


STEPS = (
    Step("config", "Write audit.toml", _configure, lambda plan: True),
    Step("baseline", "Excuse the findings that are there now", _take_baseline, lambda plan: True),
)
