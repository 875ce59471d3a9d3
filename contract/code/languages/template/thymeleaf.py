"""Translate what a Thymeleaf page prints unescaped, and the names that lead there, to JavaScript."""

from __future__ import annotations

import re

from contract.code.languages.template.beans import Beans
from contract.code.languages.template.script import Script, quoted

_USE = re.compile(
    rb"""<!--(?!/\*/)(?:(?!<!--).)*?-->"""
    rb"""|\b(?:th:|data-th-)(?P<name>utext|each|with|object|insert|replace|include)\s*=\s*(?P<value>"[^"]*"|'[^']*')"""
    rb"""|\[\((?P<inline>[^\n\[]{1,500}?)\)\]""",
    re.DOTALL,
)
_EXPRESSION = re.compile(rb"([$*])\{([^{}]*)\}")
_AFTER_TEST = re.compile(rb"^(?:[^{?]|\{[^{}]*\})*+\?(?!:)")
_ASSIGNMENT = re.compile(rb"(\w++)\s*=((?:[^,{]|\{[^{}]*\})*+)")
_FRAGMENT = re.compile(rb"\s*(?:~\{\s*)?([\w/.-]+)")
_SELECTED = b"selected_object"


def translate(script: Script) -> None:
    beans = Beans(script)
    for use in _USE.finditer(script.source):
        value, at = use["inline"] or (use["value"] or b"")[1:-1], use.span()
        match use["name"]:
            case b"each":
                names, _, items = value.partition(b":")
                beans.bind(at, names.partition(b",")[0], _expressions(items), each=True)
            case b"with":
                for name, given in _ASSIGNMENT.findall(value):
                    beans.bind(at, name, _expressions(given))
            case b"object":
                beans.bind(at, _SELECTED, _expressions(value))
            case b"insert" | b"replace" | b"include":
                if fragment := _FRAGMENT.match(value):
                    beans.include(at, quoted(fragment[1]))
            case _:
                beans.print(at, _expressions(value))


def _expressions(value: bytes) -> list[bytes]:
    found = _EXPRESSION.findall(_AFTER_TEST.sub(b"", value))
    return [code if mark == b"$" else b"%b.%b" % (_SELECTED, code.strip()) for mark, code in found]
