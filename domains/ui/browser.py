"""Find and start Chromium, once for each process."""

import asyncio
import atexit
import os
import shutil
from collections.abc import Coroutine
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

from playwright.async_api import Browser, Error, Playwright, async_playwright

from domains.ui.failures import CannotLookError, first_line
from domains.ui.windows import Windows

Result = TypeVar("Result")

PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")

# Requests are answered before they reach the network. These close the ways round that: sockets, workers,
# prefetching and peer connections.
_SEALED = ("--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server")
_NO_PEERS = ("--webrtc-ip-handling-policy=disable_non_proxied_udp",)
_INSTALL = "Install Chromium, or set AUDIT_BROWSER to a browser that is built on it."


class Chromium:
    """It has a loop of its own that runs only inside `run`, so other code is free to run its own."""

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._playwright: Playwright | None = None
        self._windows: dict[tuple[str, bool], Windows] = {}
        self.is_sandboxed = True
        atexit.register(self._close)

    def run(self, work: Coroutine[Any, Any, Result]) -> Result:
        return self._loop.run_until_complete(work)

    async def windows(self, *, sealed: bool) -> Windows:
        key = _find_program(), sealed
        if key not in self._windows or not self._windows[key].browser.is_connected():
            self._windows[key] = Windows(await self._launch(*key), sealed=sealed)
        return self._windows[key]

    async def _launch(self, program: str, sealed: bool) -> Browser:
        self._playwright = self._playwright or await async_playwright().start()
        launch, switches = self._playwright.chromium.launch, [*_SEALED, *_NO_PEERS] if sealed else []
        # The sandbox cannot start as root, or in many containers.
        with suppress(Error):
            return await launch(executable_path=program, args=switches, chromium_sandbox=True)
        try:
            browser = await launch(executable_path=program, args=switches)
        except Error as error:
            raise CannotLookError(f"the browser did not start: {first_line(error)}", _INSTALL) from None
        self.is_sandboxed = False
        return browser

    def _close(self) -> None:
        # Playwright closes its browsers as it stops.
        if self._playwright:
            self.run(self._playwright.stop())
        self._loop.close()


def chromium() -> Chromium:
    return _of_process(os.getpid())


@cache
def _of_process(process: int) -> Chromium:
    """A forked worker cannot use its parent's."""
    return Chromium()


def _find_program() -> str:
    if chosen := os.environ.get("AUDIT_BROWSER"):
        if program := shutil.which(chosen):
            return program
        raise CannotLookError(f"AUDIT_BROWSER names {chosen}, which is no program", _INSTALL)
    if program := next(filter(None, map(shutil.which, PROGRAMS)), None):
        return program
    raise CannotLookError("no browser was found on the PATH", _INSTALL)
