"""Run axe-core in a page, and put its results under our rules."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from contract.datafiles import DataModel
from contract.rules import Rule
from contract.wording import count
from domains.ui.detectors.axe.engine import load_script
from domains.ui.faults import Fault
from domains.ui.visit import Visit

_RUN = Path(__file__).with_name("run.js").read_text(encoding="utf-8")
_ACROSS_FRAMES = "axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })"
_UNLOADED = ("", "chrome-error")


class Pattern(DataModel):
    """A rule's `pattern` table."""

    axe: tuple[str, ...]
    """The rules of axe-core that report under it."""


class _Results(msgspec.Struct):
    faults: list[Fault]
    undecided: dict[str, int]


class Axe:
    def __init__(self, rules: Sequence[Rule]) -> None:
        self._script = f"{load_script()}\n;{_ACROSS_FRAMES}"
        self._ours = {theirs: rule.id for rule in rules for theirs in rule.parse_pattern(Pattern).axe}

    async def inspect(self, visit: Visit) -> list[Fault]:
        # A frame that is loaded lazily has no address yet, and would be waited for.
        for frame in (frame for frame in visit.tab.frames if frame.url.partition(":")[0] not in _UNLOADED):
            await frame.evaluate(self._script)
        answer = await visit.tab.evaluate(_RUN, [list(self._ours), await visit.describer()])
        results = msgspec.convert(answer, _Results)
        if undecided := results.undecided:
            rules = ", ".join(sorted({self._ours[theirs] for theirs in undecided}))
            visit.unchecked.append(f"{count(sum(undecided.values()), 'case')} for a person to judge: {rules}")
        return [
            msgspec.structs.replace(fault, rule=self._ours[fault.rule], check=fault.rule)
            for fault in results.faults
        ]
