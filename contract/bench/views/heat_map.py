"""The coverage meter as a heat map, in one HTML file that loads and runs nothing."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from contract.bench.blind_spots import WEAK_RECALL
from contract.bench.meter import MIN_PAIRS, Meter, Square, State
from contract.bench.rates import Rate
from contract.bench.scorecard import MIN_RECALL
from contract.bench.taxonomy import ANY
from contract.bench.views.meter import LEGEND, columns_of
from contract.wording import count

_PAGE = Path(__file__).with_name("heat_map.html")


class _Tile(NamedTuple):
    shade: str
    headline: str
    remark: str
    details: str


def to_heat_map(meters: Sequence[Meter]) -> str:
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = environment.from_string(_PAGE.read_text(encoding="utf-8"))
    limits = {"good": f"{MIN_RECALL:.0%}", "weak": f"{WEAK_RECALL:.0%}"}
    return page.render(limits, meters=meters, legend=LEGEND, ANY=ANY, columns_of=columns_of, tile_of=_tile_of)


def _tile_of(square: Square) -> _Tile:
    details = f"Detectors: {', '.join(square.detectors) or 'none'}"
    if square.recall is not None:
        shade = "good" if square.recall >= MIN_RECALL else "fair" if square.recall >= WEAK_RECALL else "weak"
        details += f". Recall: {Rate.of(square.caught, square.pairs)}. Safe twins flagged: {square.flagged:g}"
        return _Tile(shade, f"{square.recall:.0%}", f"{square.caught:g} of {square.pairs}", details)
    if square.state == State.UNMEASURED:
        remark = "not run" if square.pairs and not square.tried_by else f"{square.pairs} of {MIN_PAIRS} pairs"
        return _Tile("unmeasured", "UNMEASURED", remark, details)
    return _Tile("none", "no detector", count(square.pairs, "pair") if square.pairs else "", details)
