"""Translate Pug to JavaScript. A template is handed the mixins so far, and returns them with its own."""

from __future__ import annotations

import re
from collections.abc import Iterator

from contract.code.languages.template.pieces import STRING
from contract.code.languages.template.script import Script, quoted

_LINE = re.compile(rb"^([ \t]*+)(\S[^\n]*?)\r?$", re.MULTILINE)
_KEYWORD = re.compile(
    rb"(?:else if|if|unless|else|while|each|for|case|when|default|mixin|include|extends?"
    rb"|block|append|prepend|doctype|yield)(?![\w-])"
)
_LOOP = re.compile(rb"\s++([\w$]++)(?:\s*+,\s*+([\w$]++))?\s++(?:in|of)\s")
_DECLARED = re.compile(rb"\b(?:var|let|const)\s++([\w$]++)")
_TAG_NAME = re.compile(rb"(?:#\{[^{}\n]*\}|\w(?:[\w:-]*\w)?)?")
_SHORTHAND = re.compile(rb"[.#][\w-]++|&attributes\([^\n]*?\)(?=[\s.=!(]|$)")
_MIXIN = re.compile(rb"\s*+([\w-]*+) ?")
_CODE_TOKEN = re.compile(STRING + rb"|`[^`]*+`|[][(){}]|[\s,]++|[^][(){}\s,'\"`]++")
_ATTRIBUTE = re.compile(rb"""[\s,]*+("[^"]*+"|'[^']*+'|[^\s,=!]++)(?:\s*+(!?)=\s*+)?""")
_INTERPOLATION = re.compile(rb"(?<!\\)[#!]\{")
_OPERATORS = b"+-*/%?:|&=<>."

_Span = tuple[int, int]


def translate(script: Script) -> None:
    _Translator(script).run()


