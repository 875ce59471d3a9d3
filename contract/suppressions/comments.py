"""Read the comments that suppress findings: `audit: ignore[rule] reason`, and `nosec` with a test's name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from contract.errors import UnreadableFileError
from contract.finding import Finding
from contract.rules import Rule
from contract.suppressions.guards import Guard
from contract.suppressions.layout import Layout, Remark
from contract.target import Target

_HINT = re.compile(r"audit:[ \t]*ignore|nosec")
# It must open the comment, or follow another tool's remark, so that a sentence can speak of it.
_IGNORE = re.compile(
    r"(?:^[\W_]*|\s(?:#|//)\s*)audit:\s*ignore\b\s*(?:\[(?P<rules>[^\]]*)\])?(?P<rest>.*)",
)
_GUARD = re.compile(r"""\bguard=(?P<q>["'`])(?P<code>.*?)(?P=q)(?:\s+in=(?P<r>["'`])(?P<path>.*?)(?P=r))?""")
_CLOSING = ("-->", "#}", "%>", "--}}", "}}", "*/}", "*/")
_NOSEC = re.compile(r"#\s*nosec\b:?(?P<rest>[^#]*)")


@dataclass(frozen=True, slots=True)
class Comment:
    path: str
    line: int
    names: tuple[str, ...]
    """Of rules; or, if it is another tool's comment, words among which that tool's names may be."""
    reason: str
    statement: range
    code: str
    """The statement's letters and digits, which no formatter changes."""
    guard: Guard | None = None
    is_foreign: bool = False
    fault: str = ""

    @property
    def identity(self) -> object:
        """Survives a move. New code under an old comment is a new suppression."""
        return self.names, self.reason, self.guard, self.code

    def covers(self, finding: Finding, rule: Rule) -> bool:
        is_named = any(name in (rule.aliases if self.is_foreign else (rule.id,)) for name in self.names)
        return is_named and finding.place.line in self.statement


class Comments:
    """The comments of a target's files, each of which is read once."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._text = cache(self._read)
        self.layout = cache(self._lay_out)
        self.of = cache(self._find)

    def _read(self, path: str) -> str:
        try:
            return self._target.text(path) if self._target.files[path].digest else ""
        except (KeyError, UnreadableFileError):
            return ""

    def _lay_out(self, path: str) -> Layout:
        file = self._target.files.get(path)
        return Layout(self._text(path), file.language if file else None)

    def _find(self, path: str) -> list[Comment]:
        text = self._text(path)
        if not ("nosec" in text or "audit:" in text):
            return []
        layout = self.layout(path)
        remarks = (remark for remark in layout.remarks if _HINT.search(remark.text))
        return [comment for remark in remarks for comment in _parse(path, remark, layout)]


def _parse(path: str, remark: Remark, layout: Layout) -> Iterator[Comment]:
    statement = layout.statement_for(remark.line)
    code = "".join(filter(str.isalnum, "".join(layout.lines[statement.start : statement.stop])))
    if found := _IGNORE.search(remark.text):
        names = tuple((found["rules"] or "").replace(",", " ").split())
        rest = found["rest"].strip()
        rest = next((rest.removesuffix(end) for end in _CLOSING if rest.endswith(end)), rest)
        named = _GUARD.search(rest)
        guard = Guard(named["code"], named["path"] or "") if named else None
        reason = " ".join(_GUARD.sub("", rest, count=1).split()).strip(" :-")
        yield Comment(path, remark.line, names, reason, statement, code, guard, fault=_fault(names, reason))
    # As for the tool that it comes from, it counts only beside the code.
    if (found := _NOSEC.search(remark.text)) and layout.lines[remark.line].strip():
        words = tuple(re.findall(r"\w+", found["rest"]))
        yield Comment(
            path, remark.line, words, f"nosec {found['rest'].strip()}", statement, code, is_foreign=True
        )


def _fault(names: tuple[str, ...], reason: str) -> str:
    if not names:
        return "it names no rule; write audit: ignore[RULE] REASON"
    if not any(character.isalnum() for character in reason):
        return "it gives no reason; add one after the bracket"
    if "guard=" in reason:
        return 'its guard cannot be read; write guard="CODE", once'
    return ""
