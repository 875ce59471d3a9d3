"""Run the taint engine over a target, file by file."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import msgspec

from contract.code.program import file_of
from contract.code.recall import recalling
from contract.errors import suggest
from contract.outcome import Outcome, Skip
from contract.rules import Rule
from contract.scan.sealing import Sealed
from contract.target import Target
from domains.security.detectors.sast.matches import Evidence, evidence_of, matches_of
from domains.security.detectors.sast.patterns import Query, queries_of
from domains.security.program import program_of, public_files
from domains.security.settings import SecuritySettings
from domains.security.taint import roots
from domains.security.taint.engine import Engine
from domains.security.taint.hits import ENTRY, PAGES_UNESCAPED, SEEMING_ENTRY, Hit
from domains.security.taint.models import Models, load_models


class _Followed(msgspec.Struct, array_like=True, gc=False):
    """What comes of one file's roots. A trace can quote the code, so the evidence is sealed."""

    served: list[str]
    surely_served: list[str]
    skips: list[Skip]
    evidence: Sealed | None

    @classmethod
    def of(cls, engine: Engine, hits: list[Hit], skips: list[Skip]) -> _Followed:
        entries = [hit for hit in hits if hit.kind in (ENTRY, SEEMING_ENTRY)]
        served = sorted({file_of(hit.path) for hit in entries})
        surely_served = sorted({file_of(hit.path) for hit in entries if hit.kind == ENTRY})
        evidence = [
            evidence_of(hit, engine.project.places) for hit in hits if hit.kind not in (ENTRY, SEEMING_ENTRY)
        ]
        quoted = [
            step.place.path for found in evidence for step in (found, found.entry, *found.trace) if step
        ]
        return cls(
            served,
            surely_served,
            skips,
            Sealed.of(evidence, engine.program.target, quoted) if evidence else None,
        )


def analyse(target: Target, rules: Sequence[Rule], settings: SecuritySettings) -> Outcome:
    queries = queries_of(rules)
    models = _models_for(queries, settings)
    program = program_of(target)
    followed = _follow(Engine(program, models), models, queries, settings)
    evidence = _evidence_in(followed, target)
    if any(found.kind == PAGES_UNESCAPED for found in evidence):
        followed = _follow(Engine(program, models, escapes_pages=False), models, queries, settings)
        evidence = _evidence_in(followed, target)
    served = {path for each in followed for path in each.served}
    skips = [skip for each in followed for skip in each.skips]
    return Outcome(
        list(matches_of(evidence, queries, served, target.files)),
        sorted(program.outlines),
        sorted({*program.skips, *skips}),
    )


def _follow(
    engine: Engine, models: Models, queries: list[Query], settings: SecuritySettings
) -> list[_Followed]:
    program = engine.program

    def prepare(paths: list[str]) -> Engine:
        # Loaded before the workers start, so that they inherit them.
        for language in {program.language(path) for path in paths}:
            models.catalog(language)
            program.own_resolver(language.name)
        return engine

    interests = [list(query.interests()) for query in queries]
    basis = [interests, engine.escapes_pages, *map(Path.read_bytes, settings.models)]
    with recalling(program, "sast", basis) as recall:
        paths = sorted([*program.outlines, *program.embedded])
        followed = recall.each(_from_all_code, prepare, paths, _Followed, "Following values")
        surely_served = {path for each in followed for path in each.surely_served}
        public = public_files(program, surely_served, settings.library)
        return followed + recall.each(_from_public_functions, prepare, public, _Followed, "Following values")


def _evidence_in(followed: list[_Followed], target: Target) -> list[Evidence]:
    return [
        found for each in followed if each.evidence for found in each.evidence.open(target, list[Evidence])
    ]


def _models_for(queries: list[Query], settings: SecuritySettings) -> Models:
    interests = tuple(interest for query in queries for interest in query.interests())
    models = load_models(settings.models, interests)
    for rule, pattern in queries:
        if pattern.sink not in models.kinds.sinks:
            raise rule.error(
                "pattern", f'unknown sink "{pattern.sink}"; {suggest(pattern.sink, models.kinds.sinks)}'
            )
    return models


def _from_all_code(engine: Engine, path: str) -> _Followed:
    return _Followed.of(engine, *roots.from_all_code(engine, path))


def _from_public_functions(engine: Engine, path: str) -> _Followed:
    return _Followed.of(engine, *roots.from_public_functions(engine, path))
