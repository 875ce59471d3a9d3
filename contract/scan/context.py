"""What is fixed before a scan's first stage runs."""

from collections.abc import Sequence
from dataclasses import dataclass

from contract.discovery import discover
from contract.errors import ConfigurationError, suggest
from contract.installation import INSTALLATION
from contract.project import Project, open_project
from contract.scan.cache import Cache, cache_folder, installation_digest
from contract.scan.manifest import Gap
from contract.scan.options import Options
from contract.scan.pairing import Mark
from contract.scan.requests import requests_of
from contract.scan.workers import Workers, default_jobs
from contract.selection.inventory import Inventory, take_inventory
from contract.selection.scope import Scope
from contract.selection.snapshots import Snapshot
from contract.suppressions.records import Record, load_records
from contract.target import Progress, Target


@dataclass(frozen=True)
class Scan:
    project: Project
    scope: Scope
    options: Options
    inventory: Inventory
    target: Target
    records: Sequence[Record]
    comparison: "Comparison | None" = None
    untouched: frozenset[str] = frozenset()
    """The detectors that a change gives no cause to run."""

    def is_requested(self, detector: str) -> bool:
        return self.project.detectors[detector].domain in self.target.requests


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """What makes a scan the scan of a change. Its project and records are then those of the base."""

    base: Scan
    commit: str | None
    until: str
    changed: frozenset[str] = frozenset()
    proposed_records: Sequence[Record] = ()
    counts_new_suppressions: bool = False
    edits_policy: bool = False
    inherited: Sequence[Mark] = ()
    gaps: Sequence[Gap] = ()


def prepare(
    scope: Scope,
    options: Options,
    progress: Progress,
    project: Project | None = None,
    *,
    records: Sequence[Record] | None = None,
    snapshot: Snapshot | None = None,
    before: Inventory | None = None,
) -> Scan:
    """Of the `snapshot`, or else the working tree. `before` is the base's, if this is a change."""
    project = project or open_project(scope.root, discover(*options.own_domains))
    requests = requests_of(project, options)
    project = project.waking(requests)
    for flag, names in (("--only", options.only), ("--skip", options.skip)):
        for name in names:
            if name not in project.detector_names:
                fix = suggest(name, project.detector_names)
                raise ConfigurationError(f'{flag}: unknown detector "{name}"; {fix}')
    for name in options.only:
        if project.detectors[name].needs_model and not options.llm:
            raise ConfigurationError(f'--only: the detector "{name}" asks a model; add --llm')
    if records is None:
        records = load_records(project, with_baseline=options.use_baseline)
    settings = project.configuration.settings
    cache = _open_cache(project) if options.use_cache else Cache()
    include = {*settings.include, *options.include}
    inventory = take_inventory(scope, settings.exclude, include, cache, snapshot, before)
    workers = Workers(options.jobs or default_jobs())
    memory = {} if options.memory is None else options.memory
    fetch = snapshot.read if snapshot else None
    target = Target(scope.root, inventory.files, workers, cache, progress, memory, options.data, fetch)
    target.requests, target.contents = requests, inventory.contents
    return Scan(project, scope, options, inventory, target, records)


def _open_cache(project: Project) -> Cache:
    code = [INSTALLATION / "contract", INSTALLATION / "taxonomy"]
    # To ask for a domain, whose outcomes are not kept anyway, must not cost the others their cache.
    code += (domain.folder for domain in project.domains if not domain.is_on_request)
    return Cache(cache_folder(), installation_digest(*code))
