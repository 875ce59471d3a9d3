"""`scan --llm --dry-run`: what would be sent, and about how many tokens it comes to."""

from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel
from contract.ladder.brief import Scope
from contract.ladder.llm import Llm
from contract.ladder.planning import Plan, make_plans
from contract.ladder.spending import Tally, estimate_tokens
from contract.reports.page import Page, Style
from contract.scan.context import Scan
from contract.scan.detection import run_detectors
from contract.scan.manifest import DetectorState
from contract.wording import count

SCOPES_SHOWN = 20


class Passage(DataModel):
    path: str
    first: int
    last: int


class PreviewedScope(DataModel):
    detector: str
    title: str
    band: int
    questions: dict[str, str]
    passages: tuple[Passage, ...]
    code: str = Field(description="Exactly as it is sent.")
    code_tokens: int
    calls: int
    tokens: int = Field(description="Sent in those calls, with the instructions.")


class Preview(DataModel):
    """The calls that are made whatever the model answers. Tool use and the judge add to them."""

    version: Literal[1] = 1
    model: str | None
    budget: int
    instructions: dict[str, str] = Field(description="By detector.")
    scopes: tuple[PreviewedScope, ...]
    calls: int
    tokens: int
    cost: float | None


def preview(scan: Scan, llm: Llm) -> Preview:
    plans, instructions = make_plans(scan, run_detectors(scan), llm.settings.rolls), dict[str, str]()
    scopes = []
    for plan in plans:
        if isinstance(plan, Plan):
            scopes += [_of_scope(plan, scope, instructions) for scope in plan.brief.scopes]
        elif plan.state == DetectorState.FAILED:
            raise RuntimeError(f"the {plan.detector} detector failed: {plan.reason}")
    total = Tally(sum(scope.calls for scope in scopes), sum(scope.tokens for scope in scopes))
    return Preview(
        model=llm.model.label if llm.model else None,
        budget=llm.settings.budget,
        instructions=instructions,
        scopes=tuple(scopes),
        calls=total.calls,
        tokens=total.tokens,
        cost=total.cost(llm.usage.price) if llm.usage.price else None,
    )


def write_preview(page: Page, planned: Preview, *, everything: bool) -> Page:
    for text in planned.instructions.values() if everything else ():
        _write_text(page, text)
    page.line(("Band  Calls   Tokens  Scope", Style.STRONG))
    for scope in planned.scopes if everything else planned.scopes[:SCOPES_SHOWN]:
        files = count(len({passage.path for passage in scope.passages}), "file")
        figures = f"{scope.band:>4}  {scope.calls:>5}  {scope.tokens:>7,}  "
        page.line(
            figures, (scope.title, Style.PLACE), (f"  {files}; {', '.join(scope.questions)}", Style.FAINT)
        )
        if everything:
            _write_text(page, "\n\n".join((scope.code, *scope.questions.values())))
    if not everything and len(planned.scopes) > SCOPES_SHOWN:
        page.line((f"and {len(planned.scopes) - SCOPES_SHOWN:,} more", Style.FAINT))
    page.gap()
    cost = "" if planned.cost is None else f", costing {planned.cost:,.2f}"
    fit = "within" if planned.tokens <= planned.budget else "over"
    page.paragraph(
        ("DRY RUN  ", Style.WARNING),
        f"Nothing was sent. {count(len(planned.scopes), 'scope')} would take {count(planned.calls, 'call')} "
        f"and about {planned.tokens:,} tokens{cost}, which is {fit} the budget of {planned.budget:,}. "
        "Replies, tool use and the judge add to that; cached answers are free."
        + ("" if everything else " --all shows the text."),
    )
    return page


def _of_scope(plan: Plan, scope: Scope, instructions: dict[str, str]) -> PreviewedScope:
    code = plan.source.show_scope(scope)
    requests = [plan.request(code, q, roll) for q in scope.questions for roll in range(plan.first_rolls(q))]
    system_prompt = instructions.setdefault(plan.detector, requests[0].system_prompt)
    return PreviewedScope(
        detector=plan.detector,
        title=plan.source.hide(scope.title),
        band=max(question.band for question in scope.questions),
        questions={question.name: question.wording for question in scope.questions},
        passages=tuple(Passage(path=p.path, first=p.first, last=p.last) for p in sorted(scope.pieces)),
        code=code,
        code_tokens=estimate_tokens(code),
        calls=len(requests),
        tokens=sum(estimate_tokens(system_prompt + request.material) for request in requests),
    )


def _write_text(page: Page, text: str) -> None:
    page.gap()
    for line in text.split("\n"):
        page.line(f"      {line}")
    page.gap()
