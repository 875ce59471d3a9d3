"""Parse a pattern in Python's syntax, or in JavaScript's, to a tree."""

from __future__ import annotations

import functools
import importlib
import re
import unicodedata
import warnings
from collections.abc import Callable
from typing import Any

from domains.security.taint.regexes import tree

# The parser has no public name and no type stubs, but it is the one that decides what a pattern means.
_parser = importlib.import_module("re._parser")

_LONGEST_PATTERN = 10_000
_DEEPEST_NESTING = 60
_MOST_SAMPLES = 200
_ASCII = "".join(map(chr, range(128)))
# A lower-case, an upper-case and a caseless letter, a digit, a space, a mark, punctuation and a symbol.
_SAMPLES = "\u00e9\u00c9\u4e2d\u0663\u00a0\u0301\u00bf\u20ac"

_PROPERTIES = {
    "Letter": "L",
    "Alphabetic": "L",
    "Lowercase_Letter": "Ll",
    "Uppercase_Letter": "Lu",
    "Mark": "M",
    "Number": "N",
    "Decimal_Number": "Nd",
    "Punctuation": "P",
    "Symbol": "S",
    "Separator": "Z",
    "Control": "Cc",
}
_GENERAL_CATEGORY = re.compile(r"[LMNPSZC][a-z]?")
_ESCAPE = re.compile(r"\\(?:[pPu]\{[^{}]*\}|k<\w+>|.)", re.DOTALL)
_SPELLING = re.compile(
    # `[^]` is JavaScript's "any character", unless it opens a set of Python's such as `[^]x]` or `[^][]`.
    r"(?P<anything>\[\^\](?![^\[\]]*\]|\[\]))"
    r"|(?P<set>\[\^?\]?(?:\\.|[^\\\]])*+\]?)"
    r"|(?P<group>\(\?<(?![=!]))"
    rf"|{_ESCAPE.pattern}",
    re.DOTALL,
)


@functools.lru_cache(maxsize=1024)
def parse(pattern: str) -> tree.Pattern | None:
    """The pattern's tree, or None if it is faulty or too large."""
    if len(pattern) > _LONGEST_PATTERN:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = _parser.parse(_SPELLING.sub(_respell, pattern))
        reducer = _Reducer(_samples_in(parsed))
        return tree.Pattern(reducer.sequence(parsed, parsed.state.flags, 0), reducer.alphabet)
    except (re.error, ValueError, OverflowError, RecursionError):
        return None


def _respell(token: re.Match[str]) -> str:
    match token.lastgroup:
        case "anything":
            return r"[\s\S]"
        case "group":
            return "(?P<"
        case "set":
            return _ESCAPE.sub(lambda escape: _respell_escape(escape[0], in_set=True), token[0])
    return _respell_escape(token[0], in_set=False)


def _respell_escape(escape: str, in_set: bool) -> str:
    letter, argument = escape[1], escape[3:-1]
    if not argument:
        return r"\Z" if letter == "z" else escape
    if letter == "k":
        return f"(?P={argument})"
    if letter == "u":
        return f"\\U{int(argument, 16):08x}"
    category = _PROPERTIES.get(argument, argument)
    if not _GENERAL_CATEGORY.fullmatch(category):
        raise ValueError(f"unknown property {argument}")
    members = "".join(
        f"\\u{ord(character):04x}"
        for character in _ASCII + _SAMPLES
        if unicodedata.category(character).startswith(category) == (letter == "p")
    )
    # A category with no sample still has members, for which a private-use character stands.
    members = members or r"\ue000"
    return members if in_set else f"[{members}]"


def _samples_in(parsed: Any) -> str:
    """Characters beyond ASCII that tell the pattern's sets apart: two ranges overlap only at one's bound."""
    found: set[int] = set()
    pending = [parsed]
    while pending:
        item = pending.pop()
        if isinstance(item, list | tuple | _parser.SubPattern):
            pending.extend(item)
        elif type(item) is int and 128 <= item <= 0x10FFFF:
            found.add(item)
    return _SAMPLES + "".join(map(chr, sorted(found)[:_MOST_SAMPLES]))


def _in_category(name: str, character: str, ascii_only: bool) -> bool:
    if name.endswith("DIGIT"):
        member = character.isdecimal()
    elif name.endswith("SPACE"):
        member = character in " \t\n\r\f\v" if ascii_only else character.isspace()
    else:
        member = character.isalnum() or character == "_"
    return (member and (character.isascii() or not ascii_only)) != ("NOT" in name)


