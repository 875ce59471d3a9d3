"""The tables, labelled rows and verdicts that the bench's views and the roll-up are made of."""

from collections.abc import Iterable, Sequence

from contract.reports.page import Page, Span, Style

LABEL_WIDTH = 15


def write_heading(page: Page, title: str, remark: str = "") -> None:
    page.gap()
    page.line((title, Style.STRONG), (f"  {remark}", Style.FAINT))
    page.gap()


def write_rows(page: Page, label: str, texts: Iterable[str], style: Style = Style.STRONG) -> None:
    for index, text in enumerate(texts):
        page.paragraph((f"{'' if index else label:<{LABEL_WIDTH}}", style), text)


def write_verdict(page: Page, status: str, texts: Iterable[str]) -> None:
    page.gap()
    style = {"passed": Style.GOOD, "failed": Style.BAD, "blocked": Style.BAD}.get(status, Style.WARNING)
    write_rows(page, status.upper(), texts, style)


def write_table(page: Page, header: Sequence[str], rows: Iterable[Sequence[Span]]) -> None:
    """The last cell of a row may be of any length."""
    table = [
        [(title, Style.FAINT) for title in header],
        *([(cell, Style.PLAIN) if isinstance(cell, str) else cell for cell in row] for row in rows),
    ]
    widths = [
        max((len(row[column][0]) for row in table if column < len(row) - 1), default=0)
        for column in range(len(header))
    ]
    for row in table:
        page.line(*((f"{text:<{width}}  ", style) for (text, style), width in zip(row, widths, strict=False)))
    page.gap()
