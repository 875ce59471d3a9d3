"""A command's dealings with its caller: what it prints, and how it ends when something goes wrong."""

import atexit
import gc
import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

import typer
from typer.core import TyperGroup

from contract.errors import ConfigurationError, ExitCode
from contract.installation import VERSION
from contract.ladder.failures import ModelError
from contract.reports.page import printable
from contract.selection.languages import language_of

ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def new_command() -> typer.Typer:
    """One command, or a group of them if it is given several or a callback."""
    return typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def new_app(name: str, summary: str, group: type[TyperGroup] = TyperGroup) -> typer.Typer:
    """A program that has --help and --version."""
    app = new_command()
    app.info.name = name

    def show_version(wanted: bool) -> None:
        if wanted:
            emit(f"{name} {VERSION}\n")
            raise typer.Exit

    option = typer.Option(False, "--version", callback=show_version, is_eager=True, help="Show the version.")

    @app.callback(cls=group, help=summary)
    def _before_command(version: bool = option) -> None:
        collect_seldom()

    return app


def collect_seldom() -> None:
    """A scan makes millions of lasting objects and few cycles, and at exit nothing needs collecting."""
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


def collect_never() -> None:
    """For a process that ends after one scan: it would spend a fifteenth of its time to free little."""
    gc.set_threshold(0)


@contextmanager
def explaining_failures() -> Iterator[None]:
    """End with a message and an exit code that is neither "passed" nor "blocked", and with no traceback."""
    try:
        yield
    except ConfigurationError as error:
        for line in str(error).split("\n"):
            complain(line.removeprefix(f"{Path.cwd()}{os.sep}"))
        raise typer.Exit(ExitCode.MISCONFIGURED) from None
    except ModelError as error:
        complain(f"the model gave no answer: {str(error).rstrip('.')}. {error.remedy}")
        raise typer.Exit(ExitCode.INCOMPLETE) from None
    except Exception as error:
        if os.environ.get("AUDIT_DEBUG"):
            raise
        complain(f"could not finish: {type(error).__name__}: {error}; set AUDIT_DEBUG=1 to see where")
        raise typer.Exit(ExitCode.INCOMPLETE) from None


def to_json(data: object) -> str:
    """In ASCII, so that no character of the scanned tree can act on a terminal."""
    import msgspec

    # Python's own indenting is five times as slow, but alone takes half of a surrogate pair.
    with suppress(msgspec.DecodeError):
        return msgspec.json.format(json.dumps(data), indent=2) + "\n"
    return json.dumps(data, indent=2) + "\n"


def emit(text: str, file: Path | None = None) -> None:
    if file:
        try:
            if language_of(file.name) not in (None, "template") and file.is_file():
                raise ConfigurationError(f"{file}: a report would replace this source file; name another")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, encoding="utf-8")
        except OSError as error:
            raise ConfigurationError(f"{file}: {error.strerror}; give --output a writable file") from None
        return
    encoding = sys.stdout.encoding or "utf-8"
    # A reader that stops early, such as `head`, must not change the exit code.
    try:
        typer.echo(text.encode(encoding, "backslashreplace").decode(encoding), nl=False)
    except BrokenPipeError:
        _discard(sys.stdout)
    except OSError:
        # Or Python would fail on it again at exit, with a code of its own.
        _discard(sys.stdout)
        raise


def complain(message: str) -> None:
    # A log on a full disk must not change the exit code.
    try:
        typer.echo(f"error: {printable(message)}", err=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
