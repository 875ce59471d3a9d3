"""Tab through a page, to find where the focus cannot get out and where it cannot be seen."""

from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field

from contract.wording import count
from domains.ui.detectors.keyboard.keys import Keys, Stop
from domains.ui.faults import Fault
from domains.ui.visit import Visit

MAX_PRESSES = 1000
MAX_PICTURED = 100
MAX_LOOPS = 5


@dataclass
class _Walk:
    stops: dict[int, Stop] = field(default_factory=dict)
    presses: int = 0
    loops_left: int = 0

    async def until_loop(self, keys: Keys, key: str) -> list[Stop]:
        """The stops that the key goes round for ever; none if it leaves the page, or the presses run out."""
        path: list[Stop] = []
        repeats = 0
        while self.presses < MAX_PRESSES and not (stop := await keys.press(key)).has_left:
            self.presses += 1
            self.stops.setdefault(stop.number, stop)
            numbers = [each.number for each in path]
            repeats = repeats + 1 if numbers[-1:] == [stop.number] else 0
            if repeats > stop.inner_stops or (not repeats and stop.number >= 0 and stop.number in numbers):
                return [each for each in path[numbers.index(stop.number) :] if each.number >= 0]
            if not repeats:
                path.append(stop)
        return []


async def inspect(visit: Visit) -> list[Fault]:
    keys, walk, faults = await Keys.at_top_of(visit), _Walk(), []
    loop = await _past_dialogs(keys, walk)
    if not loop and (await keys.close_modals() or walk.loops_left):
        # A dialog may have covered the start of the page.
        await keys.rewind()
        loop = await _past_dialogs(keys, walk)
    if loop:
        visit.unchecked.append("Tab goes round in a loop, so the focus beyond it was not seen")
    if loop and await walk.until_loop(keys, "Shift+Tab") and (element := await keys.describe(loop[0])):
        detail = f"Neither Tab, Shift+Tab nor Escape leads out of {count(len(loop), 'control')}"
        faults.append(Fault("keyboard-trap", element, detail))
    if walk.presses >= MAX_PRESSES:
        visit.unchecked.append(f"the focus was followed for only {MAX_PRESSES:,} presses")
    doubtful = [stop for stop in walk.stops.values() if not stop.shows_focus]
    if len(doubtful) > MAX_PICTURED:
        visit.unchecked.append(f"only {MAX_PICTURED} of {len(doubtful)} focus styles were compared")
    return faults + [fault async for fault in _unseen_focus(keys, doubtful[:MAX_PICTURED])]


async def _past_dialogs(keys: Keys, walk: _Walk) -> list[Stop]:
    """A dialog keeps the focus on purpose, and is no trap if it can be closed. Returns a loop that stays."""
    loop = await walk.until_loop(keys, "Tab")
    for _ in range(MAX_LOOPS):
        if not loop or (following := await _after_leaving(keys, walk, loop)) is None:
            break
        loop = following
        walk.loops_left += 1
    return loop


async def _after_leaving(keys: Keys, walk: _Walk, loop: Sequence[Stop]) -> list[Stop] | None:
    """The next loop, if any, once this one has been left."""
    members = {stop.number for stop in loop}
    closers = [("Enter", stop) for stop in loop if stop.dismisses]
    for key, on in [("Escape", None), *((key, None) for key in await keys.advised()), *closers]:
        for _ in loop if on else ():
            if await keys.press("Tab") == on:
                break
        await keys.press(key)
        following = await walk.until_loop(keys, "Tab")
        if members.isdisjoint(stop.number for stop in following):
            return following
    return None


async def _unseen_focus(keys: Keys, stops: Sequence[Stop]) -> AsyncIterator[Fault]:
    for stop in stops:
        focused = await keys.picture(stop, focused=True)
        is_same = focused is not None and focused == await keys.picture(stop, focused=False)
        if is_same and (element := await keys.describe(stop)):
            yield Fault("invisible-focus", element, "The page looks the same with the focus here as without")
