"""Keep the results of work from scan to scan, and redo only those that a change reaches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from contract.code.program import Program
from contract.code.questions import QUESTIONS
from contract.outcome import Outcome
from contract.scan.cache import content_digest
from contract.scan.facts import VERSIONS_KEPT_PER_FILE, file_versions
from contract.scan.reads import FIRST_FILE_BIT, UNSETTLED, Asked, condensed
from contract.scan.sealing import Sealed
from contract.target import Target

Shared = TypeVar("Shared")
Result = TypeVar("Result")

# Masks are held for every step of an analysis, so beyond this many, files share bits.
MOST_FILE_BITS = 8192


class _Kept(msgspec.Struct, array_like=True, gc=False):
    reads: bytes
    result: msgspec.Raw


class _Table(msgspec.Struct, array_like=True):
    """It is stored whole, so scans that run at once cannot leave a mixture."""

    files: dict[str, str] = {}
    """The version of each. Its position gives its bit, so one that has gone keeps its place."""
    grounds: dict[str, str] = {}
    answers: dict[str, dict[tuple[str, ...], tuple[bytes, int]]] = {}
    results: dict[str, _Kept] = {}


class Recall:
    def __init__(self, target: Target, table: _Table) -> None:
        self._target, self._table = target, table
        self.has_news = False

    def each(
        self,
        work: Callable[[Shared, str], Result],
        prepare: Callable[[list[str]], Shared],
        items: Sequence[str],
        result_type: type[Result],
        label: str = "",
    ) -> list[Result]:
        """`work(prepare(items_to_do), item)` for each item. If all are known, `prepare` is not called."""
        target, results = self._target, self._table.results
        keys = [f"{work.__qualname__} {item}" for item in items]
        if due := [item for item, key in zip(items, keys, strict=True) if key not in results]:
            self.has_news = True
            target.reads.mask = 0
            shared = prepare(due)
            for_all = target.reads.mask
            self._enter(_newly_asked(target))
            done = target.workers.map(_watched, (target, work, shared), due)
            for number, (item, (result, own, asked)) in enumerate(zip(due, done, strict=True), 1):
                mask = own | for_all
                reads = mask.to_bytes((mask.bit_length() + 7) // 8)
                results[f"{work.__qualname__} {item}"] = _Kept(reads, msgspec.Raw(result))
                self._enter(asked)
                if label:
                    target.progress(label, number, len(due))
        decoder = msgspec.msgpack.Decoder(result_type)
        return [decoder.decode(results[key].result) for key in keys]

    def _enter(self, questions: Iterable[Asked]) -> None:
        for asked in questions:
            self._table.answers.setdefault(asked.question, {})[asked.arguments] = asked.answer, asked.bit


@contextmanager
def recalling(program: Program, name: str, basis: object = None) -> Iterator[Recall]:
    """`basis` is plain data that stands for whatever else the work depends on, such as its rules.

    The work may learn of the program only through the content of files, and through questions. Whatever
    it remembers between items must be made inside this block, and must keep to the rule of `Reads`.
    """
    target = program.target
    key = f"recall {name} {target.root} {content_digest(msgspec.msgpack.encode(basis))}"
    stored = target.cache.get_many([key])
    table = msgspec.msgpack.decode(stored[key], type=_Table) if stored else _Table()
    if len(table.files) > VERSIONS_KEPT_PER_FILE * len(target.files):
        table = _Table()
    bits = _forget_what_changed(program, table)
    recall = Recall(target, table)
    target.reads.begin(bits if target.cache.folder else {})
    try:
        yield recall
    finally:
        target.reads.begin({})
    if recall.has_news and target.cache.folder:
        table.grounds = {name: _ground(program, name) for name in table.answers}
        target.cache.put_many({key: msgspec.msgpack.encode(table)})


def recalled_outcome(program: Program, name: str, basis: object, check: Callable[[], Outcome]) -> Outcome:
    """For a check that cannot be divided: it is run again if anything that it read has changed."""

    def check_all(_shared: None, _item: str) -> Sealed:
        outcome = check()
        quoted = [match.place.path for match in outcome.matches]
        quoted += [step.place.path for match in outcome.matches for step in match.trace]
        return Sealed.of(outcome, program.target, quoted)

    with recalling(program, name, basis) as recall:
        [sealed] = recall.each(check_all, lambda _: None, [""], Sealed)
    return sealed.open(program.target, Outcome)


def _forget_what_changed(program: Program, table: _Table) -> dict[str, int]:
    """Brings the table up to the target, and returns the bit of each file."""
    states = program.target.shared(file_versions)
    files = dict.fromkeys(table.files, "") | states
    bits = {path: FIRST_FILE_BIT + index % MOST_FILE_BITS for index, path in enumerate(files)}
    stale = {bits[path] for path, state in table.files.items() if files[path] != state}
    table.files = files
    for name, answers in table.answers.items():
        if name not in QUESTIONS:
            stale.update(bit for _, bit in answers.values())
        elif not table.grounds[name] or table.grounds[name] != _ground(program, name):
            answer = QUESTIONS[name].answer
            for arguments, (known, bit) in answers.items():
                if bit not in stale and condensed(answer(program, *arguments)) != known:
                    stale.add(bit)
    table.answers = {
        name: {arguments: known for arguments, known in answers.items() if known[1] not in stale}
        for name, answers in table.answers.items()
        if name in QUESTIONS
    }
    mask = sum(1 << bit for bit in stale) | UNSETTLED
    table.results = {
        key: kept for key, kept in table.results.items() if not int.from_bytes(kept.reads) & mask
    }
    return bits


def _ground(program: Program, name: str) -> str:
    ground = QUESTIONS[name].ground
    return ground(program) if ground else ""


def _watched(
    job: tuple[Target, Callable[[Any, str], object], Any], item: str
) -> tuple[bytes, int, list[Asked]]:
    target, work, shared = job
    target.reads.mask = 0
    result = msgspec.msgpack.encode(work(shared, item))
    return result, target.reads.mask, _newly_asked(target)


def _newly_asked(target: Target) -> list[Asked]:
    asked, target.reads.newly_asked = target.reads.newly_asked, []
    return asked
