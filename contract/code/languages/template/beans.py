"""Tell which values an expression of JSP or Thymeleaf may give, as JavaScript.

Both read properties of the page's objects. Only those paths are kept, as the rest of an expression decides
which of them is printed and not what it holds.
"""

from __future__ import annotations

import re

from contract.code.languages.template.script import Script

_TEXT = re.compile(r"""'[^']*'|"[^"]*\"""")
_KEY = re.compile(r"""\[\s*['"]([\w-]+)['"]\s*\]""")
_GETTER = re.compile(r"\.get([A-Z])(\w*)\(\)")
# A function may escape, so only those that are known to keep their text are looked into.
_KEEPS_TEXT = re.compile(
    r"(?:fn:|#strings\.)(?:trim|to\w+Case|substring\w*|replace|abbreviate|join|concat)\("
)
_CALL = re.compile(r"(?:\w+:|[#@])?[\w.]++\((?:[^()]|\([^()]*\))*+\)")
_CHOICE = re.compile(r"\?(?![.:])")
_TEST = re.compile(r"[=<>!]|&&|\|\||\b(?:eq|ne|lt|gt|le|ge|and|or|not|empty)\b")
_PATH = re.compile(r"(?<![\w.#@])[A-Za-z_]\w*+(?:\??\.\w++|\[\w*\])*+")
_REQUEST = {
    "param": "args",
    "paramValues": "args",
    "header": "headers",
    "headerValues": "headers",
    "cookie": "cookies",
}
_LONGEST = 500


class Beans:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._bound: set[str] = set()

    def print(self, at: tuple[int, int], expressions: list[bytes], escaped: bool = False) -> None:
        if value := self._value(expressions):
            self._script.print(at, value, escaped)
        else:
            self._script.markup.place_value()

    def bind(self, at: tuple[int, int], name: bytes, expressions: list[bytes], each: bool = False) -> None:
        """Name a value, or `each` of its elements, for the rest of the page."""
        if (variable := name.decode(errors="replace").strip()).isidentifier():
            value = self._value(expressions) or "null"
            self._script.write(at, f";var $_{variable}=({value}){'[$index]' if each else ''};")
            self._bound.add(variable)

    def include(self, at: tuple[int, int], name: str) -> None:
        bound = "".join(f",{variable}:$_{variable}" for variable in sorted(self._bound))
        self._script.write(at, f";require({name})({{...$context{bound}}});")

    def _value(self, expressions: list[bytes]) -> str:
        paths = [path for each in expressions for path in _paths(each[:_LONGEST].decode(errors="replace"))]
        return "||".join(map(self._read, paths))

    def _read(self, path: str) -> str:
        root, *steps = re.findall(r"\w+", re.sub(r"\[\w*\]", ".0", path).removeprefix("requestScope."))
        if root in _REQUEST:
            return f'require("template").Request.{_REQUEST[root]}'
        value = f"$_{root}" if root in self._bound else f"$context.{root}"
        for step in steps:
            is_index = step[0].isdigit()
            value = f"{value}[$index]" if is_index else f'require("template").property({value},"{step}")'
        return value


def _paths(expression: str) -> list[str]:
    code = _TEXT.sub("''", _KEY.sub(lambda key: f".{key[1].replace('-', '_')}", expression))
    code = _GETTER.sub(lambda getter: f".{getter[1].lower()}{getter[2]}", code)
    code = _CALL.sub("''", _KEEPS_TEXT.sub("(", code))
    _test, *outcomes = _CHOICE.split(code)
    if not outcomes and _TEST.search(code):
        return []
    return _PATH.findall(" ".join(outcomes) or code)