class _Reducer:
    """Turns the standard parser's output into a tree."""

    def __init__(self, samples: str) -> None:
        self._bits = {character: 1 << ord(character) for character in _ASCII}
        self._bits |= {sample: tree.END << place for place, sample in enumerate(dict.fromkeys(samples), 1)}
        self._groups: dict[int, int] = {}
        self.alphabet = sum(self._bits.values())

    def sequence(self, items: Any, flags: int, depth: int) -> tree.Node:
        if depth > _DEEPEST_NESTING:
            raise ValueError("nested too deeply")
        parts = tuple(self._item(code.name, value, flags, depth + 1) for code, value in items)
        return parts[0] if len(parts) == 1 else tree.Sequence(parts)

    def _item(self, code: str, value: Any, flags: int, depth: int) -> tree.Node:
        match code:
            case "LITERAL":
                return tree.Characters(self._cased(self._bits.get(chr(value), 0), flags))
            case "NOT_LITERAL":
                return tree.Characters(self.alphabet & ~self._cased(self._bits.get(chr(value), 0), flags))
            case "ANY":
                return tree.Characters(self.alphabet if flags & re.DOTALL else self.alphabet & ~tree.NEWLINE)
            case "IN":
                return tree.Characters(self._set(value, flags))
            case "AT":
                return self._anchor(value.name, flags)
            case "BRANCH":
                return tree.Choice(tuple(self.sequence(option, flags, depth) for option in value[1]))
            case "SUBPATTERN":
                group, added, removed, items = value
                body = self.sequence(items, (flags | added) & ~removed, depth)
                self._groups[group] = tree.consumed(body)
                return body
            case "ATOMIC_GROUP":
                return tree.Atomic(self.sequence(value, flags, depth))
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, items = value
                repeat = tree.Repeat(self.sequence(items, flags, depth), least, most, code != "MIN_REPEAT")
                return tree.Atomic(repeat) if code == "POSSESSIVE_REPEAT" else repeat
            case "ASSERT" | "ASSERT_NOT":
                return _lookaround(self.sequence(value[1], flags, depth), value[0] > 0, code == "ASSERT")
            case "GROUPREF":
                return tree.Backreference(self._cased(self._groups[value], flags))
            case "GROUPREF_EXISTS":
                options = (self.sequence(option or [], flags, depth) for option in value[1:])
                return tree.Sequence((tree.UNKNOWN_TEST, tree.Choice(tuple(options))))
        return tree.UNKNOWN_TEST

    def _set(self, members: Any, flags: int) -> int:
        mask = 0
        for code, value in members:
            if code.name == "LITERAL":
                mask |= self._bits.get(chr(value), 0)
            elif code.name == "RANGE":
                mask |= self._range(*value)
            elif code.name == "CATEGORY":
                mask |= self._category(value.name, flags)
        mask = self._cased(mask, flags)
        return self.alphabet & ~mask if members[0][0].name == "NEGATE" else mask

    def _anchor(self, name: str, flags: int) -> tree.Node:
        match name:
            case "AT_BEGINNING" if flags & re.MULTILINE:
                return tree.Guard(before=tree.START | tree.NEWLINE)
            case "AT_END" if flags & re.MULTILINE:
                return tree.Guard(after=tree.END | tree.NEWLINE)
            case "AT_BEGINNING" | "AT_BEGINNING_STRING":
                return tree.TEXT_START
            case "AT_END":
                return tree.LAST_LINE_END
            case "AT_END_STRING":
                return tree.TEXT_END
        word = self._category("WORD", flags)
        after_word = ~word if name == "AT_BOUNDARY" else word
        return tree.Choice((tree.Guard(word, after_word), tree.Guard(~word, ~after_word)))

    def _range(self, low: int, high: int) -> int:
        return self._where(lambda character: low <= ord(character) <= high)

    def _category(self, name: str, flags: int) -> int:
        ascii_only = bool(flags & re.ASCII)
        return self._where(lambda character: _in_category(name, character, ascii_only))

    def _cased(self, mask: int, flags: int) -> int:
        if not flags & re.IGNORECASE:
            return mask
        return mask | self._where(lambda character: bool(mask & self._bits.get(character.swapcase(), 0)))

    def _where(self, test: Callable[[str], bool]) -> int:
        return sum(bit for character, bit in self._bits.items() if test(character))


def _lookaround(body: tree.Node, ahead: bool, positive: bool) -> tree.Node:
    if not isinstance(body, tree.Characters):
        return tree.Lookahead(body) if ahead else tree.UNKNOWN_TEST
    mask = body.mask if positive else ~body.mask
    return tree.Guard(after=mask) if ahead else tree.Guard(before=mask)
