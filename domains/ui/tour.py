"""Take a detector through the pages in a browser, several at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from playwright.async_api import Error

from contract.target import Progress
from domains.ui.browser import chromium
from domains.ui.failures import CannotLookError, first_line
from domains.ui.faults import Fault, Inspection
from domains.ui.pages import Page
from domains.ui.visit import Visit
from domains.ui.windows import Windows

Inspect = Callable[[Visit], Awaitable[Sequence[Fault]]]

SECONDS_TO_OPEN = 5
LOADS_IN_ALL = 5
"""A whole visit may take this many times as long as the page may take to load."""


async def tour(
    pages: Sequence[Page], inspect: Inspect, seconds: float, tabs: int, progress: Progress
) -> list[Inspection | CannotLookError]:
    """One result for each page, in their order."""
    sealing = {page.site is not None for page in pages}
    windows = {sealed: await chromium().windows(sealed=sealed) for sealed in sealing}
    free_tabs, done = asyncio.Semaphore(tabs), 0

    async def in_turn(page: Page) -> Inspection | CannotLookError:
        nonlocal done
        async with free_tabs:
            result = await _examine(windows[page.site is not None], page, inspect, seconds)
        progress("Opening pages", done := done + 1, len(pages))
        return result

    return await asyncio.gather(*map(in_turn, pages))


async def _examine(
    windows: Windows, page: Page, inspect: Inspect, seconds: float
) -> Inspection | CannotLookError:
    try:
        async with asyncio.timeout(seconds * LOADS_IN_ALL + SECONDS_TO_OPEN), windows.visiting(page) as visit:
            await visit.load(seconds)
            return Inspection(page.name, visit.places, await inspect(visit), visit.unchecked)
    except CannotLookError as error:
        return error
    except TimeoutError:
        remedy = "Look for a script that never ends, or raise ui.load_seconds."
        return CannotLookError("it stopped answering", remedy)
    except Error as error:
        return CannotLookError(f"the browser failed on it: {first_line(error)}")
