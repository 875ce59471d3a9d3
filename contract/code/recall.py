"""Keep the results of work from scan to scan, and redo only those that a change reaches."""

import time
import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from contract.code.program import Program
from contract.code.questions import QUESTIONS
from contract.outcome import Outcome
from contract.scan.cache import content_digest
from contract.scan.facts import VERSIONS_KEPT_PER_FILE, file_versions
from contract.scan.reads import UNSETTLED, Footprint, Read
from contract.scan.sealing import Sealed

if TYPE_CHECKING:
    from typing_extensions import TypeForm

Shared = TypeVar("Shared")
Result = TypeVar("Result")
_Answers = dict[tuple[str, ...], bytes]

# Storing a table goes at about a quarter of this rate. Work that took less time is cheaper to do again.
BYTES_WORTH_A_SECOND = 40_000_000

# Results that nothing asks for any more pile up. A table may have this many over twice its first size.
SPARE_RESULTS = 1000

_ANSWERS = msgspec.msgpack.Decoder(_Answers)


class _Kept(msgspec.Struct, array_like=True, gc=False):
    reads: bytes
    """The number of each. Where two share a number, some work is redone for nothing."""
    result: msgspec.Raw


class _Shelf(msgspec.Struct, array_like=True, gc=False):
    """Answers that have one ground, and so need not be decoded while that stands."""

    ground: str
    answers: msgspec.Raw


class _Table(msgspec.Struct, array_like=True):
    """It is stored whole, so scans that run at once cannot leave a mixture."""

    versions: dict[str, str] = {}
    by_question: dict[str, _Shelf] = {}
    by_file: dict[str, _Shelf] = {}
    results: dict[str, _Kept] = {}
    """Each comes after those that it rests on."""
    first_size: int = 0


class Recall:
    def __init__(self, program: Program, table: _Table) -> None:
        self._program, self._table = program, table
        self._numbers: dict[Read, int] = {}
        self._unshelved: _Answers = {}
        self._shelved: dict[str, _Answers] = {}
        self.has_news = False

    def knows(self, key: str) -> bool:
        return key in self._table.results

    def one(self, key: str, work: Callable[[], Result], result_type: "TypeForm[Result]") -> Result:
        """`key` stands for all that the work is given. Work that calls this rests on the result."""
        if key not in self._table.results:
            self.keep(key, *self._program.target.recorder.watch(work))
        self.rest_on(key)
        return msgspec.msgpack.decode(self._table.results[key].result, type=result_type)

    def outcome(self, key: str, check: Callable[[], Outcome]) -> Outcome:
        target = self._program.target

        def check_and_seal() -> Sealed:
            outcome = check()
            quoted = [match.place.path for match in outcome.matches]
            quoted += [step.place.path for match in outcome.matches for step in match.trace]
            return Sealed.of(outcome, target, quoted)

        return self.one(key, check_and_seal, Sealed).open(target, Outcome)

    def keep(self, key: str, result: object, footprint: Footprint) -> None:
        if key not in self._table.results:
            reads, answers = self._numbered(footprint)
            self._table.results[key] = _Kept(reads, msgspec.Raw(msgspec.msgpack.encode(result)))
            self._unshelved |= answers
            self.has_news = True

    def kept(self, key: str, result_type: "TypeForm[Result]") -> Result:
        """A result that a known one rests on."""
        return msgspec.msgpack.decode(self._table.results[key].result, type=result_type)

    def rest_on(self, key: str) -> None:
        """The work in hand is to be forgotten when that result is."""
        self._program.target.recorder.note(_as_read(key))

    def bundle(self, footprint: Footprint) -> Read:
        """One read that stands for all of a footprint, so that what many results share is stored once."""
        reads, answers = self._numbered(footprint)
        key = content_digest(reads)
        self._table.results.setdefault(key, _Kept(reads, msgspec.Raw(msgspec.msgpack.encode(None))))
        self._unshelved |= answers
        return _as_read(key)

    def each(
        self,
        work: Callable[[Shared, str], Result],
        prepare: Callable[[list[str]], Shared],
        items: Sequence[str],
        result_type: type[Result],
        label: str = "",
    ) -> list[Result]:
        """`work(prepare(items_to_do), item)` for each item. If all are known, `prepare` is not called."""
        target, results = self._program.target, self._table.results
        keys = {item: f"{work.__name__} {item}" for item in items}
        if due := [item for item, key in keys.items() if key not in results]:
            self.has_news = True
            outer = target.recorder.begin()
            shared = prepare(due)
            job = self, work, shared, target.recorder.end(outer)
            for index, (reads, result, answers) in enumerate(target.workers.map(Recall._do, job, due)):
                results[keys[due[index]]] = _Kept(reads, msgspec.Raw(result))
                self._unshelved |= answers
                if label:
                    target.progress(label, index + 1, len(due))
        decoder = msgspec.msgpack.Decoder(result_type)
        return [decoder.decode(results[keys[item]].result) for item in items]

    @staticmethod
    def _do(
        job: tuple["Recall", Callable[[Any, str], object], Any, Footprint], item: str
    ) -> tuple[bytes, bytes, _Answers]:
        """What the work read, its result, and the answers that this process has not yet passed on."""
        self, work, shared, preparation = job
        result, footprint = self._program.target.recorder.watch(work, shared, item)
        footprint.used.add(preparation)
        reads, answers = self._numbered(footprint)
        return reads, msgspec.msgpack.encode(result), answers

    def _numbered(self, footprint: Footprint) -> tuple[bytes, _Answers]:
        program, numbers = self._program, self._numbers
        reads = footprint.flattened() if program.target.cache.folder else set()
        new = reads.difference(numbers)
        repeats = _repeats(new, reads)
        reads, new = reads - repeats, new - repeats
        numbers |= {read: _number(read) for read in new}
        with program.target.recorder.looking_away():
            answers = {
                read: _answer(program, read)
                for read in new
                if isinstance(read, tuple) and not self._is_shelved(read)
            }
        return array("I", map(numbers.__getitem__, reads)).tobytes(), answers

    def _is_shelved(self, asked: tuple[str, ...]) -> bool:
        """Most of what work reads again has not changed, and a part's digest is dear."""
        if not QUESTIONS[asked[0]].is_local or asked[1] not in self._table.by_file:
            return False
        if asked[1] not in self._shelved:
            self._shelved[asked[1]] = _ANSWERS.decode(self._table.by_file[asked[1]].answers)
        return asked in self._shelved[asked[1]]

    def encoded(self) -> bytes:
        table, arrivals = self._table, dict[tuple[bool, str], _Answers]()
        for asked, answer in self._unshelved.items():
            is_local = QUESTIONS[asked[0]].is_local
            arrivals.setdefault((is_local, asked[1] if is_local else asked[0]), {})[asked] = answer
        for (is_local, name), answers in arrivals.items():
            shelves = table.by_file if is_local else table.by_question
            earlier = _ANSWERS.decode(shelves[name].answers) if name in shelves else {}
            ground = table.versions[name] if is_local else _ground(self._program, name)
            shelves[name] = _Shelf(ground, msgspec.Raw(msgspec.msgpack.encode(earlier | answers)))
        table.first_size = table.first_size or len(table.results)
        return msgspec.msgpack.encode(table)


