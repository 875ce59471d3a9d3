"""What is fixed before a scan's first stage runs."""

from dataclasses import dataclass

from contract.discovery import INSTALLATION, discover
from contract.errors import ConfigurationError, suggest
from contract.project import Project, open_project
from contract.scan.cache import Cache, cache_folder, installation_digest
from contract.scan.options import Options
from contract.scan.workers import Workers, default_jobs
from contract.selection.inventory import Inventory, take_inventory
from contract.selection.scope import Scope
from contract.target import Progress, Target


@dataclass(frozen=True)
class Scan:
    project: Project
    scope: Scope
    options: Options
    inventory: Inventory
    target: Target


def prepare(scope: Scope, options: Options, progress: Progress, project: Project | None = None) -> Scan:
    project = project or open_project(scope.root, discover(*options.own_domains))
    for flag, names in (("--only", options.only), ("--skip", options.skip)):
        for name in names:
            if name not in project.detectors:
                fix = suggest(name, project.detectors)
                raise ConfigurationError(f'{flag}: unknown detector "{name}"; {fix}')
    settings = project.configuration.settings
    cache = _open_cache(project) if options.use_cache else Cache()
    inventory = take_inventory(scope, settings.exclude, {*settings.include, *options.include}, cache)
    workers = Workers(options.jobs or default_jobs())
    memory = {} if options.memory is None else options.memory
    target = Target(scope.root, inventory.files, workers, cache, progress, memory, options.data)
    return Scan(project, scope, options, inventory, target)


def _open_cache(project: Project) -> Cache:
    code = [INSTALLATION / "contract", INSTALLATION / "taxonomy"]
    return Cache(cache_folder(), installation_digest(*code, *(domain.folder for domain in project.domains)))
