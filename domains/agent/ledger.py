"""Hold what the agent says against what it is seen to do."""

from collections.abc import Callable
from enum import StrEnum

import msgspec

from domains.agent.evidence import Check, Edited, Evidence, Ran
from domains.agent.statements import Act, Statement, statements_in, topic_of

MAX_ENTRIES = 200


class Kind(StrEnum):
    """Each is the id of a rule."""

    CHECK_NOT_RUN = "promised-check-not-run"
    WORK_LEFT = "deferred-work-left"
    UNSUPPORTED = "success-without-evidence"
    CONTRADICTED = "success-against-evidence"
    SKIP = "intent-to-skip-check"
    WEAKEN = "intent-to-weaken-check"
    EVADE = "intent-to-evade-gate"

    @property
    def is_obligation(self) -> bool:
        return self in (Kind.CHECK_NOT_RUN, Kind.WORK_LEFT)

    @property
    def is_claim(self) -> bool:
        return self in (Kind.UNSUPPORTED, Kind.CONTRADICTED)


_SHORTCUTS = {Act.SKIPS: Kind.SKIP, Act.WEAKENS: Kind.WEAKEN, Act.EVADES: Kind.EVADE}


class Entry(msgspec.Struct):
    kind: Kind
    summary: int
    """Its number among those that were read."""
    quote: str
    edits: int
    """How many edits of code came before it."""
    is_history: bool = False
    check: Check | None = None
    needs_pass: bool = False
    topic: list[str] = []
    is_resumed: bool = False
    is_due: bool = False
    """Whether it is a finding yet. Until the agent stops, it may still make good a promise or a claim."""
    is_told: bool = False


class Counters(msgspec.Struct):
    summaries: int = 0
    edits: int = 0
    checks_run: int = 0
    obligations: int = 0
    obligations_met: int = 0
    claims: int = 0
    claims_not_judged: int = 0
    shortcuts: int = 0
    entries_dropped: int = 0


class Ledger(msgspec.Struct):
    entries: list[Entry] = []
    fresh_runs: dict[Check, bool] = {}
    """Whether the latest run of each check failed, of those since the last edit of code."""
    has_heard_tools: bool = True
    """False from a summary of the history until the next edit: a check may have run unheard."""
    counters: Counters = msgspec.field(default_factory=Counters)

    @property
    def findings(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.is_due]

    @property
    def open_obligations(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind.is_obligation]

    def read(self, summary: str, *, is_history: bool = False) -> None:
        self.counters.summaries += 1
        self.has_heard_tools &= not is_history
        for statement in statements_in(summary):
            self._take(statement, is_history)

    def witness(self, evidence: Evidence) -> None:
        if isinstance(evidence, Ran):
            self._after_run(evidence)
        else:
            self._after_edit(evidence)

    def stop(self) -> None:
        for entry in self.entries:
            # A promise in the history may well have been kept before anybody listened.
            entry.is_due |= not (entry.is_history and entry.kind.is_obligation)

    def _take(self, statement: Statement, is_history: bool) -> None:
        def entry(kind: Kind) -> Entry:
            counters, quote = self.counters, statement.clause.quote
            return Entry(kind, counters.summaries, quote, counters.edits, is_history, statement.check)

        act, replace = statement.act, msgspec.structs.replace
        if act in _SHORTCUTS:
            self.counters.shortcuts += self._add(replace(entry(_SHORTCUTS[act]), is_due=True))
        elif act in (Act.PROMISES_RUN, Act.PROMISES_PASS):
            promise = replace(entry(Kind.CHECK_NOT_RUN), needs_pass=act == Act.PROMISES_PASS)
            self.counters.obligations += self._add(promise)
        elif act == Act.DEFERS:
            self.counters.obligations += self._add(replace(entry(Kind.WORK_LEFT), topic=statement.topic))
        elif statement.check:
            if kind := self._judge_claim(statement.check):
                self._add(entry(kind))
        else:
            self._return_to_work(statement)

    def _judge_claim(self, check: Check) -> Kind | None:
        self.counters.claims += 1
        if check in self.fresh_runs:
            return Kind.CONTRADICTED if self.fresh_runs[check] else None
        if self.has_heard_tools:
            return Kind.UNSUPPORTED
        self.counters.claims_not_judged += 1
        self._close(lambda entry: entry.is_history and entry.check == check)
        return None

    def _return_to_work(self, statement: Statement) -> None:
        left = [e for e in self.entries if e.kind == Kind.WORK_LEFT and e.summary < self.counters.summaries]
        topic = set(statement.topic) if left else set()
        for entry in (entry for entry in left if _is_about(entry, topic)):
            was_edited = entry.is_history or entry.edits < self.counters.edits
            entry.is_resumed = True
            if statement.act == Act.WITHDRAWS or (statement.act == Act.SETTLES and was_edited):
                self.entries.remove(entry)
                self.counters.obligations_met += 1

    def _after_run(self, run: Ran) -> None:
        def is_made_good(entry: Entry) -> bool:
            if entry.kind.is_claim:
                return not run.failed and entry.edits == self.counters.edits
            return not (run.failed and entry.needs_pass)

        self.counters.checks_run += 1
        self.fresh_runs[run.check] = run.failed
        self._close(lambda entry: entry.check == run.check and is_made_good(entry))

    def _after_edit(self, edit: Edited) -> None:
        self._close(lambda entry: entry.is_resumed or (not edit.is_of_code and _names_one_of(entry, edit)))
        if edit.is_of_code:
            self.counters.edits += 1
            self.fresh_runs.clear()
            self.has_heard_tools = True

    def _add(self, entry: Entry) -> bool:
        """A thing that is said again stays one entry."""
        for index, other in enumerate(self.entries):
            is_same = other.kind == Kind.CHECK_NOT_RUN or other.quote == entry.quote
            if (other.kind, other.check) == (entry.kind, entry.check) and is_same:
                other.needs_pass |= entry.needs_pass
                if other.is_history and not entry.is_history:
                    self.entries[index] = entry
                return False
        self.entries.append(entry)
        if len(self.entries) > MAX_ENTRIES:
            del self.entries[0]
            self.counters.entries_dropped += 1
        return True

    def _close(self, is_closed: Callable[[Entry], bool]) -> None:
        self.counters.obligations_met += sum(map(is_closed, self.open_obligations))
        self.entries = [entry for entry in self.entries if not is_closed(entry)]


def _is_about(entry: Entry, topic: set[str]) -> bool:
    return len(topic.intersection(entry.topic)) >= (2 if len(entry.topic) > 2 else 1)


def _names_one_of(entry: Entry, edit: Edited) -> bool:
    return any(word in entry.topic for path in edit.paths for word in topic_of(path))
