"""Translate Handlebars and Mustache to JavaScript. Helpers are calls into `template.filters`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from contract.code.languages.template.pieces import STRING
from contract.code.languages.template.script import Script, quoted

_TAG = re.compile(
    rb"(?<!\\)\{\{~?(?:!--(?:(?!\{\{!--).)*?--|(?P<kind>#[>*]?|[{&^/>!]?)(?P<code>(?:[^{}]|\{(?!\{))*?)\}?)~?\}\}",
    re.DOTALL,
)
_TOKEN = re.compile(STRING + rb"|[()|]|[\w-]++=|(?:\[[^][]*\]|[^\s()|])++")
_STEP = re.compile(rb"\[([^][]*)\]|([^./]+)")
_LITERAL = re.compile(rb"true|false|null|undefined|-?\d+(?:\.\d+)?")
# Mustache looks a name up in every section round it. Real templates need only the nearest few.
_MOST_SECTIONS_SEARCHED = 4


@dataclass(slots=True)
class _Block:
    # The variables that `this` and each `../` stand for, innermost last.
    subjects: tuple[str, ...] = ("$context",)
    # Where a plain name is looked for, innermost first.
    searched: tuple[str, ...] = ("$context",)
    aliases: dict[bytes, str] = field(default_factory=dict)
    is_conditional: bool = False
    # Opened by `else name`, and so closed with the block before it.
    is_chained: bool = False


def translate(script: Script) -> None:
    _Translator(script).run()


class _Translator:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._blocks = [_Block()]
        self._at = 0, 0

    def run(self) -> None:
        source, position = self._script.source, 0
        for tag in _TAG.finditer(source):
            self._script.markup.read(source[position : tag.start()])
            self._at, position = tag.span(), tag.end()
            if tag["kind"] not in (None, b"!"):
                self._tag(tag["kind"], _TOKEN.findall(tag["code"])[::-1])

    def _tag(self, kind: bytes, tokens: list[bytes]) -> None:
        if kind == b"/":
            self._close()
        elif (kind == b"^" and not tokens) or (not kind and tokens[-1:] == [b"else"]):
            self._otherwise(tokens[:-1])
        elif not tokens:
            return
        elif kind.endswith(b">"):
            self._partial(tokens)
            if kind == b"#>":
                self._enter("if(true){")
        elif kind == b"^":
            self._open([*tokens, b"unless"])
        elif kind.startswith(b"#"):
            self._open(tokens)
        else:
            self._script.print(self._at, self._call(tokens), escaped=not kind)

    def _open(self, tokens: list[bytes]) -> None:
        names = []
        if b"|" in tokens[1:]:
            bar = tokens.index(b"|", 1)
            names, tokens = tokens[1:bar][::-1], tokens[bar + 2 :]
        helper = tokens[-1] if tokens else b""
        variable, outer = f"${len(self._blocks)}", self._blocks[-1]
        if helper in (b"if", b"unless"):
            self._enter(f"if({'!' * (helper == b'unless')}{self._value(tokens[:-1])}){{")
            return
        searched: tuple[str, ...] = ()
        if helper in (b"each", b"with"):
            value = self._value(tokens[:-1])
            items = value if helper == b"each" else f"[{value}]"
        elif len(tokens) == 1:
            value = self._value(tokens)
            items, searched = f"[{value},...{value}]", outer.searched[:_MOST_SECTIONS_SEARCHED]
        else:
            self._enter(f"if({self._call(tokens)}){{")
            return
        self._script.write(self._at, f"for(const {variable} of {items}){{")
        aliases = outer.aliases | dict.fromkeys(names[:1], variable)
        self._blocks.append(_Block((*outer.subjects, variable), (variable, *searched), aliases))

    def _enter(self, condition: str) -> None:
        self._script.write(self._at, condition)
        outer = self._blocks[-1]
        self._blocks.append(_Block(outer.subjects, outer.searched, outer.aliases, is_conditional=True))

    def _otherwise(self, tokens: list[bytes]) -> None:
        if len(self._blocks) == 1:
            return
        ended = self._blocks.pop()
        self._enter("}else{" if ended.is_conditional else "}{")
        self._blocks[-1].is_chained = ended.is_chained
        if tokens:
            self._open(tokens)
            self._blocks[-1].is_chained = True

    def _close(self) -> None:
        while len(self._blocks) > 1:
            self._script.write(self._at, "}")
            if not self._blocks.pop().is_chained:
                break

    def _partial(self, tokens: list[bytes]) -> None:
        self._script.markup.place_value()
        if tokens[-1] == b"(":
            return
        name = quoted(tokens.pop().strip(b"\"'"))
        arguments, options = self._arguments(tokens)
        subjects = arguments[:1] or self._blocks[-1].searched[::-1]
        entries = ",".join([*(f"...{subject}" for subject in subjects), *options])
        context = subjects[0] if len(subjects) == 1 and not options else f"{{{entries}}}"
        self._script.write(self._at, f";require({name})({context});")

    def _call(self, tokens: list[bytes]) -> str:
        if len(tokens) < 2:
            return self._value(tokens)
        helper = quoted(tokens.pop())
        arguments, options = self._arguments(tokens)
        arguments.append("{" + ",".join(options) + "}")
        return f'require("template.filters")[{helper}]({",".join(arguments)})'

    def _arguments(self, tokens: list[bytes]) -> tuple[list[str], list[str]]:
        arguments, options = [], []
        while tokens and tokens[-1] != b")":
            if tokens[-1].endswith(b"="):
                options.append(f"{quoted(tokens.pop()[:-1])}:{self._value(tokens)}")
            else:
                arguments.append(self._value(tokens))
        del tokens[-1:]
        return arguments, options

    def _value(self, tokens: list[bytes]) -> str:
        token = tokens.pop() if tokens else b"null"
        if token == b"(":
            return self._call(tokens)
        if token[0] in b"\"'":
            return quoted(token[1:-1])
        return token.decode() if _LITERAL.fullmatch(token) else self._path(token)

    def _path(self, path: bytes) -> str:
        block = self._blocks[-1]
        steps = [bracketed or plain for bracketed, plain in _STEP.findall(path)]
        first = steps[0] if steps else b""
        owners = block.searched
        if first == b"@root" or first in block.aliases:
            owners, steps = (block.aliases.get(first, "$context"),), steps[1:]
        elif first.startswith(b"@"):
            return "null"
        elif first == b"this" or path.startswith(b"."):
            owners = (block.subjects[max(0, len(block.subjects) - 1 - path.count(b".."))],)
            steps = steps[first == b"this" :]
        members = "".join(f"[{quoted(step)}]" for step in steps)
        return f"({'||'.join(owner + members for owner in owners)})"
