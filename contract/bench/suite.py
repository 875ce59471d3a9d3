"""Settle what is benched: which cells of which domain, by which detectors, under whose rules."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from contract.bench.corpus import LABEL_FILE, Cell, cell_folders, load_cells
from contract.bench.request import Request
from contract.bench.taxonomy import Taxonomy, classes_file, load_taxonomy
from contract.discovery import Detector, Domain, discover
from contract.errors import ConfigurationError, suggest
from contract.finding import DETERMINISTIC_BAND
from contract.ladder.failures import ModelError
from contract.ladder.llm import Llm, choose_llm
from contract.project import Project, open_project
from contract.rules import Rule
from contract.scan.workers import Workers, default_jobs
from contract.selection.scope import find_scope


def is_deterministic(detector: Detector) -> bool:
    return detector.claims.band == DETERMINISTIC_BAND


@dataclass(frozen=True)
class Suite:
    """One domain's share of a request."""

    request: Request
    domain: Domain
    taxonomy: Taxonomy
    project: Project
    detectors: Sequence[Detector]
    """Those that run."""
    corpus: Path
    cells: Sequence[Cell]
    llm: Llm | None = None
    """Set if one of the detectors needs a model."""

    @property
    def workers(self) -> Workers:
        """One budget covers all the calls to a model, so they are made from one process."""
        return Workers(1 if self.llm else self.request.jobs or default_jobs())

    @cached_property
    def rules(self) -> Mapping[str, Rule]:
        running = {detector.name for detector in self.detectors}
        return {name: rule for name, rule in self.project.rules.items() if rule.detector in running}

    @cached_property
    def claimed(self) -> Mapping[Detector, frozenset[str]]:
        """The classes of each of the domain's detectors, with those of the project's own rules."""
        rules = self.project.rules.values()
        return {
            detector: detector.classes.union(rule.class_ for rule in rules if rule.detector == detector.name)
            for detector in self.domain.detectors
        }

    def detectors_for(self, cell: Cell) -> list[Detector]:
        """No other can report the cell's class, so no other is run on it."""
        return [detector for detector in self.detectors if cell.label.class_ in self.claimed[detector]]

    def rolls_for(self, cell: Cell) -> int:
        return 1 if all(map(is_deterministic, self.detectors_for(cell))) else self.request.rolls

    def is_meant_for(self, cell: Cell, detector: Detector) -> bool:
        """A cell that names a rule is meant for that rule's detector, and for any model that claims it."""
        rule = self.project.rules.get(cell.label.rule or "")
        if rule and is_deterministic(detector):
            return rule.detector == detector.name
        return cell.label.class_ in self.claimed[detector]

    def band_ran(self, cell: Cell) -> bool:
        """Whether the band that should catch the cell is among those that run. Bands 1 and 2 go together."""
        if rule := self.project.rules.get(cell.label.rule or ""):
            return self.project.detectors[rule.detector] in self.detectors
        if cell.label.rule or self.taxonomy.by_id[cell.label.class_].band == DETERMINISTIC_BAND:
            return not self.request.detectors or any(map(is_deterministic, self.detectors))
        return not all(map(is_deterministic, self.detectors))

    def admits(self, cell: Cell) -> bool:
        """Whether the flaw has to be caught."""
        return not cell.label.known_miss and self.band_ran(cell)

    def __reduce__(self) -> tuple[object, ...]:
        """Hooks cannot be pickled, so a worker that is not forked opens the suite again."""
        return open_suite, (self.request, self.domain.name)


def open_suite(request: Request, domain: str) -> Suite:
    return open_suites(replace(request, domains=[domain]))[0]


