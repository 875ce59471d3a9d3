"""Recognise the findings of an earlier state of the code, one to one, after moves and renames."""

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from operator import attrgetter

import msgspec

from contract.errors import UnreadableFileError
from contract.finding import Finding, Reachability
from contract.target import Target

# What a finding keeps when its function goes to another file, and when the function gets another name.
_AFTER_A_MOVE, _AFTER_A_RENAME = attrgetter("fingerprint", "symbol"), attrgetter("fingerprint", "path")

# After a keyword, as a method with a body, or bound to a name. An import or a call is none of these.
_DEFINITION = r"""
    \b(?:def|class|function|func|const|let|var|type)[ \t*]+{name}\b
    | \b{name}[ \t]*\([^\n]*\{{[ \t]*$
    | \b{name}[ \t]*[:=]
"""


class Mark(msgspec.Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """What is remembered of a finding. It holds no line number and no source."""

    path: str
    rule: str
    symbol: str
    id: str
    fingerprint: str
    reachability: Reachability

    @classmethod
    def of(cls, finding: Finding) -> "Mark":
        path = finding.place.path
        return cls(path, finding.rule, finding.symbol, finding.id, finding.fingerprint, finding.reachability)

    def is_outgrown_by(self, finding: Finding) -> bool:
        return finding.reachability.rank > self.reachability.rank


def pair(marks: Sequence[Mark], findings: Iterable[Finding], target: Target) -> dict[str, int]:
    """For each finding's id, the index of its mark.

    A mark is matched by likeness only once its function is gone from its file. Otherwise mending one flaw
    would excuse writing its like somewhere else.
    """
    unused = {mark.id: index for index, mark in enumerate(marks)}
    homes = {(mark.path, mark.symbol, mark.fingerprint) for mark in marks}
    paired, leftovers = {}, []
    for finding in sorted(findings, key=attrgetter("place")):
        if finding.id in unused:
            paired[finding.id] = unused.pop(finding.id)
        # A further copy in a function that had one has moved from nowhere.
        elif (finding.place.path, finding.symbol, finding.fingerprint) not in homes:
            leftovers.append(Mark.of(finding))
    wanted = {leftover.fingerprint for leftover in leftovers}
    homeless = [i for i in unused.values() if marks[i].fingerprint in wanted and _is_gone(marks[i], target)]
    for likeness in (_AFTER_A_MOVE, _AFTER_A_RENAME):
        taken = set(paired.values())
        waiting: dict[object, deque[int]] = defaultdict(deque)
        for index in homeless:
            if index not in taken:
                waiting[likeness(marks[index])].append(index)
        for leftover in leftovers:
            if leftover.id not in paired and (alike := waiting[likeness(leftover)]):
                paired[leftover.id] = alike.popleft()
    return paired


def _is_gone(mark: Mark, target: Target) -> bool:
    if mark.path not in target.files:
        return True
    try:
        text = target.text(mark.path)
    except UnreadableFileError:
        return False
    names = [name for name in mark.symbol.split(".") if name.isidentifier()]
    return not all(
        re.search(_DEFINITION.format(name=name), text, re.VERBOSE | re.MULTILINE) for name in names
    )
