"""Follow a template's literal text to tell where in the HTML each value is printed."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass

_URL_ATTRIBUTES = frozenset({b"href", b"src", b"action", b"formaction", b"xlink:href"})
_JAVASCRIPT_TYPE = re.compile(rb"|module|text/(?:babel|jsx)|\w+/(?:x-)?(?:java|ecma|j)script\b.*")
_LONGEST_VALUE_KEPT = 64

# The elements whose content is not markup.
_END_TAGS = {name: re.compile(b"</" + name, re.IGNORECASE) for name in (b"script", b"style", b"textarea")}
# A `<` that ends the text is followed by a print or a tag, which may supply the element's name.
_OPENING = re.compile(rb"<(?:!--|([a-zA-Z][^\s/>]*)|\Z)")
_IN_TAG = re.compile(rb"[>=]|[^\s/>=]+")
_NOT_SPACE = re.compile(rb"\S")
_VALUE_ENDS = {b'"': re.compile(b'"'), b"'": re.compile(b"'"), b"": re.compile(rb"\s|(?=>)")}
# A regular expression literal is passed over, since its quotes open no string.
_SCRIPT_OPENING = re.compile(rb"""["'`]|//|/\*|[(,=:] ?/(?![/*])(?:[^/\\\n]|\\.){1,200}+/""")
_SCRIPT_CLOSINGS = {
    b'"': re.compile(rb'(?:[^"\\\n]++|\\.)*+["\n]', re.DOTALL),
    b"'": re.compile(rb"(?:[^'\\\n]++|\\.)*+['\n]", re.DOTALL),
    b"`": re.compile(rb"(?:[^`\\]++|\\.)*+`", re.DOTALL),
    b"//": re.compile(rb"[^\n]*+\n"),
    b"/*": re.compile(rb".*?\*/", re.DOTALL),
}

# Reads on from a position, and returns the position at which it stopped.
_State = Callable[["Markup", bytes, int], int]


@dataclass(slots=True)
class Markup:
    """The state of an HTML tokeniser. Copy it to follow a branch."""

    # None between tags.
    _state: _State | None = None
    _element: bytes = b""
    _attribute: bytes = b""
    _value: bytes = b""
    _script_type: bytes = b""
    # What opened the attribute value, or the script's string or comment, that is being read.
    _opener: bytes = b""

    def read(self, text: bytes) -> None:
        position = 0
        while position < len(text):
            position = (self._state or Markup._text)(self, text, position)

    def place_value(self) -> str:
        """Note that something is printed here, and name the kind of place."""
        if self._state is Markup._before_value:
            self._state = Markup._in_value
        if self._state is Markup._in_value:
            at_start, self._value = not self._value, self._value or b"?"
            if self._attribute.startswith(b"on"):
                return "handler"
            if not self._opener:
                return "unquoted-attribute"
            return "url-start" if at_start and self._attribute in _URL_ATTRIBUTES else "attribute"
        if self._state is Markup._in_tag:
            return "unquoted-attribute"
        if self._state is Markup._raw_text and self._is_javascript():
            return "script-string" if self._opener in (b'"', b"'") else "script"
        return "text"

    def _is_javascript(self) -> bool:
        return self._element == b"script" and bool(_JAVASCRIPT_TYPE.fullmatch(self._script_type))

    def _text(self, text: bytes, position: int) -> int:
        if not (found := _OPENING.search(text, position)):
            return len(text)
        self._state = Markup._comment if found[0] == b"<!--" else Markup._in_tag
        self._element, self._script_type = (found[1] or b"").lower(), b""
        return found.end()

    def _comment(self, text: bytes, position: int) -> int:
        if (end := text.find(b"-->", position)) < 0:
            return len(text)
        self._state = None
        return end

    def _in_tag(self, text: bytes, position: int) -> int:
        if not (found := _IN_TAG.search(text, position)):
            return len(text)
        self._opener = self._value = b""
        if found[0] == b">":
            self._state = Markup._raw_text if self._element in _END_TAGS else None
        elif found[0] == b"=":
            self._state = Markup._before_value
        else:
            self._attribute = found[0].lower()
        return found.end()

    def _before_value(self, text: bytes, position: int) -> int:
        if not (found := _NOT_SPACE.search(text, position)):
            return len(text)
        self._state = Markup._in_value
        self._opener = found[0] if found[0] in _VALUE_ENDS else b""
        return found.start() + len(self._opener)

    def _in_value(self, text: bytes, position: int) -> int:
        found = _VALUE_ENDS[self._opener].search(text, position)
        end = found.start() if found else len(text)
        self._value = (self._value + text[position:end].strip())[:_LONGEST_VALUE_KEPT]
        if not found:
            return end
        # A type that is printed may well be JavaScript.
        if self._attribute == b"type" and not self._value.startswith(b"?"):
            self._script_type = self._value.lower()
        self._state = Markup._in_tag
        return found.end()

    def _raw_text(self, text: bytes, position: int) -> int:
        if found := _END_TAGS[self._element].search(text, position):
            self._state = None
            return found.end()
        while found := (
            _SCRIPT_CLOSINGS[self._opener].match(text, position)
            if self._opener
            else _SCRIPT_OPENING.search(text, position)
        ):
            self._opener = found[0] if not self._opener and found[0] in _SCRIPT_CLOSINGS else b""
            position = found.end()
        return len(text)
