"""Open one page in the browser, and wait until it has settled."""

import asyncio
import mimetypes
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote, urlsplit

from playwright.async_api import Error, JSHandle, Request, Response, Route
from playwright.async_api import Page as Tab
from playwright.async_api import TimeoutError as BrowserTimeoutError

from contract.decoding import decode
from contract.errors import UnreadableFileError
from contract.finding import Place
from contract.wording import count
from domains.ui.failures import CannotLookError, first_line
from domains.ui.markup import MARK, MarkedPage
from domains.ui.pages import ORIGIN, Page, without_credentials

QUIET_SECONDS = 0.15
MAX_WAITS_FOR_QUIET = 40

_DESCRIBE = Path(__file__).with_name("describe.js").read_text(encoding="utf-8")
_FINISH_ANIMATIONS = """() => document.getAnimations()
    .filter((each) => each.playbackRate && each.effect.getComputedTiming().endTime < Infinity)
    .forEach((each) => each.finish())"""
_IS_BLANK = """() => !document.body?.innerText.trim()
    && !document.querySelector("img, svg, canvas, video, iframe, object, input, button, select, textarea, a")
    && ![...document.querySelectorAll("*")].some((each) => each.shadowRoot)"""
_START_THE_SERVER = "See that the page opens in a browser, or raise ui.load_seconds."


@dataclass(eq=False)
class Visit:
    page: Page
    tab: Tab
    places: list[Place] = field(default_factory=list)
    """Of the start tags in the page's file, by their marks."""
    unchecked: list[str] = field(default_factory=list)
    """What the result does not cover."""
    is_read_only: bool = False
    """Set it before pressing keys, which must change nothing on the page's server."""
    has_scripts: bool = False
    _is_open: bool = False
    _unreadable: str = ""
    _pending: set[Request] = field(default_factory=set)
    _lacking: set[str] = field(default_factory=set)

    async def describer(self) -> JSHandle:
        """The function of describe.js, to hand to a script."""
        return await self.tab.evaluate_handle(_DESCRIBE, MARK)

    async def load(self, seconds: float) -> None:
        try:
            response = await self.tab.goto(self.page.address, timeout=seconds * 1000)
        except BrowserTimeoutError:
            raise CannotLookError(f"it did not load in {seconds:g} seconds", _START_THE_SERVER) from None
        except Error as error:
            raise CannotLookError(f"it did not load: {first_line(error)}", _START_THE_SERVER) from None
        if self._unreadable:
            raise CannotLookError(self._unreadable, "Put a readable file in its place.")
        if response and not response.ok:
            raise CannotLookError(f"the server answered with status {response.status}", _START_THE_SERVER)
        if "html" not in await self.tab.evaluate("document.contentType"):
            raise CannotLookError("it is no HTML page", _START_THE_SERVER)
        self._is_open = True
        await self._settle()
        await self._check_that_it_is_all_there()

    async def _settle(self) -> None:
        """Until scripts have stopped fetching and drawing. Text that is still fading in has no contrast."""
        self.has_scripts = await self.tab.evaluate("document.scripts.length > 0")
        if self.has_scripts:
            before = None
            for _ in range(MAX_WAITS_FOR_QUIET):
                size = await self.tab.evaluate("document.documentElement.outerHTML.length")
                if size == before and not self._pending:
                    break
                before = None if self._pending else size
                await asyncio.sleep(QUIET_SECONDS)
        await self.tab.evaluate(_FINISH_ANIMATIONS)

    async def _check_that_it_is_all_there(self) -> None:
        if _location(self.tab.url) != _location(self.page.address) and not self.page.site:
            reason = f"it leads on to {without_credentials(self.tab.url).partition('?')[0]}"
            raise CannotLookError(reason, "Name the address at which the page ends up.")
        if self._lacking:
            first = min(self._lacking).removeprefix(ORIGIN[:-1])
            lack = f"{count(len(self._lacking), 'file')} of its scripts and styles, such as {first}"
            if await self.tab.evaluate(_IS_BLANK):
                raise CannotLookError(f"it stays blank without {lack}", "Serve it, and name its address.")
            self.unchecked.append(f"seen without {lack}")

    async def answer(self, route: Route) -> None:
        await (self._serve if self.page.site else self._let_through)(route)

    async def _let_through(self, route: Route) -> None:
        request = route.request
        if self._is_open and self._is_leaving(request):
            await route.fulfill(status=HTTPStatus.NO_CONTENT)
        elif self.is_read_only and request.method not in ("GET", "HEAD", "OPTIONS"):
            await route.abort()
        else:
            await route.continue_()

    async def _serve(self, route: Route) -> None:
        request, site = route.request, self.page.site
        assert site
        is_the_page = self._is_leaving(request)
        if is_the_page and self._is_open:
            return await route.fulfill(status=HTTPStatus.NO_CONTENT)
        if not request.url.startswith(ORIGIN):
            return await route.abort()
        path = unquote(urlsplit(request.url).path, errors="surrogateescape").lstrip("/")
        if request.url.endswith("/"):
            path += "index.html"
        try:
            content = site(path)
        except UnreadableFileError as error:
            self._unreadable = str(error) if is_the_page else self._unreadable
            return await route.fulfill(status=HTTPStatus.NOT_FOUND, body=str(error))
        if is_the_page:
            source = MarkedPage(self.page.name, decode(content))
            self.places, self._is_open = source.places, True
            return await route.fulfill(body=source.marked, content_type="text/html; charset=utf-8")
        return await route.fulfill(body=content, content_type=mimetypes.guess_type(path)[0])

    def _is_leaving(self, request: Request) -> bool:
        with suppress(Error):
            return request.is_navigation_request() and request.frame == self.tab.main_frame
        # A new window's first request has no frame.
        return False

    def note_start(self, request: Request) -> None:
        self._pending.add(request)

    def note_end(self, request: Request) -> None:
        self._pending.discard(request)

    def note_response(self, response: Response) -> None:
        if response.status >= HTTPStatus.BAD_REQUEST:
            self.note_failure(response.request)

    def note_failure(self, request: Request) -> None:
        self._pending.discard(request)
        if request.resource_type in ("script", "stylesheet"):
            self._lacking.add(without_credentials(request.url).partition("?")[0])


def _location(address: str) -> tuple[str | None, str]:
    parts = urlsplit(address)
    return parts.hostname, unquote(parts.path).rstrip("/")
