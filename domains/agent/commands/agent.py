"""Show what Reason Guard makes of a coding agent's sessions."""

import sys
from pathlib import Path
from typing import Annotated, Any, cast

import msgspec
from typer import Argument, Exit, Option

from contract.arguments import Listing
from contract.console import emit, explaining_failures, new_command, to_json
from contract.discovery import discover
from contract.errors import ConfigurationError, ExitCode
from contract.project import open_project
from contract.reports.formats import ListingFormat
from contract.reports.layout import write_rows
from contract.reports.page import Page
from contract.selection.scope import find_scope
from domains.agent.ledger import Entry
from domains.agent.settings import AgentSettings
from domains.agent.state import State, states_of

NO_SESSION = "no session of this project has been heard; audit-gate init reason-guard sets that up"

app = new_command()


@app.callback()
def _group() -> None:
    """Show what Reason Guard makes of a coding agent's sessions."""


@app.command()
def status(
    path: Annotated[Path, Argument(metavar="PATH", help="The project.", show_default=False)] = Path(),
    session: Annotated[
        str,
        Option(metavar="ID", help="The start of a session's id. Default: the latest.", show_default=False),
    ] = "",
    form: Listing = ListingFormat.TERMINAL,
) -> None:
    """Show a session's mode, coverage, open obligations, findings and counters.

    Exits with 3 if there is no session, or if its coverage is reduced.
    """
    with explaining_failures():
        project = open_project(find_scope([path]).root, discover())
        state = next((state for state in states_of(project.root) if state.session.startswith(session)), None)
        if session and not state:
            raise ConfigurationError(f'--session: no session of this project starts with "{session}"')
        mode = cast(AgentSettings, project.configuration.of("agent")).mode
        status = _describe(state or State(version=1, mode=mode, problem=NO_SESSION))
        emit(to_json(status) if form == ListingFormat.JSON else str(_write(status)))
    raise Exit(ExitCode.INCOMPLETE if status["gaps"] else ExitCode.PASSED)


def _describe(state: State) -> dict[str, Any]:
    def listed(entries: list[Entry]) -> list[dict[str, object]]:
        return [{"rule": entry.kind, "summary": entry.summary, "quote": entry.quote} for entry in entries]

    reading = {"events": state.events, "replays": state.cursor.replays, "damaged": state.cursor.damaged}
    return {
        "version": 1,
        "session": state.session or None,
        "mode": state.mode,
        "coverage": state.coverage,
        "gaps": state.gaps,
        "limits": state.limits,
        "open_obligations": listed(state.ledger.open_obligations),
        "findings": listed(state.ledger.findings),
        "counters": msgspec.structs.asdict(state.ledger.counters) | reading,
    }


def _write(status: dict[str, Any]) -> Page:
    counters = (f"{name.replace('_', ' ')} {n:,}" for name, n in status["counters"].items() if n)
    rows = {
        "Session": [status["session"] or "none"],
        "Mode": [status["mode"]],
        "Coverage": [status["coverage"], *status["gaps"], *status["limits"]],
        "Obligations": [f'"{entry["quote"]}"' for entry in status["open_obligations"]] or ["none open"],
        "Findings": [f'{entry["rule"]}: "{entry["quote"]}"' for entry in status["findings"]]
        or ["none in what was read"],
        "Counters": [", ".join(counters)],
    }
    page = Page.for_stream(sys.stdout)
    for label, texts in rows.items():
        write_rows(page, label, texts)
    return page
