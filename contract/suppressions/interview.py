"""Go through the findings one by one, and ask what to do with each."""

import sys

import typer

from contract.console import emit
from contract.errors import ConfigurationError
from contract.reports.findings import FindingWriter
from contract.reports.page import Page
from contract.scan.run import ScanResult
from contract.suppressions.recording import record_decision
from contract.suppressions.rulings import Ruling, last_day, make_decision
from contract.wording import count


def interview(result: ScanResult) -> None:
    """Each answer is saved at once, so that stopping loses nothing."""
    findings, decided = result.report.findings, 0
    for number, finding in enumerate(findings, 1):
        page = Page.for_stream(sys.stdout)
        FindingWriter(page, result).group([finding], in_full=1)
        emit(f"{page}\n")
        try:
            question = f"{number} of {len(findings)}: (a)ccept, (f)alse, (s)kip or (q)uit"
            answer = typer.prompt(question, default="s", value_proc=_choice)
            if answer == "q":
                break
            if answer == "s":
                continue
            reason = typer.prompt("Reason", value_proc=_reason)
            expires = typer.prompt("Last day, as YYYY-MM-DD", default="never", value_proc=_expiry_answer)
        except typer.Abort:
            break
        decision = make_decision(result, finding, Ruling(reason=reason, expires=expires))
        record_decision(result, finding, decision, is_false=answer == "f")
        decided += 1
    emit(f"\n{count(decided, 'finding')} decided, {len(findings) - decided:,} open.\n")


def _choice(answer: str) -> str:
    word = answer.strip().lower()
    if not word or not any(choice.startswith(word) for choice in ("accept", "false", "skip", "quit")):
        raise typer.BadParameter("answer a, f, s or q")
    return word[0]


def _reason(answer: str) -> str:
    if not answer.strip():
        raise typer.BadParameter("a reason is needed")
    return answer


def _expiry_answer(answer: str) -> str:
    try:
        return "" if answer.strip() == "never" else str(last_day(answer))
    except ConfigurationError as error:
        raise typer.BadParameter(str(error)) from None
