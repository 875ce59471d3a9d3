"""Press keys in a page, and see where the focus goes."""

from pathlib import Path
from typing import Any, Self

import msgspec
from playwright.async_api import JSHandle

from domains.ui.faults import Element
from domains.ui.visit import Visit

_PROBE = Path(__file__).with_name("probe.js").read_text(encoding="utf-8")


class Stop(msgspec.Struct, frozen=True):
    """Where the focus is, as probe.js tells of it."""

    number: int
    """Of the element; -1 if none has it."""
    has_left: bool = False
    inner_stops: int = 50
    shows_focus: bool = True
    dismisses: bool = False


class Keys:
    def __init__(self, visit: Visit, probe: JSHandle) -> None:
        self._tab, self._probe = visit.tab, probe

    @classmethod
    async def at_top_of(cls, visit: Visit) -> Self:
        visit.is_read_only = True
        keys = cls(visit, await visit.tab.evaluate_handle(_PROBE, await visit.describer()))
        await keys.rewind()
        return keys

    async def rewind(self) -> None:
        await self._ask("rewind")

    async def close_modals(self) -> bool:
        return bool(await self._ask("closeModals"))

    async def press(self, key: str) -> Stop:
        await self._tab.keyboard.press(key)
        return msgspec.convert(await self._ask("stop"), Stop)

    async def advised(self) -> list[str]:
        return msgspec.convert(await self._ask("advisedKeys"), list[str])

    async def picture(self, stop: Stop, *, focused: bool) -> bytes | None:
        """Unless the page will not let the focus be so."""
        if await self._ask("setFocus", [stop.number, focused]):
            return await self._tab.screenshot(animations="disabled")
        return None

    async def describe(self, stop: Stop) -> Element | None:
        element: Element | None = msgspec.convert(await self._ask("describe", stop.number), Element | None)
        return element

    async def _ask(self, method: str, argument: object = None) -> Any:
        return await self._probe.evaluate("(probe, [name, value]) => probe[name](value)", [method, argument])
