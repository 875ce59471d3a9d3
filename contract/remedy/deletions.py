"""Tell a flaw that was mended from one whose code was only deleted."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from contract.code.language import language_named
from contract.code.program import Program
from contract.finding import Finding
from contract.target import Role, Target


class _Home(NamedTuple):
    """A function or, without a symbol, a file that is not empty."""

    path: str
    symbol: str
    role: Role

    def could_replace(self, other: "_Home") -> bool:
        return (bool(self.symbol), self.role) == (bool(other.symbol), other.role)

    def __str__(self) -> str:
        return f"{self.symbol} in {self.path}" if self.symbol else self.path


def deletions(
    findings: Sequence[Finding], before: Target, after: Target, changed: Sequence[str]
) -> Iterator[str]:
    """A function or file that was renamed or moved has a successor, and so is not deleted."""
    earlier, later = _homes(before, changed), _homes(after, changed)
    gained = later - earlier
    by_name = {(home.path, home.symbol): home for home in earlier}
    for finding in findings:
        path = finding.place.path
        home = by_name.get((path, finding.symbol)) or by_name.get((path, ""))
        if home and home not in later and not any(new.could_replace(home) for new in gained):
            yield f"{home} was deleted, not mended"


def _homes(target: Target, paths: Sequence[str]) -> set[_Home]:
    files = [target.files[path] for path in paths if path in target.files]
    program = Program(target)
    program.add([file.path for file in files if language_named(file.language)])
    functions = {
        _Home(path, function.symbol, target.files[path].role)
        for path in program.outlines
        for function in program.module(path).functions
        if function.symbol
    }
    filled = (file for file in files if not file.digest or target.read(file.path).strip())
    return functions | {_Home(file.path, "", file.role) for file in filled}
