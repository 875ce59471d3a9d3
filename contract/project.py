"""A project: its configuration, and the detectors and governed rules that follow from it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from contract.configuration import Configuration, load_configuration
from contract.discovery import Detector, Domain
from contract.errors import ConfigurationError, suggest
from contract.governance import Governance
from contract.rules import Rule, Status, index_rules


@dataclass(frozen=True)
class Project:
    root: Path
    configuration: Configuration
    domains: Sequence[Domain]
    resting: Sequence[Domain]
    """Those that run on request, and have not been asked for. They have no part in what follows."""
    detectors: Mapping[str, Detector]
    governance: Mapping[str, Governance]
    """By the name of the domain."""
    rules: Mapping[str, Rule]

    @cached_property
    def in_full(self) -> "Project":
        return self.waking([domain.name for domain in self.resting])

    @property
    def detector_names(self) -> list[str]:
        """With those of the resting domains."""
        return [*self.detectors, *(name for domain in self.resting for name in domain.detector_names)]

    def waking(self, names: Collection[str]) -> "Project":
        """The same project, with these domains at work too."""
        if not (woken := [domain for domain in self.resting if domain.name in names]):
            return self
        resting = [domain for domain in self.resting if domain not in woken]
        return _govern(self.root, self.configuration, [*self.domains, *woken], resting)

    def knows_rule(self, name: str) -> bool:
        return name in self.rules or name in self.in_full.rules

    def running_rules(self, detector: Detector) -> list[Rule]:
        own = (rule for rule in self.rules.values() if rule.detector == detector.name)
        return [rule for rule in own if rule.status != Status.DISABLED]

    def severity(self, rule: Rule) -> int:
        return self.governance[self.detectors[rule.detector].domain].severity(rule.id)


def open_project(root: Path, domains: Sequence[Domain], policy: Path | None = None) -> Project:
    """Load and check everything that governs a scan of `root`, before any source is read.

    `policy` is a folder to read that from, in place of `root`.
    """
    tables = {domain.name: domain.formats.settings for domain in domains}
    configuration = load_configuration(policy or root, tables)
    resting = [domain for domain in domains if domain.is_on_request]
    project = _govern(root, configuration, [domain for domain in domains if domain not in resting], resting)
    for index, name in enumerate(configuration.settings.skip):
        if name not in (known := project.detector_names):
            raise configuration.error(["skip", index], f"unknown detector; {suggest(name, known)}")
    return project


def _govern(
    root: Path, configuration: Configuration, domains: Sequence[Domain], resting: Sequence[Domain]
) -> Project:
    detectors = _index_detectors(domains)
    governance: dict[str, Governance] = {
        domain.name: domain.hooks.govern(
            rules=[rule for detector in domain.detectors for rule in detector.rules],
            domain=domain.name,
            configuration=configuration,
            detectors=[detector.name for detector in domain.detectors],
        )
        for domain in domains
    }
    rules = index_rules(rule for governed in governance.values() for rule in governed.rules)
    return Project(root, configuration, domains, resting, detectors, governance, rules)


def _index_detectors(domains: Sequence[Domain]) -> dict[str, Detector]:
    by_name: dict[str, Detector] = {}
    for domain in domains:
        for detector in domain.detectors:
            if by_name.setdefault(detector.name, detector) is not detector:
                problem = f'another detector is called "{detector.name}"; rename its folder'
                raise ConfigurationError(f"{domain.folder}: {problem}")
    return by_name
