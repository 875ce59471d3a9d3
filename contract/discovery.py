"""Find domains and their detectors by their folders."""

import importlib
import importlib.machinery
import importlib.util
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import pluggy

from contract.errors import ConfigurationError
from contract.hooks import OPTIONAL_HOOKS, PROJECT, Claims, DetectorHooks, DomainHooks, Formats
from contract.installation import INSTALLATION
from contract.rules import Rule
from contract.user_configuration import configured_domains


@dataclass(frozen=True, eq=False)
class Detector:
    name: str
    domain: str
    claims: Claims
    rules: tuple[Rule, ...]
    hooks: pluggy.HookRelay

    @property
    def needs_model(self) -> bool:
        return bool(self.hooks.brief.get_hookimpls())

    @property
    def classes(self) -> frozenset[str]:
        return frozenset(self.claims.classes).union(rule.class_ for rule in self.rules)


@dataclass(frozen=True, eq=False)
class Domain:
    name: str
    folder: Path
    formats: Formats
    hooks: pluggy.HookRelay
    is_on_request: bool

    @cached_property
    def detector_names(self) -> list[str]:
        return [source.parent.name for source in sorted(self.folder.glob("detectors/*/detector.py"))]

    @cached_property
    def detectors(self) -> tuple[Detector, ...]:
        sources = (self.folder / "detectors" / name / "detector.py" for name in self.detector_names)
        return tuple(_load_detector(source, self.name, self.formats.rule) for source in sources)


def discover(*own_domains: Path) -> tuple[Domain, ...]:
    """Load the installed domains, and a team's own from the folders given or configured."""
    installed = [plugin.parent for plugin in sorted(INSTALLATION.glob("domains/*/plugin.py"))]
    folders: dict[str, Path] = {}
    for folder in [*installed, *(folder.resolve() for folder in (*configured_domains(), *own_domains))]:
        if folders.setdefault(folder.name, folder) != folder:
            raise ConfigurationError(f'{folder}: another domain is called "{folder.name}"; rename the folder')
    return tuple(_load_domain(folder) for folder in folders.values())


@cache
def _load_domain(folder: Path) -> Domain:
    if not (folder / "plugin.py").is_file():
        raise ConfigurationError(f"{folder}: no plugin.py here; name the folder of a domain")
    package = f"domains.{folder.name}"
    if folder.parent != INSTALLATION / "domains":
        _mount(package, folder)
    hooks = _load_hooks(f"{package}.plugin", folder / "plugin.py", DomainHooks)
    domain = Domain(folder.name, folder, hooks.formats(), hooks, bool(hooks.on_request()))
    if not domain.is_on_request:
        # Loaded now, so that a fault in one is told before any work is done.
        _ = domain.detectors
    return domain


def _load_detector(source: Path, domain: str, rule_model: type[Rule]) -> Detector:
    name = source.parent.name
    hooks = _load_hooks(f"domains.{domain}.detectors.{name}.detector", source, DetectorHooks)
    rules = tuple(rule_model.load(source.with_name("rules.toml"), [name], owner=name))
    return Detector(name, domain, hooks.claims(), rules, hooks)


def _mount(package: str, folder: Path) -> None:
    """Make one folder importable without putting its neighbours on `sys.path`."""
    spec = importlib.machinery.ModuleSpec(package, loader=None, is_package=True)
    spec.submodule_search_locations = [str(folder)]
    sys.modules[package] = importlib.util.module_from_spec(spec)


def _load_hooks(module: str, source: Path, specification: type) -> pluggy.HookRelay:
    """Each plug-in has a manager of its own, so that it can be called, and can fail, alone."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(specification)
    try:
        manager.register(importlib.import_module(module))
        manager.check_pending()
    except Exception as error:
        raise ConfigurationError(f"{source}: cannot be loaded: {type(error).__name__}: {error}") from error
    given = {name for name, hook in vars(manager.hook).items() if hook.get_hookimpls()}
    for name in vars(manager.hook):
        if name not in (*given, *OPTIONAL_HOOKS) and not (name == "check" and "brief" in given):
            raise ConfigurationError(f'{source}: the hook "{name}" is missing; add it, with @hookimpl')
    return manager.hook
