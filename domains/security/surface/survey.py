"""Survey a target's attack surface, redoing only what an edit reaches."""

from __future__ import annotations

import functools
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

import domains.security.surface.descriptors
import domains.security.taint.project  # noqa: F401 - Their questions are asked again, whatever else is imported.
from contract.code import ir
from contract.code.anchors import Anchor, Anchors
from contract.code.places import Places
from contract.code.program import Program
from contract.code.recall import Recall, recalling
from contract.outcome import Skip
from contract.scan.cache import content_digest
from contract.target import Target
from domains.security.program import program_of
from domains.security.settings import SecuritySettings
from domains.security.surface.facts import Grown, PackedTrace, Wired
from domains.security.surface.leads import application_of, files_by_language, marks_in

if TYPE_CHECKING:
    from domains.security.surface.routes import Surface
    from domains.security.surface.surveyor import Surveyor
    from domains.security.surface.vocabulary import Vocabulary

_WIRED = "wired"


def surface_of(target: Target, settings: SecuritySettings) -> Surface:
    with surveying(target, settings) as survey:
        return survey.surface()


@contextmanager
def surveying(target: Target, settings: SecuritySettings) -> Iterator[Survey]:
    program = program_of(target)
    basis = [settings.access.model_dump_json(), *(path.read_bytes() for path in settings.models)]
    with recalling(program, "surface", basis) as recall:
        yield Survey(program, recall, settings)


class Survey:
    """Nothing is done, or imported, until it is asked for."""

    def __init__(self, program: Program, recall: Recall, settings: SecuritySettings) -> None:
        self.program, self.recall, self._settings = program, recall, settings
        self.examined = sorted(path for paths in files_by_language(program).values() for path in paths)
        self._vocabulary_of = functools.cache(self._load_vocabulary)

    @cached_property
    def skips(self) -> list[Skip]:
        return [*self._wired.skips, *(skip for each in self._grown for skip in each.skips)]

    @cached_property
    def gist(self) -> str:
        """A digest of the routes, their traces and the order of their sites, but not of where those are."""
        order = {path: sorted(spans, key=spans.__getitem__) for path, spans in self._spans.items()}
        roles = [self.program.target.files[path].role for path in order if path in self.program.outlines]
        facts = self._grown, self._marks, self._wired.unresolved, order, roles
        return content_digest(msgspec.msgpack.encode(facts))

    def span_of(self, anchor: Anchor) -> ir.Span:
        return self._spans[anchor.path][anchor]

    def anchor_of(self, path: str, at: ir.Span) -> Anchor:
        """Of a site on the surface."""
        return next(anchor for anchor, span in self._spans[path].items() if span == at)

    def surface(self) -> Surface:
        from domains.security.surface.checks import Site
        from domains.security.surface.packing import unpack
        from domains.security.surface.routes import Application, Route, Surface, Unresolved

        sites = {each: Site(path, at) for path, spans in self._spans.items() for each, at in spans.items()}
        traces = {key: unpack(packed, sites.__getitem__) for key, packed in self._traces.items()}
        application = functools.cache(Application)
        for folder, mark, anchor in self._marks:
            application(folder).marks[mark] = sites[anchor]
        vocabulary = functools.cache(lambda path: self._vocabulary_of(self.program.language(path).name))
        routes = [
            Route(
                each.path,
                each.methods,
                each.handler,
                sites[each.site],
                each.style,
                application(each.application),
                traces[each.trace],
                vocabulary(each.site.path),
                each.router and sites[each.router],
                each.is_declared_public,
                each.subject,
                each.has_reply_schema,
            )
            for grown in self._grown
            for each in grown.routes
        ]
        routes.sort(key=lambda route: (route.site, route.path or "", route.methods))
        unresolved = [Unresolved(sites[site], path, why) for site, path, why in self._wired.unresolved]
        unresolved.sort(key=lambda each: each.site)
        skips = sorted({*self.program.skips, *self.skips})
        return Surface(routes, unresolved, self.examined, skips, Places(self.program))

    @cached_property
    def _wired(self) -> Wired:
        def wire() -> Wired:
            return self._surveyor.wire()

        return self.recall.one(_WIRED, wire, Wired)

    @cached_property
    def _grown(self) -> list[Grown]:
        wired = self._wired
        settings = msgspec.msgpack.encode(wired.settings)

        def grow(index: int) -> Grown:
            if wired.seeds[index] is None:
                self.recall.rest_on(_WIRED)
            return self._surveyor.grow(wired, index)

        keys = [content_digest(seed + settings) if seed else str(n) for n, seed in enumerate(wired.seeds)]
        grown = {
            index: self.recall.one(f"grown {keys[index]}", functools.partial(grow, index), Grown)
            for index in sorted(range(len(keys)), key=lambda index: bool(wired.seeds[index]))
        }
        return [grown[index] for index in range(len(keys))]

    @cached_property
    def _traces(self) -> dict[str, PackedTrace]:
        keys = dict.fromkeys(route.trace for grown in self._grown for route in grown.routes)
        return {key: self.recall.kept(key, PackedTrace) for key in keys}

    @cached_property
    def _marks(self) -> list[tuple[str, str, Anchor]]:
        """The first sign of each protection in an application's text, and then what its wiring shows."""
        found = {
            path: marks
            for clues in self._wired.clues
            for path, marks in marks_in(self.program, clues).items()
        }
        first: dict[tuple[str, str], Anchor] = {}
        for path in sorted(found):
            for mark, at in found[path].items():
                first.setdefault((application_of(self.program, path), mark), Anchor(path, "", at))
        return [*((folder, mark, anchor) for (folder, mark), anchor in first.items()), *self._wired.marks]

    @cached_property
    def _spans(self) -> dict[str, dict[Anchor, ir.Span]]:
        """Where each anchor now is."""
        used = {anchor for packed in self._traces.values() for anchor in packed.anchors}
        used.update(each.site for grown in self._grown for each in grown.routes)
        used.update(each.router for grown in self._grown for each in grown.routes if each.router)
        used.update([each[2] for each in self._marks], [each[0] for each in self._wired.unresolved])
        by_file: dict[str, list[Anchor]] = defaultdict(list)
        for anchor in sorted(used):
            by_file[anchor.path].append(anchor)
        return {path: dict(zip(each, self._locate(each), strict=True)) for path, each in by_file.items()}

    def _locate(self, anchors: list[Anchor]) -> list[ir.Span]:
        def locate() -> list[ir.Span]:
            self.program.note(anchors[0].path)
            return list(map(Anchors(self.program).span, anchors))

        if not any(anchor.part for anchor in anchors):
            return [anchor.number for anchor in anchors]
        return self.recall.one(f"spans {content_digest(msgspec.msgpack.encode(anchors))}", locate, list[int])

    @cached_property
    def _surveyor(self) -> Surveyor:
        from domains.security.surface.surveyor import Surveyor

        return Surveyor(self.program, self.recall, self._settings, self._vocabulary_of)

    def _load_vocabulary(self, language: str) -> Vocabulary:
        from domains.security.surface.vocabulary import Vocabulary

        return Vocabulary(language, self._settings.access)
