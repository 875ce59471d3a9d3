"""Find the functions that a fix changes, as they stand before and after it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from contract.code import ir
from contract.code.language import language_named
from contract.datafiles import DataModel
from contract.decoding import decode
from contract.errors import UnreadableFileError
from contract.git import Repository
from contract.scan.cache import content_digest
from contract.selection.languages import language_of
from contract.selection.roles import role_by_content, role_by_path
from contract.selection.snapshots import of_commit

LANGUAGES = ("python", "javascript", "typescript")


class Excerpt(DataModel):
    """Whole lines of a file. The text stays in the clone."""

    path: str
    line: int
    end_line: int
    digest: str

    @property
    def lines(self) -> range:
        return range(self.line, self.end_line + 1)


class Site(DataModel):
    function: str
    before: Excerpt
    after: Excerpt


@dataclass(frozen=True)
class _Function:
    symbol: str
    lines: range


@dataclass(frozen=True)
class _File:
    path: str
    lines: Sequence[str]
    functions: Sequence[_Function]

    def excerpt(self, function: _Function) -> Excerpt:
        first, last = function.lines[0], function.lines[-1]
        digest = content_digest("\n".join(self.lines[first - 1 : last]).encode())
        return Excerpt(path=self.path, line=first, end_line=last, digest=digest)

    def innermost(self, functions: Iterable[_Function], kept: Iterable[int]) -> set[_Function]:
        """Those of `functions` that most closely enclose a line of code that is not `kept`."""
        widest_first = sorted(functions, key=lambda function: -len(function.lines))
        owners = {line: function for function in widest_first for line in function.lines}
        return {owners[line] for line in owners.keys() - kept if _is_code(self.lines[line - 1])}


def is_source(path: str) -> bool:
    return language_of(path) in LANGUAGES and role_by_path(path) == "source"


def edited_sources(git: Repository, fix: str) -> Iterator[tuple[str, str]]:
    """The path of each before and after. A merge is compared with its first parent."""
    listing = git.run("diff-tree", "-r", "-z", "-M", "--name-status", "--diff-filter=MR", f"{fix}^", fix)
    words = iter(listing.split("\0")[:-1])
    for status in words:
        before = next(words)
        after = next(words) if status.startswith("R") else before
        if is_source(before) and is_source(after):
            yield before, after


def fix_sites(git: Repository, fix: str) -> Iterator[Site]:
    earlier, later = of_commit(git, f"{fix}^"), of_commit(git, fix)
    for old_path, new_path in edited_sources(git, fix):
        try:
            before, after = _parse(old_path, earlier.read(old_path)), _parse(new_path, later.read(new_path))
        except (UnreadableFileError, SyntaxError, LookupError, UnicodeError, RecursionError):
            continue  # What cannot be read has no site, and a fix with no site is listed as passed over.
        yield from _sites(before, after)


def _parse(path: str, content: bytes) -> _File:
    name = language_of(path)
    language, text = language_named(name), decode(content, name)
    if language is None or role_by_content(content, name, path) != "source":
        return _File(path, [], [])
    source = text.encode()
    functions = []
    for function in language.lower(path, source)[1].functions:
        start, end = ir.offsets(function.at)
        first = source.count(b"\n", 0, start) + 1
        last = first + source[start:end].rstrip().count(b"\n")
        functions.append(_Function(function.symbol or function.name, range(first, last + 1)))
    return _File(path, text.split("\n"), functions)


def _sites(before: _File, after: _File) -> Iterator[Site]:
    blocks = SequenceMatcher(None, before.lines, after.lines).get_matching_blocks()
    moved = {old + step: new + step for old, new, size in blocks for step in range(1, size + 1)}
    pairs = _pair(before, after, moved)
    cut, added = before.innermost(pairs, moved), after.innermost(pairs.values(), moved.values())
    for old, new in sorted(pairs.items(), key=lambda pair: pair[0].lines.start):
        if old in cut or new in added:
            yield Site(function=old.symbol, before=before.excerpt(old), after=after.excerpt(new))


def _pair(before: _File, after: _File, moved: dict[int, int]) -> dict[_Function, _Function]:
    """By name, and among namesakes, such as callbacks, by a first or last line that both have."""
    namesakes = defaultdict(list)
    for function in after.functions:
        namesakes[function.symbol].append(function)
    pairs = {}
    for old in before.functions:
        others = namesakes[old.symbol]
        aligned = (new for end in (0, -1) for new in others if moved.get(old.lines[end]) == new.lines[end])
        if new := next(aligned, others[0] if len(others) == 1 else None):
            pairs[old] = new
    return pairs


def _is_code(line: str) -> bool:
    return bool(line.strip()) and not line.lstrip().startswith(("#", "//", "/*", "* ", "*/"))
