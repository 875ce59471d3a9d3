"""A sweep for a person: the tables first, then what went wrong, then the verdict."""

from collections.abc import Mapping

from contract.bench.attribution import Miss
from contract.bench.rates import Rate
from contract.bench.scorecard import Scorecard
from contract.bench.sweep import Figures
from contract.reports.layout import write_heading, write_rows, write_table, write_verdict
from contract.reports.page import Page, Span, Style
from contract.wording import count


def write_scorecard(page: Page, card: Scorecard, *, everything: bool = False) -> None:
    rolls = f"; bands 1 and 2 as a rate over {card.rolls} rolls" if card.rolls > 1 else ""
    write_heading(page, card.domain, f"{count(card.overall.safe_flagged.total, 'pair')}{rolls}")
    rules = {name: figures for name, figures in card.by_rule.items() if everything or _has_faults(figures)}
    _write_figures(page, "Class", card.by_class)
    _write_figures(page, "Rule" if everything else "Rule with faults", rules)
    _write_figures(page, "Language", card.by_language)
    _write_figures(page, "Detector", card.by_detector)
    _write_figures(page, "Part", card.by_part)
    write_table(
        page,
        ("If deleted", "Catches", "It alone", "Recall without it"),
        (
            (row.detector, f"{row.catches:g}", str(len(row.alone)), _brief(row.recall_without))
            for row in card.delete_test
        ),
    )
    _write_faults(page, card, everything)
    _write_summary(page, card)


def _has_faults(figures: Figures) -> bool:
    return figures.recall_with_known_misses.is_under(1) or figures.safe_flagged.hits > 0


def _write_figures(page: Page, title: str, groups: Mapping[str, Figures]) -> None:
    rows = [
        (name, _brief(row.recall), _brief(row.recall_with_known_misses), _brief(row.precision))
        for name, row in groups.items()
    ]
    if rows:
        write_table(page, (title, "Recall (95% interval)", "With known misses", "Precision"), rows)


def _brief(rate: Rate) -> Span:
    if rate.value is None:
        return "-", Style.FAINT
    text = f"{rate.value:>4.0%} of {rate.total:<3} ({rate.low * 100:.0f}-{rate.high * 100:.0f})"
    return text, Style.WARNING if rate.is_under(1) else Style.PLAIN


def _write_faults(page: Page, card: Scorecard, everything: bool) -> None:
    misses = [_describe(miss) for miss in card.misses if everything or not miss.known]
    if hidden := len(card.misses) - len(misses):
        misses.append(f"{hidden} known, which --all lists")
    write_rows(page, "Missed", misses)
    alarms = (
        f"{alarm.cell}: {alarm.rule} at {alarm.place}{' (known)' if alarm.known else ''}"
        for alarm in card.false_alarms
    )
    write_rows(page, "False alarms", alarms)
    advice = (
        f"{item.rule}: {item.action}{'' if item.value is None else f' {item.value}'}; {item.reason}"
        for item in card.recommendations.rules
        if item.action != "keep"
    )
    write_rows(page, "Recommended", advice)
    write_rows(page, "Lost", card.lost or (), Style.BAD)
    write_rows(page, "Not examined", card.failures, Style.WARNING)
    page.gap()


def _describe(miss: Miss) -> str:
    blame = f"{miss.rule}, {miss.cause}" if miss.rule else "no rule, a coverage gap"
    rolls = f"; caught in {miss.caught:.0%} of the rolls" if miss.caught else ""
    return f"{miss.cell}: {blame}{rolls}{' (known)' if miss.known else ''}"


def _write_summary(page: Page, card: Scorecard) -> None:
    overall = card.overall
    recalls = [f"{overall.recall} on admitted cells", f"{overall.recall_with_known_misses} with known misses"]
    write_rows(page, "Recall", recalls)
    write_rows(page, "Precision", [str(overall.precision)])
    write_rows(page, "Safe flagged", [str(overall.safe_flagged)])
    if llm := card.llm:
        before, after = llm.band_3, llm.all_bands
        recall = f"{before.recall_with_known_misses} with band 3; {after.recall_with_known_misses} with it"
        flagged = f"{before.safe_flagged} with band 3; {after.safe_flagged} with it"
        write_rows(
            page, "Model", [f"{llm.model}: {llm.usage}", f"recall {recall}", f"safe flagged {flagged}"]
        )
    if card.other_band:
        write_rows(page, "Left out", [f"{count(card.other_band, 'cell')} for a band that did not run"])
    write_rows(page, "Written", card.written)
    if card.lost is None and not card.written:
        write_rows(page, "Baseline", ["none to compare with; audit-bench run --update writes one"])
    unexamined = [f"{count(len(card.failures), 'failure')} to examine a twin"] if card.failures else []
    write_verdict(page, card.status, [*unexamined, *card.breaches] or ["within every limit"])