@contextmanager
def recalling(program: Program, name: str, basis: object = None) -> Iterator[Recall]:
    """`basis` is plain data that stands for whatever else the work depends on, such as its rules.

    The work may learn of the target only from the content of files, from the program's methods and from
    questions. Whatever it remembers between items must keep to the rule of `Recorder`.
    """
    target = program.target
    key = f"recall {name} {target.root} {content_digest(msgspec.msgpack.encode(basis))}"
    stored = target.cache.get_many([key])
    table = msgspec.msgpack.decode(stored[key], type=_Table) if stored else _Table()
    # Answers that nothing needs any more pile up, so once in a while it starts afresh.
    has_outgrown = len(table.results) > 2 * table.first_size + SPARE_RESULTS
    if has_outgrown or len(table.versions) > VERSIONS_KEPT_PER_FILE * len(target.files):
        table = _Table()
    started = time.perf_counter()
    has_changed = _forget_what_changed(program, table)
    recall = Recall(program, table)
    yield recall
    is_worth_storing = time.perf_counter() - started > len(stored.get(key, b"")) / BYTES_WORTH_A_SECOND
    if (recall.has_news or has_changed) and is_worth_storing and target.cache.folder:
        target.cache.put_many({key: recall.encoded()})


def recalled_outcome(program: Program, name: str, basis: object, check: Callable[[], Outcome]) -> Outcome:
    """For a check that is not divided: it is run again if anything that it read has changed."""
    with recalling(program, name, basis) as recall:
        return recall.outcome(name, check)


def _forget_what_changed(program: Program, table: _Table) -> bool:
    """Bring the table up to the program, and tell whether that took work which is worth saving."""
    versions = dict.fromkeys(table.versions, "") | program.target.shared(file_versions)
    stale: list[Read] = [path for path, version in table.versions.items() if versions[path] != version]
    table.versions = versions
    grounds = [(shelf, versions[path]) for path, shelf in table.by_file.items()]
    grounds += [(shelf, _ground(program, name)) for name, shelf in table.by_question.items()]
    has_changed = False
    for shelf, ground in grounds:
        if not ground or shelf.ground != ground:
            has_changed |= shelf.ground != ground
            stale += _ask_again(program, shelf)
            shelf.ground = ground
    numbers = {_number(read) for read in (UNSETTLED, *stale)}
    for key, kept in list(table.results.items()):
        if not numbers.isdisjoint(memoryview(kept.reads).cast("I")):
            del table.results[key]
            numbers.add(_number(_as_read(key)))
    return has_changed


def _ask_again(program: Program, shelf: _Shelf) -> Iterable[Read]:
    """Takes the answers that have changed off the shelf, and returns their questions."""
    answers = _ANSWERS.decode(shelf.answers)
    standing = {
        asked: answer
        for asked, answer in answers.items()
        if asked[0] in QUESTIONS and _answer(program, asked) == answer
    }
    if len(standing) < len(answers):
        shelf.answers = msgspec.Raw(msgspec.msgpack.encode(standing))
    return answers.keys() - standing.keys()


def _answer(program: Program, asked: tuple[str, ...]) -> bytes:
    question = QUESTIONS[asked[0]]
    if question.is_local and asked[1] not in program.outlines:
        return b""
    encoded = msgspec.msgpack.encode(question(program, *asked[1:]))
    return bytes.fromhex(content_digest(encoded))


def _ground(program: Program, name: str) -> str:
    ground = QUESTIONS[name].ground if name in QUESTIONS else None
    return ground(program) if ground else ""


def _repeats(new: set[Read], reads: set[Read]) -> set[Read]:
    """Whoever has read all of a file needs no answer about it."""
    return {read for read in new if type(read) is tuple and QUESTIONS[read[0]].is_local and read[1] in reads}


def _as_read(key: str) -> Read:
    """No path starts so."""
    return f"\0{key}"


def _number(read: Read) -> int:
    return zlib.crc32((read if isinstance(read, str) else "\0".join(read)).encode(errors="surrogatepass"))
