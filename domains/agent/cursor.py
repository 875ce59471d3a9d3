"""Take each summary of a growing rollout once, oldest first, and own up to any that may have been missed."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from domains.agent.rollout import Record, Rollout

DIGESTS_KEPT = 256
BYTES_PER_BATCH = 32_000_000


class Summary(NamedTuple):
    text: str
    is_history: bool
    """Written while nobody listened to the agent's tools."""


class Cursor(msgspec.Struct):
    source: str = ""
    """The identity of the rollout, once one has been opened."""
    offset: int = 0
    anchor: str = ""
    older: int = 0
    """How many summaries of the next record came before the ones asked for."""
    history_end: int = 0
    has_skipped_history: bool = False
    digests: list[str] = []
    latest: str = ""
    """The timestamp of the last summary."""
    replaying_before: str = ""
    """After a replacement, what is older than this was seen, though its digest may be forgotten."""
    replays: int = 0
    damaged: int = 0
    lapses: list[str] = []

    def bind(self, rollout: Rollout, backfill: int | None, *, has_history: bool) -> None:
        """Start on a rollout, or check that it is still the one that was being read."""
        if not self.source:
            self._start(rollout, backfill if has_history else None, has_history=has_history)
            self.has_skipped_history = bool(self.offset or self.older)
        elif lapse := self._change_in(rollout):
            self.note_lapse(lapse)
            self._start(rollout, DIGESTS_KEPT, has_history=True)
            self.replaying_before = self.latest

    def note_lapse(self, reason: str) -> None:
        if reason not in self.lapses:
            self.lapses.append(reason)

    def next_batch(self, rollout: Rollout) -> Iterator[Summary]:
        """Once it is exhausted, the cursor is fit to be saved together with what was made of the batch."""
        limit = self.offset + BYTES_PER_BATCH
        for record in rollout.records(self.offset):
            self.damaged += record.is_damaged
            if record.summaries and self._is_new(record):
                is_history = record.end <= self.history_end
                yield from (Summary(text, is_history) for text in record.summaries[self.older :])
                self.digests = [*self.digests[1 - DIGESTS_KEPT :], record.digest]
                self.latest = record.timestamp
            self.offset, self.older = record.end, 0
            if self.offset >= limit:
                break
        self.anchor = rollout.anchor(self.offset)

    def _start(self, rollout: Rollout, backfill: int | None, *, has_history: bool) -> None:
        self.source = rollout.identity
        self.offset, self.older = rollout.start_of_newest(backfill) if backfill else (0, 0)
        self.history_end = rollout.size if has_history else 0

    def _change_in(self, rollout: Rollout) -> str | None:
        if rollout.identity != self.source:
            return "the rollout was replaced"
        if rollout.size < self.offset:
            return "the rollout shrank"
        return "the rollout was rewritten" if rollout.anchor(self.offset) != self.anchor else None

    def _is_new(self, record: Record) -> bool:
        is_old = record.end <= self.history_end and record.timestamp < self.replaying_before
        is_replay = is_old or record.digest in self.digests
        self.replays += is_replay
        return not is_replay
