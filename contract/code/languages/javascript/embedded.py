"""Cut the JavaScript out of a page or a component, leaving every byte of it at its own offset."""

from __future__ import annotations

import re

from contract.code.languages.javascript.grammar import Dialect
from contract.code.syntax import blank

SUFFIXES = frozenset({".vue", ".svelte", ".astro"})

# Stands in for the directives that write unescaped HTML. With `;` and `(` it fits in the shortest of them.
RAW_HTML_MARKER = "$raw$"

_COMMENT_OR_SCRIPT = rb"<!--|<script(?=[\s>])"
_DIRECTIVES = {
    ".vue": rb"""|(?<=\s)v-html\s*=\s*["']""",
    ".svelte": rb"|\{@html\s",
    ".astro": rb"|(?<=\s)set:html\s*=\s*\{",
}
_ATTRIBUTES = re.compile(rb"""(?:[^>"']|"[^"]*"|'[^']*')*+>""")
_KIND = re.compile(rb"""\s(type|lang)\s*=\s*["']?([^\s"'>;]*)""", re.IGNORECASE)
_RUNNABLE = re.compile(rb"|module|(?:text|application)/(?:x-)?(?:(?:java|ecma|type|j)script|babel|jsx)")
_SCRIPT_END = re.compile(rb"</script", re.IGNORECASE)
_FRONT_MATTER = re.compile(rb"\A(?:\xef\xbb\xbf)?\s*---(.*?)^---", re.DOTALL | re.MULTILINE)
_BRACE = re.compile(rb"[{}]")
# What a server fills in before the browser sees the page: first the values, then the control tags.
_SERVER_TAG = re.compile(
    rb"(\{\{[^{}\n]*\}\}\}?|<%[=-][^%]*%>|<\?[^?]*\?>)|\{%[^%]*%\}|<%[^%]*%>|\{#[^#\n]*#\}"
)


def scripts_of(suffix: str, page: bytes) -> tuple[bytes, Dialect]:
    """The page with all but its code blanked, and the dialect that the code is in."""
    code = bytearray(blank(page))
    dialect: Dialect = "typescript" if suffix == ".astro" else "javascript"
    position = 0
    if suffix == ".astro" and (front := _FRONT_MATTER.match(page)):
        code[front.start(1) : front.end(1)] = front[1]
        position = front.end()
    openings = re.compile(_COMMENT_OR_SCRIPT + _DIRECTIVES.get(suffix, b""), re.IGNORECASE)
    while opening := openings.search(page, position):
        if opening[0] == b"<!--":
            closing = page.find(b"-->", opening.start() + 2)
            position = len(page) if closing < 0 else closing
        elif opening[0].startswith(b"<"):
            position, script_dialect = _keep_script(page, opening.end(), code, suffix not in _DIRECTIVES)
            dialect = dialect if script_dialect == "javascript" else script_dialect
        else:
            position = _keep_directive(page, opening, code)
    return bytes(code), dialect


def _keep_script(page: bytes, position: int, code: bytearray, is_template: bool) -> tuple[int, Dialect]:
    tag = _ATTRIBUTES.match(page, position)
    if tag is None:
        return len(page), "javascript"
    start = tag.end()
    if tag[0].endswith(b"/>") and not is_template:
        return start, "javascript"
    closing = _SCRIPT_END.search(page, start)
    end = closing.start() if closing else len(page)
    kinds = {key.lower(): value.lower() for key, value in _KIND.findall(tag[0])}
    media_type, language = kinds.get(b"type", b""), kinds.get(b"lang", b"")
    if not _RUNNABLE.fullmatch(media_type):
        return end, "javascript"
    script = page[start:end]
    if is_template and not media_type.endswith((b"babel", b"jsx")):
        script = _SERVER_TAG.sub(_placeholder, script)
    code[start - 1 : end] = b";" + script
    if closing:
        # Ends a line comment without adding a line.
        code[end : end + 2] = b"\r;"
    if language == b"tsx":
        return end, "tsx"
    return end, "typescript" if language in {b"ts", b"typescript"} else "javascript"


def _placeholder(tag: re.Match[bytes]) -> bytes:
    return b"_" + blank(tag[0][1:]) if tag[1] else blank(tag[0])


def _keep_directive(page: bytes, opening: re.Match[bytes], code: bytearray) -> int:
    start = opening.end()
    quote = opening[0][-1:]
    end = page.find(quote, start) if quote in b"\"'" else _closing_brace(page, start)
    if end < 0:
        return len(page)
    code[start : end + 1] = page[start:end] + b")"
    call = f";{RAW_HTML_MARKER}(".encode()
    code[opening.start() : opening.start() + len(call)] = call
    return end + 1


def _closing_brace(page: bytes, start: int) -> int:
    depth = 1
    for brace in _BRACE.finditer(page, start):
        depth += 1 if brace[0] == b"{" else -1
        if depth == 0:
            return brace.start()
    return -1
