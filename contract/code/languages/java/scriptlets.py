"""Take the Java out of a JSP page, with every byte of it where it was."""

from __future__ import annotations

import re
from typing import Final

# What an expression is passed to. It is as long as the `<%=` that it stands for, less the bracket.
PRINT: Final = "$p"

_CODE = re.compile(
    rb"<%--(?:(?!<%--).)*?--%>"
    rb"|(?:<%(?P<mark>[=!@]?)|<jsp:(?P<element>scriptlet|expression|declaration)>(?:\s*<!\[CDATA\[)?)"
    rb"(?P<code>(?:(?!<%|<jsp:).)*?)(?:%>|(?:\]\]>\s*)?</jsp:(?P=element)>)",
    re.DOTALL,
)
_IMPORTS = re.compile(rb"""<(?:%@\s*|jsp:directive\.)page\b[^<>]*?\bimport\s*=\s*["']([^"']*)""")
_BLANKS = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def java_of(page: bytes) -> bytes:
    """The page's imports come last, where they move nothing."""
    java = bytearray(page.translate(_BLANKS))
    for found in _CODE.finditer(page):
        if found["code"] is None or found["mark"] == b"@":
            continue
        start, end = found.span("code")
        java[start:end] = found["code"]
        if found["mark"] == b"=" or found["element"] == b"expression":
            java[start - 3 : start], java[end : end + 2] = f"{PRINT}(".encode(), b");"
    names = (name.strip() for listed in _IMPORTS.findall(page) for name in listed.split(b","))
    return bytes(java) + b"".join(b"\nimport %b;" % name for name in names if name)
