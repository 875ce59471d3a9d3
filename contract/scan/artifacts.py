"""Keep a scan's report, manifest and scores as files, outside the scanned project."""

import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from contract.errors import ConfigurationError
from contract.ladder.records import Trajectories
from contract.scan.cache import cache_folder, content_digest, create_cache_folder
from contract.scan.run import ScanResult

PROJECTS_KEPT = 20


def write_artifacts(result: ScanResult, folder: Path) -> None:
    report = result.report
    artifacts: dict[str, BaseModel] = {"report": report, "manifest": report.manifest}
    artifacts |= {f"{domain}-score": score for domain, score in report.manifest.scores.items()}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for domain in {detector.domain for detector in report.manifest.detectors} - set(
            report.manifest.scores
        ):
            # An earlier scan's score must not pass for this one's.
            (folder / f"{domain}-score.json").unlink(missing_ok=True)
        for name, artifact in artifacts.items():
            # Renamed into place, so that a reader or a second scan never meets half a file.
            partial = folder / f".{name}.{os.getpid()}"
            partial.write_text(artifact.model_dump_json(indent=2) + "\n", encoding="utf-8")
            partial.replace(folder / f"{name}.json")
        _write_trajectories(result.trajectories, folder / "trajectories")
    except OSError as error:
        raise ConfigurationError(f"{folder}: {error.strerror}; give --artifacts a writable folder") from None


def keep_in_cache(result: ScanResult) -> None:
    """Keep the last scan of each recent project. Like all of the cache, this may fail unnoticed."""
    with suppress(ConfigurationError, OSError):
        create_cache_folder(cache_folder())
        runs = cache_folder() / "runs"
        write_artifacts(result, runs / f"project-{content_digest(os.fsencode(result.project.root))}")
        for old in sorted(runs.glob("project-*"), key=lambda run: run.stat().st_mtime)[:-PROJECTS_KEPT]:
            shutil.rmtree(old)


def _write_trajectories(trajectories: Trajectories, folder: Path) -> None:
    """Those of the last scan with a model stay until the next."""
    if trajectories:
        folder.mkdir(exist_ok=True)
        for old in folder.glob("scope-*.jsonl"):
            old.unlink(missing_ok=True)
    for name, events in trajectories.items():
        (folder / f"{name}.jsonl").write_text(
            "".join(json.dumps(event) + "\n" for event in events), encoding="utf-8"
        )
