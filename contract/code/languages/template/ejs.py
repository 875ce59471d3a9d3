"""Translate EJS to JavaScript."""

from __future__ import annotations

import re

from contract.code.languages.template.script import Script, quoted

# A tag stops at a further opening one, which keeps the search linear.
_TAG = re.compile(rb"<%(?!%)(?P<kind>[-=#_]?)(?P<code>(?:(?!<%).)*?)[-_]?%>", re.DOTALL)
_INCLUDE = re.compile(
    rb"""\s*+(?:await\s+)?include(?:\s*+\(\s*+["'`](?P<name>[^"'`$]+)["'`]\s*+(?:,(?P<data>.*))?\)"""
    rb"""|\s++["']?(?P<path>[\w./-]+)["']?)[\s;]*""",
    re.DOTALL,
)


def translate(script: Script) -> None:
    source, position = script.source, 0
    for tag in _TAG.finditer(source):
        script.markup.read(source[position : tag.start()])
        position = tag.end()
        start, end = tag.span("code")
        if tag["kind"] == b"#":
            continue
        if include := _INCLUDE.fullmatch(source, start, end):
            script.markup.place_value()
            data = slice(*include.span("data")) if (include["data"] or b"").strip() else "{}"
            name = quoted(include["name"] or include["path"])
            script.write(tag.span(), f";require({name})({{...$context,...", data, "});")
        elif tag["kind"] in (b"=", b"-"):
            if value := tag["code"].rstrip(b"; \t\r\n"):
                script.print(tag.span(), slice(start, start + len(value)), escaped=tag["kind"] == b"=")
        else:
            script.write(tag.span(), slice(start, end), "\n")
