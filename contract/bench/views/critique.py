"""The critic's ranking as Markdown. Every word in it comes from the taxonomy or from here."""

from collections import defaultdict

from contract.bench.critic import Critique, Kind, Work
from contract.wording import count

_NEXT_STEPS = {
    Kind.CONTRADICTED: "Mend the detector, or withdraw its claim",
    Kind.NO_DETECTOR: "Write a detector",
    Kind.LOW_RECALL: "Catch the missed cells",
    Kind.NO_CELLS: "Write cells",
    Kind.NOT_RUN: "Measure it with `--llm`",
    Kind.TOO_FEW_CELLS: "Write more cells",
}


def to_markdown(critique: Critique, limit: int | None) -> str:
    lines = [f"# Next work on {critique.domain}", ""]
    if critique.ranked_for_scan:
        shares = ", ".join(f"{share:.0%} {name}" for name, share in critique.exposure.items())
        lines += [f"Ranked for a repository of {shares or 'none of the listed languages'}.", ""]
    if not critique.work:
        return "\n".join([*lines, "The meter shows no gap.\n"])
    shown = critique.work[:limit]
    lines += ["| # | Class | Gap | Evidence | Next step | Band | Priority |", "|--:|---|---|---|---|---|--:|"]
    lines += [_row(rank, work) for rank, work in enumerate(shown, 1)]
    if rest := len(critique.work) - len(shown):
        lines += ["", f"`--all` lists {count(rest, 'more gap')}."]
    return "\n".join(lines) + "\n"


def _row(rank: int, work: Work) -> str:
    languages = defaultdict(list)
    for language, evidence in work.evidence.items():
        languages[evidence].append(language)
    facts = [f"{', '.join(names)}: {evidence}" for evidence, names in languages.items()]
    if work.findings:
        facts.append(f"{count(work.findings, 'finding')} in the scan")
    cells = (
        str(rank),
        f"`{work.class_}`",
        work.kind.replace("-", " "),
        "; ".join(facts),
        _NEXT_STEPS[work.kind],
        f"{work.band}: {work.why_this_band}",
        f"{work.priority:g}",
    )
    return f"| {' | '.join(cells)} |"
