"""Split a summary into the clauses that the agent says in its own voice."""

import re
from collections.abc import Iterator
from typing import NamedTuple

MAX_SENTENCE_LENGTH = 600
MAX_QUOTE_LENGTH = 160

_QUOTED = re.compile(
    r"""```.*?(?:```|\Z) | ^[ \t]*>[^\n]* | "[^"\n]{0,600}" | \u201c[^\u201c\u201d\n]{0,600}\u201d
    | (?<!\w)'(?:[^'\n]|'(?=\w)){1,200}'(?!\w)
    | `[^`\n]{1,200}`""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_CLAUSE_END = re.compile(
    r"[;\u2014]|: | - |,? \b(?:but|so(?! far| that)|because|since|although|though|however)\b,?"
    r"|,? and (?=(?:i|we|it|everything)\b|(?:the|all) \S+ \S+ \S)|, (?=(?:i|we|let)\b)"
)
_CONTRACTIONS = {
    r"\bwon't": "will not",
    r"\bcan't|\bcannot": "can not",
    r"n't\b": " not",
    r"'ll\b": " will",
    r"'m\b": " am",
    r"'ve\b": " have",
    r"'re\b": " are",
    r"'d\b": " would",
    r"\blet's": "let us",
    r"(?<=\bit)'s|(?<=\bthat)'s|(?<=\beverything)'s": " is",
}
# A word this long with a digit in it, or a value given to such a name, may be a credential.
_SECRET = re.compile(
    r"(?<![\w+/=-])(?=[\w+/=-]{0,200}\d)[\w+/=-]{20,}|(?<=://)[^\s/@]+(?=@)"
    r"|(?i:(?<=password)|(?<=secret)|(?<=token)|(?<=key))(?:\s?[=:]\s?\S+|(?: is)? \S*\d\S*)"
)
_QUOTATION = "\u2026"


class Clause(NamedTuple):
    words: str
    """In lower case, with contractions spelt out."""
    before: str
    """The words of its sentence that come before it."""
    sentence: str
    """Safe to store: without quotations and whatever looks like a credential."""
    previous: str
    """The sentence before that."""

    @property
    def quote(self) -> str:
        is_long = len(self.sentence) > MAX_QUOTE_LENGTH
        return f"{self.sentence[:MAX_QUOTE_LENGTH]}..." if is_long else self.sentence


def clauses_of(summary: str) -> Iterator[Clause]:
    """Questions assert nothing, and are left out."""
    text = _QUOTED.sub(_unless_code, summary.replace("\u2019", "'").replace("\u2018", "'"))
    previous = ""
    for written in _SENTENCE_END.split(text.replace("**", "")):
        for start in range(0, len(written), MAX_SENTENCE_LENGTH):
            part = " ".join(written[start : start + MAX_SENTENCE_LENGTH].split())
            sentence = _SECRET.sub(" ***", part).replace("  ", " ").removeprefix("- ").strip()
            before = ""
            for words in () if sentence.endswith("?") else _CLAUSE_END.split(_spelt_out(sentence)):
                yield Clause(words.strip(" .!,"), before, sentence, previous)
                before += f"{words} "
            previous = sentence


def _unless_code(quoted: re.Match[str]) -> str:
    """A few words in backticks name a command or a flag. More of them quote some output."""
    text = quoted[0]
    is_name = text.startswith("`") and not text.startswith("```") and len(text.split()) <= 4
    return text.strip("`") if is_name and not re.search(r"\b(?:pass|succe)", text) else _QUOTATION


def _spelt_out(sentence: str) -> str:
    words = sentence.lower()
    if "'" in words or "cannot" in words:
        for contraction, expansion in _CONTRACTIONS.items():
            words = re.sub(contraction, expansion, words)
    return words
