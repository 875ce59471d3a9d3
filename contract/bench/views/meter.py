"""The coverage meter as a table in the terminal."""

from contract.bench.meter import MIN_PAIRS, Meter, Row, Square, State
from contract.bench.scorecard import MIN_RECALL
from contract.bench.taxonomy import ANY, OTHER
from contract.reports.layout import write_heading, write_rows, write_table
from contract.reports.page import Page, Span, Style

LEGEND = {
    State.MEASURED: f"{MIN_PAIRS} or more distinct pairs; recall counts the known misses",
    State.UNMEASURED: "a detector claims it, but has not been tried on that many",
    State.NO_DETECTOR: "nothing looks for it",
}


def columns_of(meter: Meter) -> list[str]:
    has_other = any(OTHER in row.squares for row in meter.rows)
    return [*(meter.languages or [ANY]), *([OTHER] if has_other else [])]


def write_meter(page: Page, meter: Meter) -> None:
    with_model = f", with {meter.model}" if meter.model else ""
    write_heading(page, meter.domain, f"recall on the corpus, by class and language{with_model}")
    columns = columns_of(meter)
    write_table(page, ("Class", "Band", *columns), (_row(row, columns) for row in meter.rows))
    for state, meaning in LEGEND.items():
        label = state.replace("-", " ").upper()
        write_rows(page, label, [f"{meter.squares_in(state)} squares: {meaning}"])


def _row(row: Row, columns: list[str]) -> list[Span]:
    if ANY in row.squares:
        text, style = _square(row.squares[ANY])
        return [row.class_, str(row.band), (f"{text}, in any language", style)]
    squares = (_square(row.squares[name]) if name in row.squares else ("-", Style.FAINT) for name in columns)
    return [row.class_, str(row.band), *squares]


def _square(square: Square) -> tuple[str, Style]:
    if square.recall is not None:
        style = Style.GOOD if square.recall >= MIN_RECALL else Style.BAD
        return f"{square.recall:.0%} of {square.pairs}", style
    if square.state == State.UNMEASURED:
        return "UNMEASURED", Style.WARNING
    return "no detector", Style.FAINT
