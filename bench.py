"""`audit-bench`: the commands and their arguments."""

from pathlib import Path
from typing import Annotated

from typer import Exit, Option, echo

from contract.bench.conformance import check_cell
from contract.bench.corpus import Part, load_corpus
from contract.console import explaining_failures, new_app
from contract.discovery import discover
from contract.scan.options import Options
from contract.scan.workers import Workers, default_jobs

app = new_app("audit-bench", "Measure what the gate catches.")


@app.command()
def conform(
    classes: Annotated[list[str] | None, Option("--class")] = None,
    names: Annotated[list[str] | None, Option("--cell")] = None,
    languages: Annotated[list[str] | None, Option("--language")] = None,
    detectors: Annotated[list[str] | None, Option("--detector")] = None,
    part: Part | None = None,
    corpus: Path | None = None,
    jobs: int | None = None,
) -> None:
    """Check that each flaw is caught and no fix is flagged."""
    with explaining_failures():
        folders = [corpus] if corpus else [domain.folder / "corpus" for domain in discover()]
        rules = {r.id: d.name for domain in discover() for d in domain.detectors for r in d.rules}
        cells = {
            cell.name: cell
            for folder in folders
            for cell in load_corpus(folder)
            if (not classes or cell.label.class_ in classes)
            and (not names or cell.label.id in names or cell.name in names)
            and (not languages or cell.language in languages)
            and (not detectors or rules.get(cell.label.rule or "") in detectors)
            and part in (None, cell.part)
        }
        results = Workers(jobs or default_jobs()).map(check_cell, Options(jobs=1), cells.values())
        failed = [failures for failures in results if failures]
    held_out = []
    for failure in (failure for failures in failed for failure in failures):
        if cells[failure.cell].part == Part.HELD_OUT and not names:
            held_out.append(f"  {failure.cell} [{failure.case}]")
            continue
        echo(f"{failure.cell} [{failure.case}]: {failure.problem}")
        for found in failure.found or ["nothing"]:
            echo(f"    found {found}")
    if held_out:
        echo('\nHeld out. Do not tune on these; mark them "known_miss" or "known_false_alarm":')
        echo("\n".join(held_out))
    echo(f"\n{len(cells) - len(failed)} of {len(cells)} cells conform")
    raise Exit(1 if failed or not cells else 0)
