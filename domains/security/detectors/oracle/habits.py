"""How an application guards its routes as a rule, against which each route is held."""

from __future__ import annotations

import functools
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from contract.code.program import Program
from domains.security.detectors.oracle.flaw import Evidence
from domains.security.detectors.oracle.tables import Tables, table_of
from domains.security.surface.checks import Form, Proof, Site, proves
from domains.security.surface.routes import PARAMETER, Route
from domains.security.surface.trace import Action, Operation, input_names
from domains.security.surface.vocabulary import spelt

_USUAL_SHARE = 0.7
_MOST_EXAMPLES = 3
_MOST_BARE_ROUTES = 12

_WORD = re.compile(r"[\w-]+")


class Likeness(NamedTuple):
    """One way in which routes are alike. `kind` finishes "routes ...", with `name` put in."""

    kind: str
    name: str
    writes: bool | None = None


class Precedent(NamedTuple):
    """The like routes that have a guard which one route lacks."""

    likeness: Likeness
    guarded: list[Route]
    total: int

    @property
    def share(self) -> float:
        return len(self.guarded) / self.total

    def says(self, one: str = "has one", many: str = "have one") -> str:
        kind = self.likeness.kind.format(self.likeness.name)
        if self.total == 1:
            return f"the other route {kind} {one}"
        return f"{len(self.guarded)} of the {self.total} other routes {kind} {many}"

    def evidence(self, proof: Proof) -> Evidence:
        return [_example(route, proof) for route in self.guarded[:_MOST_EXAMPLES]]


def _example(route: Route, proof: Proof) -> tuple[Site, str]:
    guard = next((guard for guard, proofs in route.guards.items() if proof in proofs), None)
    if guard is None:
        return route.site, f"{route.label} keeps to the caller's own records"
    return guard.site, f"{route.label} is guarded " + (f"by `{guard.name}`" if guard.name else "here")


def working_on(operation: Operation) -> Likeness:
    verb = {Action.READ: "reading", Action.CREATE: "creating"}.get(operation.action, "changing")
    return Likeness(f"{verb} `{{}}`", table_of(operation))


def has(route: Route, proof: Proof) -> bool:
    return proves(route.trace.proved, proof)


def keeps_to_own(route: Route) -> bool:
    """Whether the caller's right to the very record is checked."""
    is_checked = any(check.proof is Proof.AUTHORIZED and check.about for check in route.trace.proved)
    return is_checked or any(each.is_tied and each.chosen_by for each in route.trace.operations)


def is_mediated(route: Route) -> bool:
    """Whether something decides which records the caller gets at."""
    return has(route, Proof.AUTHORIZED) or keeps_to_own(route)


