"""The coverage meter as a heat map, in one HTML file that loads and runs nothing."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from string import Template

from contract.bench.blind_spots import WEAK_RECALL
from contract.bench.meter import MIN_PAIRS, Meter, Row, Square, State
from contract.bench.rates import Rate
from contract.bench.scorecard import MIN_RECALL
from contract.bench.taxonomy import ANY
from contract.bench.views.meter import LEGEND, columns_of
from contract.wording import count

_PAGE = Path(__file__).with_name("heat_map.html")


def to_heat_map(meters: Sequence[Meter]) -> str:
    return Template(_PAGE.read_text(encoding="utf-8")).substitute(
        sections="\n".join(map(_section, meters)), good=f"{MIN_RECALL:.0%}", weak=f"{WEAK_RECALL:.0%}"
    )


def _section(meter: Meter) -> str:
    columns = columns_of(meter)
    totals = "".join(
        f"<li><b>{meter.squares_in(state)}</b> {state.replace('-', ' ')}<small>{meaning}</small></li>"
        for state, meaning in LEGEND.items()
    )
    header = "".join(f'<th scope="col">{escape(title)}</th>' for title in ("Class", "Band", *columns))
    rows = "\n".join(_row(row, columns) for row in meter.rows)
    return (
        f'<section><h2>{escape(meter.domain)}</h2><ul class="totals">{totals}</ul>\n'
        f"<table><thead><tr>{header}</tr></thead><tbody>\n{rows}\n</tbody></table></section>"
    )


def _row(row: Row, columns: Sequence[str]) -> str:
    if ANY in row.squares:
        squares = _square(row.squares[ANY], span=len(columns))
    else:
        absent = '<td class="absent" title="The class does not occur here">-</td>'
        squares = "".join(_square(row.squares[name]) if name in row.squares else absent for name in columns)
    name = f'<th scope="row">{escape(row.class_)}<small>{escape(row.title)}</small></th>'
    return f'<tr>{name}<td class="band">{row.band}</td>{squares}</tr>'


def _square(square: Square, span: int = 1) -> str:
    details = f"Detectors: {', '.join(square.detectors) or 'none'}"
    if square.recall is not None:
        shade = "good" if square.recall >= MIN_RECALL else "fair" if square.recall >= WEAK_RECALL else "weak"
        headline, remark = f"<b>{square.recall:.0%}</b>", f"{square.caught:g} of {square.pairs}"
        details += f". Recall: {Rate.of(square.caught, square.pairs)}. Safe twins flagged: {square.flagged:g}"
    elif square.state == State.UNMEASURED:
        shade, headline = "unmeasured", "UNMEASURED"
        remark = "not run" if square.pairs and not square.tried_by else f"{square.pairs} of {MIN_PAIRS} pairs"
    else:
        shade, headline, remark = "none", "no detector", count(square.pairs, "pair") if square.pairs else ""
    if span > 1:
        remark = f"{remark} in any language".strip()
    attributes = f'class="{shade}" colspan="{span}" title="{escape(details)}"'
    return f"<td {attributes}>{headline}<small>{remark}</small></td>"