class _Translator:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._source = script.source
        # Everything before this has been translated.
        self._position = 0
        self._indent = 0
        # For each open block: its indentation, the code that ends it, and the markup that does.
        self._open: list[tuple[int, str, bytes]] = []
        self._variables: set[bytes] = set()
        # The indentation of each `each`, whose `else` follows no `if`.
        self._loops: set[int] = set()

    def run(self) -> None:
        self._script.write((0, 0), "$mixins={...$mixins};")
        while line := _LINE.search(self._source, self._position):
            self._indent, self._position = len(line[1]), line.end()
            self._close(self._indent, line.span(2))
            self._line(*line.span(2))
        end = len(self._source), len(self._source)
        self._close(0, end)
        self._script.write(end, ";return $mixins")

    def _close(self, indent: int, at: _Span) -> None:
        while self._open and self._open[-1][0] >= indent:
            _, code, markup = self._open.pop()
            self._script.write(at, code)
            self._script.markup.read(markup)

    def _begin(self, at: _Span, *code: str | slice) -> None:
        self._script.write(at, *code, "{")
        self._open.append((self._indent, "}\n", b""))

    def _nested_text(self) -> _Span:
        """Pass over the lines that are indented under the current one."""
        start = self._position
        while (line := _LINE.search(self._source, self._position)) and len(line[1]) > self._indent:
            self._position = line.end()
        return start, self._position

    def _line(self, start: int, end: int) -> None:
        text = self._source[start:end]
        if text.startswith((b"//", b":")):
            self._nested_text()
        elif text.startswith(b"-"):
            self._code(start, end)
        elif text.startswith((b"|", b"<")):
            self._text(start, end)
        elif text.startswith(b"+"):
            self._call_mixin(start, end)
        elif keyword := _KEYWORD.match(text):
            self._statement(keyword[0].decode(), (start, end), start + keyword.end())
        else:
            self._element(start, end)

    def _code(self, start: int, end: int) -> None:
        code = slice(start + 1, end) if end > start + 1 else slice(*self._nested_text())
        self._variables.update(_DECLARED.findall(self._source[code]))
        following = _LINE.search(self._source, self._position)
        if following and len(following[1]) > self._indent:
            self._begin((start, end), code, "\n")
        else:
            self._script.write((start, end), code, "\n")

    def _statement(self, keyword: str, at: _Span, start: int) -> None:
        rest = slice(start, at[1])
        follows_loop = self._indent in self._loops
        self._loops.discard(self._indent)
        match keyword:
            case "if" | "else if" | "while":
                self._begin(at, f"{keyword}(", rest, "\n)")
            case "unless":
                self._begin(at, "if(!(", rest, "\n))")
            case "else":
                self._begin(at, "" if follows_loop else "else")
            case "each" | "for" if loop := _LOOP.match(self._source, start, at[1]):
                self._variables.add(loop[1])
                self._loops.add(self._indent)
                self._begin(at, "for(const ", slice(*loop.span(1)), " of ", slice(loop.end(), at[1]), "\n)")
            case "when" | "default":
                self._begin(at, "if($case)")
                if (colon := self._source.find(b": ", start, at[1])) >= 0:
                    self._line(colon + 2, at[1])
            case "mixin":
                name, parameters = self._mixin(start)
                self._begin(at, f";$mixins[{name}]=function(", parameters, ")")
            case "include" | "extends" | "extend":
                variables = b"".join(name + b"," for name in sorted(self._variables)).decode()
                included = (
                    f"require({quoted(self._source[rest].strip())})({{...$context,{variables}$mixins}})"
                )
                self._script.write(at, f";$mixins={{...$mixins,...{included}}};")

    def _mixin(self, start: int) -> tuple[str, str | slice]:
        """The name at `start`, and the parameters or arguments after it."""
        name = _MIXIN.match(self._source, start)
        assert name is not None
        if not self._source.startswith(b"(", name.end()):
            return quoted(name[1]), ""
        end = self._closing(name.end() + 1, len(self._source))
        self._position = max(self._position, end)
        return quoted(name[1]), slice(name.end() + 1, end)

    def _call_mixin(self, start: int, end: int) -> None:
        name, arguments = self._mixin(start + 1)
        self._script.write((start, end), f";$mixins[{name}](", arguments, ");")

    def _element(self, start: int, end: int) -> None:
        source, markup = self._source, self._script.markup
        name = _TAG_NAME.match(source, start, end)
        assert name is not None
        position = name.end()
        markup.read(b"<" + (name[0] if name[0].isalnum() else b"div"))
        while True:
            if shorthand := _SHORTHAND.match(source, position, end):
                position = shorthand.end()
            elif source.startswith(b"(", position):
                closing = self._closing(position + 1, len(source))
                self._attributes(position + 1, closing)
                position = closing + 1
                line_end = source.find(b"\n", position)
                end = self._position = len(source) if line_end < 0 else line_end
            else:
                break
        markup.read(b">")
        self._open.append((self._indent, "", b"</" + name[0] + b">"))
        rest = source[position:end].rstrip()
        if rest == b".":
            self._text(*self._nested_text())
        elif rest.startswith(b": "):
            self._line(end - len(source[position + 1 : end].lstrip()), end)
        elif rest.startswith((b"=", b"!=")):
            value = slice(source.index(b"=", position) + 1, position + len(rest.rstrip(b";")))
            self._script.print((start, end), value, escaped=rest.startswith(b"="))
        else:
            self._text(position, end)

    def _attributes(self, position: int, end: int) -> None:
        while attribute := _ATTRIBUTE.match(self._source, position, end):
            position = attribute.end()
            if attribute[2] is not None:
                value = slice(position, position := self._value_end(position, end))
                self._script.markup.read(b" " + attribute[1].strip(b"\"'") + b'="')
                self._script.print((attribute.start(1), position), value, escaped=not attribute[2])
                self._script.markup.read(b'"')

    def _value_end(self, start: int, end: int) -> int:
        """A value ends at a comma, or at a space that has no operator beside it."""
        source = self._source
        for token, depth in self._tokens(start, end):
            if not depth and not token[0].strip(b", \t\r\n"):
                before, after = source[token.start() - 1], source[token.end() : token.end() + 2]
                names_attribute = after.startswith(b":") and after[1:].isalpha()
                goes_on = before in _OPERATORS or (after[:1] in _OPERATORS and not names_attribute)
                if b"," in token[0] or not goes_on:
                    return token.start()
        return end

    def _text(self, position: int, end: int) -> None:
        while opening := _INTERPOLATION.search(self._source, position, end):
            self._script.markup.read(self._source[position : opening.start()])
            closing = self._closing(opening.end(), end)
            position = min(closing + 1, end)
            self._script.print(
                (opening.start(), position), slice(opening.end(), closing), opening[0] == b"#{"
            )
        self._script.markup.read(self._source[position:end] + b"\n")

    def _closing(self, start: int, end: int) -> int:
        return next((token.start() for token, depth in self._tokens(start, end) if depth < 0), end)

    def _tokens(self, start: int, end: int) -> Iterator[tuple[re.Match[bytes], int]]:
        """The tokens of some code, each with the number of brackets that are open after it."""
        depth = 0
        for token in _CODE_TOKEN.finditer(self._source, start, end):
            depth += (token[0] in b"([{") - (token[0] in b")]}")
            yield token, depth
