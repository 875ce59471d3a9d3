"""Recognise responses: which of them refuse, and what the others send."""

from __future__ import annotations

import re

from domains.security.surface.checks import NOTHING_PROVED, Checks, Proof, proves
from domains.security.surface.trace import Message, Origin, Reply, Source
from domains.security.surface.walk.meanings import Meaning
from domains.security.surface.walk.state import Arguments, Walk

_STATUS_IN_NAME = re.compile(r"HTTP_?([45]\d\d)")
_DENYING = (401, 403)
_TOO_MANY_REQUESTS = 429
_FAILING = range(400, 600)
_STATUS_OPTIONS = ("status", "status_code", "statusCode", "code")
_MOST_NESTING = 5


def verdict_of(walk: Walk, name: str, arguments: Arguments, raised: bool = False) -> Checks:
    """What a response or an exception says, going by its maker's name, its status and where it redirects."""
    words = walk.vocabulary.of_word(name.rpartition(".")[2])
    options = filter(None, map(arguments.option, _STATUS_OPTIONS))
    is_reply = raised or "reply" in words or name.startswith("%re") or "ResponseEntity" in name
    for given in (*options, *arguments.positions) if is_reply else ():
        if verdict := given.verdict or verdict_of_status(walk, given):
            return verdict
    if "redirect" in words:
        targets = [given.text or given.subject for given in arguments.all]
        targets += [each.text or "" for given in arguments.all for each in given.arguments]
        targets += [given.name.rpartition(".")[2] for given in arguments.all]
        is_to_login = any("login" in walk.vocabulary.of_word(target) for target in targets)
        is_for_stranger = walk.is_typed and not walk.in_handler and proves(walk.proved, Proof.ANONYMOUS)
        return _verdict(walk, denies=True) if is_to_login or is_for_stranger else NOTHING_PROVED
    if "denial" in words or "refusal" in words or raised:
        said = {sort for given in arguments.all if given.text for sort in walk.vocabulary.of_word(given.text)}
        return _verdict(walk, denies="denial" in words | said)
    return NOTHING_PROVED


def verdict_of_status(walk: Walk, status: Meaning) -> Checks:
    named = _STATUS_IN_NAME.search(status.name) if status.name else None
    code = int(named[1]) if named else status.constant
    if code == _TOO_MANY_REQUESTS:
        walk.mark("throttle")
    if isinstance(code, int) and code in _FAILING:
        note_message(walk, str(code))
        return _verdict(walk, denies=code in _DENYING)
    label = status.text or (status.name.rpartition(".")[2] if not status.origins else "")
    words = walk.vocabulary.of_word(label) if label.isupper() or label.startswith("Status") else frozenset()
    if "throttle" in words:
        walk.mark("throttle")
    if words & {"denial", "refusal"}:
        note_message(walk, label)
    return _verdict(walk, denies="denial" in words) if words & {"denial", "refusal"} else NOTHING_PROVED


def _verdict(walk: Walk, denies: bool) -> Checks:
    if denies and walk.guard and not walk.in_handler:
        walk.denying.add(walk.guard)
    elif denies and walk.is_typed and walk.entry and "demand" in walk.vocabulary.of_word(walk.entry.name):
        walk.denying.add(walk.entry)
    return walk.checks(Proof.REFUSED, Proof.DENIED) if denies else walk.checks(Proof.REFUSED)


def verdict_of_result(walk: Walk, value: Meaning) -> Checks:
    """A handler may return a body and a status as a pair, or an object that has a status."""
    parts = [part for key in (1, *_STATUS_OPTIONS) if (part := value.field(key))]
    first = value.field(0)
    if results := value.field("%results"):
        parts += [each for each in results.items() if each.name.rpartition(".")[2].startswith("Status")]
    verdicts = (verdict_of_status(walk, part) for part in parts)
    return value.verdict or next(filter(None, verdicts), first.verdict if first else NOTHING_PROVED)


def note_message(walk: Walk, text: str) -> None:
    # Where errors are results, what a deeper function says of one seldom goes to the client.
    if walk.vocabulary.listed("gives-error") and not walk.scope.is_handler:
        return
    for check in walk.proved:
        if check.proof in (Proof.NO_ACCOUNT, Proof.WRONG_PASSWORD):
            says_absent = "absent" in walk.vocabulary.of_word(text)
            walk.trace.messages.append(Message(check.proof, text, walk.site, says_absent))


def send(walk: Walk, value: Meaning, verdict: Checks) -> None:
    if walk.in_handler:
        verbatim = tuple(_verbatim(value))
        walk.trace.replies.append(
            Reply(walk.entry_site, value.origins, walk.proved | verdict | value.if_granted, verbatim)
        )


def _verbatim(value: Meaning, depth: int = 0) -> list[Origin]:
    found = [origin for origin in value.origins if origin.source is Source.RECORD and origin.intact]
    for held in value.fields.values() if value.fields and depth < _MOST_NESTING else ():
        found += _verbatim(held, depth + 1)
    return found
