"""Prepare the accessibility audit."""

from typing import Annotated

from typer import Option

from contract.console import emit, explaining_failures, new_command
from domains.ui.detectors.axe import engine
from domains.ui.failures import CannotLookError

app = new_command()


@app.callback()
def _group() -> None:
    """Prepare the accessibility audit."""


@app.command()
def setup(
    source: Annotated[
        str | None, Option("--from", metavar="FILE|URL", help="Take the package from here, not from npm.")
    ] = None,
) -> None:
    """Put axe-core in the cache, unless it is there. The package must match a pinned hash."""
    with explaining_failures():
        if source or not _is_installed():
            engine.install(source or engine.package_address())
        emit(f"axe-core {engine.VERSION} is ready.\n")


def _is_installed() -> bool:
    try:
        return bool(engine.load_script())
    except CannotLookError:
        return False
