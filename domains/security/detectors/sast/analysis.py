"""Run the taint engine over a target, file by file."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from contract.code.program import Program
from contract.errors import suggest
from contract.outcome import Outcome, Skip
from contract.rules import Rule
from contract.target import Target
from domains.security.detectors.sast.matches import Evidence, evidence_of, matches_of
from domains.security.detectors.sast.patterns import Query, queries_of
from domains.security.program import program_of
from domains.security.settings import SecuritySettings
from domains.security.taint import roots
from domains.security.taint.engine import Engine
from domains.security.taint.hits import ENTRY
from domains.security.taint.models import Models, load_models

Roots = Callable[[Engine, str], roots.FileResult]


def analyse(target: Target, rules: Sequence[Rule], settings: SecuritySettings) -> Outcome:
    queries = queries_of(rules)
    models = _models_for(queries, settings)
    program = program_of(target)
    paths = sorted([*program.outlines, *program.embedded])
    # Loaded before the workers start, so that they inherit them.
    for language in {program.language(path) for path in paths}:
        models.catalog(language)
        program.resolver(language)

    engine = Engine(program, models)
    evidence, skips = _follow(engine, roots.from_all_code, paths)
    served = {found.place.path for found in evidence if found.kind == ENTRY}
    if public := _public_files(program, served, settings.library):
        more_evidence, more_skips = _follow(engine, roots.from_public_functions, public)
        evidence += more_evidence
        skips += more_skips
    return Outcome(
        list(matches_of(evidence, queries, served)),
        sorted(program.outlines),
        sorted({*program.skips, *skips}),
    )


def _models_for(queries: list[Query], settings: SecuritySettings) -> Models:
    interests = tuple(interest for query in queries for interest in query.interests())
    models = load_models(settings.models, interests)
    for rule, pattern in queries:
        if pattern.sink not in models.kinds.sinks:
            raise rule.error(
                "pattern", f'unknown sink "{pattern.sink}"; {suggest(pattern.sink, models.kinds.sinks)}'
            )
    return models


def _follow(engine: Engine, start: Roots, paths: list[str]) -> tuple[list[Evidence], list[Skip]]:
    target = engine.program.target
    evidence: list[Evidence] = []
    skips: list[Skip] = []
    for done, (found, skipped) in enumerate(target.workers.map(_follow_file, (engine, start), paths), 1):
        target.progress("Following values", done, len(paths))
        evidence += found
        skips += skipped
    return evidence, skips


def _follow_file(shared: tuple[Engine, Roots], path: str) -> tuple[list[Evidence], list[Skip]]:
    engine, start = shared
    hits, skips = start(engine, path)
    return [evidence_of(hit, engine.project.places) for hit in hits], skips


def _public_files(program: Program, served: set[str], is_library: bool | None) -> list[str]:
    """The files of published packages that serve no requests, unless the settings say otherwise."""
    if is_library is False:
        return []
    packages = {path: program.resolver(program.language(path)).exposes(path) for path in program.outlines}
    if is_library:
        return sorted(path for path in packages if program.target.files[path].is_code)
    applications = {packages[path] for path in served}
    return sorted(path for path, package in packages.items() if package and package not in applications)
