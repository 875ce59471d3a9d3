"""Translate what a JSP page prints with its expression language and the core tags to JavaScript."""

from __future__ import annotations

import re

from contract.code.languages.template.beans import Beans
from contract.code.languages.template.script import Script, quoted

# Each stops at a further opening of its kind, which keeps the search linear.
_PIECE = re.compile(
    rb"""<%--(?:(?!<%--).)*?--%>|<%(?!@)(?:(?!<%).)*?%>"""
    rb"""|<(?:%@\s*(?P<directive>\w+)|/?\w+:(?P<tag>\w+))(?P<attributes>(?:"[^"]*"|'[^']*'|[^<>"'])*+)>"""
    rb"""|(?<!\\)\$\{(?P<code>[^{}]*+)\}""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rb"""(\w++)\s*=\s*("[^"]*"|'[^']*')""")
_EXPRESSION = re.compile(rb"\$\{([^{}]*+)\}")


def translate(script: Script) -> None:
    beans, position = Beans(script), 0
    for piece in _PIECE.finditer(script.source):
        script.markup.read(script.source[position : piece.start()])
        at, position = piece.span(), piece.end()
        given = {name: value[1:-1] for name, value in _ATTRIBUTE.findall(piece["attributes"] or b"")}
        values = _EXPRESSION.findall(given.get(b"value") or given.get(b"items") or b"")
        match piece["tag"] or piece["directive"]:
            case None if piece["code"]:
                beans.print(at, [piece["code"]])
            case b"out":
                beans.print(at, values, escaped=given.get(b"escapeXml") != b"false")
            case b"set" | b"forEach" as tag:
                beans.bind(at, given.get(b"var", b""), values, each=tag == b"forEach")
            case b"include" if name := given.get(b"page") or given.get(b"file"):
                beans.include(at, quoted(name))