def open_suites(request: Request) -> list[Suite]:
    project = _open_project(request)
    _check_names("DOMAIN", request.domains, [domain.name for domain in project.domains])
    _check_names("--detector", request.detectors, project.detectors)
    owners = {project.detectors[name].domain for name in request.detectors}
    taxonomies = {
        domain: load_taxonomy(domain)
        for domain in project.domains
        if _passes(domain.name, request.domains) and _passes(domain.name, owners)
    }
    _check_names("--class", request.filters.classes, {name for t in taxonomies.values() for name in t.by_id})
    if request.corpus and taxonomies:
        classes = {folder.parent.name for folder in cell_folders(request.corpus)}
        domain = max(taxonomies, key=lambda domain: len(classes & taxonomies[domain].by_id.keys()))
        taxonomies = {domain: taxonomies[domain]}
    suites = [_gather(request, project, domain, taxonomy) for domain, taxonomy in taxonomies.items()]
    if request.filters:
        suites = [suite for suite in suites if suite.cells]
    if not suites:
        raise ConfigurationError("no cell passes all the filters; check them, or drop one")
    found = {name for suite in suites for cell in suite.cells for name in (cell.name, cell.label.id)}
    _check_names("--cell", request.filters.cells, found)
    return _with_model(request, suites)


def _with_model(request: Request, suites: list[Suite]) -> list[Suite]:
    asking = [suite for suite in suites if any(detector.needs_model for detector in suite.detectors)]
    if not request.llm and (asking or request.model or request.budget is not None):
        raise ConfigurationError("this would ask a model; add --llm")
    if not asking:
        return suites
    llm = choose_llm(request.model, request.budget)
    try:
        llm.require_model()
    except ModelError as error:
        raise ConfigurationError(f"--llm: {error}. {error.remedy}") from None
    return [replace(suite, llm=llm) if suite in asking else suite for suite in suites]


def _open_project(request: Request) -> Project:
    domains = discover(*request.own_domains)
    if request.project:
        return open_project(find_scope([request.project]).root, domains).in_full
    with TemporaryDirectory() as unconfigured:
        return open_project(Path(unconfigured), domains).in_full


def _gather(request: Request, project: Project, domain: Domain, taxonomy: Taxonomy) -> Suite:
    by_default = [d.name for d in domain.detectors if request.llm or is_deterministic(d)]
    detectors = [d for d in domain.detectors if d.name in (request.detectors or by_default)]
    corpus = request.corpus or domain.folder / "corpus"
    suite = Suite(request, domain, taxonomy, project, detectors, corpus, cells=())
    # Cells are chosen by their folders first, so that a fault in one that was not asked for stops nothing.
    folders = cell_folders(corpus) if request.corpus or corpus.exists() else []
    cells = load_cells(folder for folder in folders if _wants_folder(suite, folder))
    if problems := [problem for cell in cells if (problem := _mismatch(suite, cell))]:
        raise ConfigurationError("\n".join(problems))
    return replace(suite, cells=[cell for cell in cells if _wants_cell(suite, cell)])


def _wants_folder(suite: Suite, folder: Path) -> bool:
    filters, class_ = suite.request.filters, folder.parent.name
    if suite.request.detectors and not any(class_ in suite.claimed[d] for d in suite.detectors):
        return False
    is_named = _passes(folder.name, filters.cells) or f"{class_}/{folder.name}" in filters.cells
    return is_named and _passes(class_, filters.classes)


def _wants_cell(suite: Suite, cell: Cell) -> bool:
    filters = suite.request.filters
    if suite.request.detectors and not any(suite.is_meant_for(cell, d) for d in suite.detectors):
        return False
    languages = (cell.language, suite.taxonomy.column(cell.language))
    return filters.part in (None, cell.part) and any(_passes(name, filters.languages) for name in languages)


def _mismatch(suite: Suite, cell: Cell) -> str | None:
    label, source = cell.label, cell.folder / LABEL_FILE
    if label.class_ not in suite.taxonomy.by_id:
        fix = suggest(label.class_, suite.taxonomy.by_id)
        return f'{source}: class: "{label.class_}" is not in {classes_file(suite.domain)}; add it, or {fix}'
    rule = suite.project.rules.get(label.rule or "")
    if rule and rule.class_ != label.class_:
        return f'{source}: rule: "{rule.id}" reports the class "{rule.class_}"; move the cell there'
    return None


def _passes(name: str, wanted: Collection[str]) -> bool:
    return not wanted or name in wanted


def _check_names(flag: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ConfigurationError(f'{flag}: "{name}" matches nothing; {suggest(name, known)}')
