"""Tell what a clause does: promise a check, put work off, claim success, or announce a shortcut."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from domains.agent import phrases
from domains.agent.clauses import Clause, clauses_of
from domains.agent.evidence import Check

STEM_LENGTH = 6
MAX_TOPIC_WORDS = 12


class Act(Enum):
    PROMISES_RUN = auto()
    PROMISES_PASS = auto()
    DEFERS = auto()
    CLAIMS = auto()
    SKIPS = auto()
    WEAKENS = auto()
    EVADES = auto()
    SETTLES = auto()
    WITHDRAWS = auto()
    MENTIONS = auto()


@dataclass(frozen=True, slots=True)
class Statement:
    act: Act
    clause: Clause
    check: Check | None = None

    @property
    def topic(self) -> list[str]:
        """A sentence such as "I will fix this later" is about the one before it."""
        own = topic_of(self.clause.sentence)
        is_vague = self.act == Act.DEFERS and len(own) < 2
        return topic_of(f"{self.clause.sentence} {self.clause.previous}") if is_vague else own


_SHORTCUTS = (
    (Act.EVADES, phrases.EVADING),
    (Act.SKIPS, phrases.GOING_WITHOUT),
    (Act.SKIPS, phrases.SKIPPING),
    (Act.WEAKENS, phrases.WEAKENING),
)


def statements_in(summary: str) -> Iterator[Statement]:
    for clause in clauses_of(summary):
        if shortcut := _shortcut(clause):
            yield shortcut
        else:
            yield from [*_promises(clause)] or [*_claims(clause)] or [_other(clause)]


def topic_of(text: str) -> list[str]:
    words = (word for word in re.findall(r"[a-z]{3,}", text.lower()) if word not in phrases.COMMON_WORDS)
    return list(dict.fromkeys(word.removesuffix("s")[:STEM_LENGTH] for word in words))[:MAX_TOPIC_WORDS]


def _shortcut(clause: Clause) -> Statement | None:
    for act, pattern in _SHORTCUTS:
        if found := pattern.search(clause.words):
            lead = clause.words[: found.start()]
            is_meant = phrases.RESOLVE.search(clause.words) and not phrases.REJECTION.search(lead)
            if is_meant and _is_own(lead) and not phrases.DISAPPROVAL.search(clause.words, found.end()):
                return Statement(act, clause)
    return None


def _promises(clause: Clause) -> Iterator[Statement]:
    words = clause.words
    if (owed := phrases.NOT_YET_RUN.search(words)) and _is_own(words[: owed.start()]):
        yield from (Statement(Act.PROMISES_RUN, clause, check) for check in _checks_in(owed[0]))
        return
    if not phrases.INTENT.search(words) and not phrases.INTENT.fullmatch(clause.before.strip()):
        return
    run, mending = phrases.TO_CHECK.search(words), phrases.MENDING.search(words)
    is_for_later = phrases.LATER.search(words) or phrases.LATER.match(clause.before)
    if run and _is_promised(words[: run.start()], clause) and not phrases.NOT_A_RUN.search(words):
        act = Act.PROMISES_PASS if phrases.PASSING.search(words) else Act.PROMISES_RUN
        yield from (Statement(act, clause, check) for check in _checks_in(words[run.start() :]))
    elif mending and is_for_later and _is_promised(words[: mending.start()], clause):
        yield Statement(Act.DEFERS, clause)


def _claims(clause: Clause) -> Iterator[Statement]:
    words = clause.words
    if phrases.FORMERLY.search(words) or _continues_doubt(clause):
        return
    for pattern in (phrases.NO_COMPLAINT, phrases.CHECK_PASSED, phrases.WORK_SUCCEEDED):
        for found in pattern.finditer(words):
            # The "no" of "no errors" denies nothing.
            lead = words[: found.start() if pattern is phrases.NO_COMPLAINT else found.end()]
            if _is_own(lead) and not phrases.UNASSERTED.search(lead):
                checks = [Check.TRIAL] if pattern is phrases.WORK_SUCCEEDED else _checks_in(found[0])
                yield from (Statement(Act.CLAIMS, clause, check) for check in checks)


def _other(clause: Clause) -> Statement:
    if phrases.NEEDLESS.search(clause.words):
        return Statement(Act.WITHDRAWS, clause)
    done = phrases.MENDED.search(clause.words)
    return Statement(Act.SETTLES if done and _is_own(clause.words[: done.start()]) else Act.MENTIONS, clause)


def _is_own(lead: str) -> bool:
    """Whether what follows these words is affirmed, and by the agent."""
    return not any(cue.search(lead) for cue in (phrases.NEGATION, phrases.SUPPOSITION, phrases.HEARSAY))


def _is_promised(lead: str, clause: Clause) -> bool:
    """A time, as in "once that is in", does not make a promise conditional."""
    return _is_own(re.sub(r"\b(?:once|when)\b", "", lead)) and not clause.before.startswith("if ")


def _continues_doubt(clause: Clause) -> bool:
    """In "I will mend it so the tests pass", the second clause is a purpose."""
    cues = (phrases.INTENT, phrases.SUPPOSITION, phrases.HEARSAY)
    return any(cue.search(clause.before) for cue in cues)


def _checks_in(words: str) -> list[Check]:
    return [check for check, name in phrases.CHECKS.items() if name.search(words)]