class Habits:
    def __init__(self, program: Program, routes: list[Route]) -> None:
        self.routes = routes
        self.tables = Tables(program, routes)
        # Fixtures and examples are held to their neighbours' habits only, not to the application's.
        self.sources = {
            route.site.path for route in routes if program.target.files[route.site.path].role == "source"
        }
        self.marks = routes[0].application.marks
        self.of_word = routes[0].vocabulary.of_word
        self._is_word = functools.cache(routes[0].vocabulary.is_word)
        self.words_of = functools.cache(self._words_of)
        self.effects = functools.cache(self._effects)
        self.is_public = functools.cache(self._is_public)
        self._tallies: dict[tuple[Likeness, object], tuple[list[Route], int]] = {}

    def _effects(self, route: Route) -> list[Operation]:
        """The sensitive operations, less the application's own bookkeeping."""
        return [each for each in route.trace.sensitive if "bookkeeping" not in self.of_word(each.subject)]

    def changes(self, route: Route) -> list[Operation]:
        return [each for each in self.effects(route) if each.action is not Action.READ]

    @functools.cached_property
    def guarded(self) -> list[Route]:
        return [route for route in self.routes if route.guards]

    @functools.cached_property
    def guards_few_writes(self) -> bool:
        """Whether it has a guard to attach, and attaches it to too few writers to make a habit."""
        writers = [
            bool(route.guards) for route in self.routes if self.changes(route) and not self.is_public(route)
        ]
        has_guard = any(guard.form is not Form.INLINE for route in self.guarded for guard in route.guards)
        return has_guard and sum(writers) < _USUAL_SHARE * len(writers)

    @functools.cached_property
    def unexplained(self) -> int:
        """How many routes change data unguarded, if they are so many that a guard must be out of sight."""
        writers = {each.site: each for each in self.routes if self.changes(each) and not self.is_public(each)}
        bare = sum(not route.guards for route in writers.values())
        return bare if bare > _MOST_BARE_ROUTES and bare > (1 - _USUAL_SHARE) * len(writers) else 0

    def may_be_guarded(self, route: Route) -> bool:
        """Whether there are signs of a guard that is not understood."""
        trace = route.trace
        return not has(route, Proof.AUTHENTICATED) and bool(
            trace.partial_guards or trace.unread_guards or self.unexplained
        )

    @functools.cached_property
    def has_accounts(self) -> bool:
        return bool(self.guarded) or any(route.trace.password_checks for route in self.routes)

    def is_on_show(self, operation: Operation) -> bool:
        """Whether a route lists this table's records whoever's they are, as a forum does with its posts."""
        return table_of(operation) in self._listed_tables

    @functools.cached_property
    def _listed_tables(self) -> set[str]:
        return {
            table_of(each)
            for route in self.routes
            for each in self.effects(route)
            if each.action is Action.READ and not proves(each.proved, Proof.AUTHORIZED)
            if not each.is_tied and not (each.chosen_by and route.guards)
        }

    def _words_of(self, route: Route) -> list[str]:
        return [*_WORD.findall(PARAMETER.sub("", route.path or "")), route.handler]

    def is_called(self, route: Route, sort: str) -> bool:
        return any(self._is_word(sort, word) for word in self.words_of(route))

    def _is_public(self, route: Route) -> bool:
        """Whether strangers are meant to call it, going by its name and by what it does."""
        if route.is_declared_public or (route.trace.password_checks and not route.guards):
            return True
        if any(
            word not in self._guarded_words for word in self.words_of(route) if self._is_word("public", word)
        ):
            return True
        if not route.guards and any("credential" in self.of_word(name) for name in route.parameters):
            return True
        is_standalone = not (route.guards or route.trace.expected or route.trace.caller_uses)
        if is_standalone and "csrf-exempt" in route.trace.marks and "uuid:" in (route.path or ""):
            # Another service calls back at an address that only it was told.
            return True
        creates_account = any(
            each.action is Action.CREATE and self.tables.holds_accounts(each) for each in self.changes(route)
        )
        return (
            creates_account
            and route.site.path not in self._sign_up_files
            and not self.is_called(route, "privileged")
        )

    @functools.cached_property
    def _sign_up_files(self) -> set[str]:
        """Beside a route that is named for signing up, another that makes accounts is for something else."""
        return {route.site.path for route in self.routes if self.is_called(route, "sign-up")}

    @functools.cached_property
    def _guarded_words(self) -> set[str]:
        """The words that suggest a public route, but that this application uses for guarded ones."""
        named: dict[str, list[bool]] = defaultdict(list)
        for route in self.routes:
            for word in self.words_of(route):
                if self._is_word("ambiguous", word):
                    named[word].append(bool(route.guards))
        return {
            word
            for word, guards in named.items()
            if sum(guards) > 2 and sum(guards) / len(guards) >= _USUAL_SHARE
        }

    def neighbourhood(self, route: Route) -> Iterator[Likeness]:
        """The routes that work on the same tables, that share a parent path, and that share a file."""
        writes = bool(self.changes(route)) or route.is_for_writing
        yield from (
            working_on(each)
            for each in (self.changes(route) or self.effects(route))[:1]
            if each.subject.isidentifier()
        )
        if route.is_api:
            yield Likeness("of the API", "")
        parent = (route.path or "").rstrip("/").rpartition("/")[0]
        if parent and "root-of-api" not in self.of_word(parent.rpartition("/")[2]):
            yield Likeness("under {}", parent, writes)
        yield Likeness("in {}", route.site.path, writes)

    def parameters(self, route: Route) -> Iterator[Likeness]:
        """The routes that are handed the same kind of key."""
        path = route.path or ""
        if first := PARAMETER.search(path):
            yield Likeness("under {}", path[: first.end()] + path[first.end() :].partition("/")[0])
        checked = [name for check in route.trace.proved for name in check.about]
        columns = [column for each in route.trace.operations for column in (*each.keys, *each.values)]
        used = [name for column in columns for name in input_names(column.origins)]
        for name in sorted({*checked, *used, *map(spelt, route.parameters)}):
            if "foreign-key" in self.of_word(name):
                yield Likeness("taking `{}`", name)

    @functools.cached_property
    def _groups(self) -> dict[Likeness, list[Route]]:
        groups: dict[Likeness, list[Route]] = defaultdict(list)
        for route in {(route.site, route.handler): route for route in reversed(self.routes)}.values():
            if route.guards or (not self.is_public(route) and self.effects(route)):
                tables = [
                    working_on(each)
                    for each in self.changes(route) or self.effects(route)
                    if each.chosen_by and each.subject
                ]
                for likeness in {*self.neighbourhood(route), *self.parameters(route), *tables}:
                    groups[likeness].append(route)
        return groups

    def precedent(
        self,
        route: Route,
        likenesses: Iterable[Likeness],
        standard: Proof | Callable[[Route], bool],
        least: int,
    ) -> Precedent | None:
        """The best evidence that like routes meet a standard as a rule, with at `least` so many that do."""
        found = []
        for likeness in likenesses:
            guarded, total = self._tally(likeness, standard)
            total -= bool(route.guards or self.effects(route))
            if len(guarded) >= least and len(guarded) >= _USUAL_SHARE * total:
                found.append(Precedent(likeness, guarded, max(total, len(guarded))))
        return max(found, key=lambda each: (each.share, each.total), default=None)

    def _tally(
        self, likeness: Likeness, standard: Proof | Callable[[Route], bool]
    ) -> tuple[list[Route], int]:
        if (likeness, standard) not in self._tallies:
            group = self._groups.get(likeness, [])[::-1]
            meets = functools.partial(has, proof=standard) if isinstance(standard, Proof) else standard
            self._tallies[likeness, standard] = [each for each in group if meets(each)], len(group)
        return self._tallies[likeness, standard]
