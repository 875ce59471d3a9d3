"""Lend out the browser's windows. Opening one costs several times as much as examining a page."""
# ruff: noqa: PLW0108 - Each event must go to the visit of the moment, not to the first.

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from playwright.async_api import Browser, Error
from playwright.async_api import Page as Tab

from domains.ui.pages import Page
from domains.ui.visit import Visit

_FORGET_SESSION = "() => { try { sessionStorage.clear() } catch {} window.name = '' }"


class _Window:
    """It has a profile of its own, and passes its events to the visit that it is lent to."""

    def __init__(self, tab: Tab, page: Page) -> None:
        self.visit = Visit(page, tab)
        self.tab = tab
        tab.on("request", lambda request: self.visit.note_start(request))
        tab.on("requestfinished", lambda request: self.visit.note_end(request))
        tab.on("requestfailed", lambda request: self.visit.note_failure(request))
        tab.on("response", lambda response: self.visit.note_response(response))
        tab.on("popup", lambda popup: popup.close())
        tab.on(
            "dialog", lambda dialog: dialog.accept() if dialog.type == "beforeunload" else dialog.dismiss()
        )

    async def wipe(self) -> None:
        """No page may look different for what an earlier one has stored."""
        tab, address = self.tab, urlsplit(self.tab.url)
        if self.visit.has_scripts or not self.visit.page.site:
            await tab.evaluate(_FORGET_SESSION)
            await tab.goto("about:blank")
            session = await tab.context.new_cdp_session(tab)
            origin = f"{address.scheme}://{address.netloc}"
            await session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
            await session.detach()


class Windows:
    def __init__(self, browser: Browser, *, sealed: bool) -> None:
        self.browser, self._sealed = browser, sealed
        self._idle: list[_Window] = []

    @asynccontextmanager
    async def visiting(self, page: Page) -> AsyncIterator[Visit]:
        """A window in which anything went wrong is not used again."""
        window = self._idle.pop() if self._idle else await self._open(page)
        window.visit = Visit(page, window.tab)
        try:
            yield window.visit
            await window.wipe()
        except BaseException:
            with suppress(Error):
                await window.tab.context.close()
            raise
        self._idle.append(window)

    async def _open(self, page: Page) -> _Window:
        context = await self.browser.new_context(
            offline=self._sealed, service_workers="block", accept_downloads=False
        )
        window = _Window(await context.new_page(), page)
        await context.route("**/*", lambda route: window.visit.answer(route))
        return window
