"""Work out what Caddy adds to the front page of each site."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from domains.security.detectors.headers.edges.directives import Directive
from domains.security.detectors.headers.layers import ECHO, KNOWN, UNKNOWN, Edge, Header, Route

_ORIGIN = re.compile(r"\{(http\.request\.)?header\.origin\}", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"\{[^{}\s]+\}")
_LOCAL = re.compile(r"(https?://)?([\w.-]*localhost|127\.0\.0\.1)(:\d+)?,?")
_PROXIES = ("reverse_proxy", "php_fastcgi")


@dataclass(slots=True)
class _Site:
    snippets: dict[str, Directive]
    headers: list[Header] = field(default_factory=list)
    hidden: set[str] = field(default_factory=set)
    imported: set[tuple[str, bool]] = field(default_factory=set)
    doubt: str = ""
    serves: bool = False
    is_proxied: bool = False

    def read(self, block: Directive, is_partial: bool, is_conditional: bool) -> None:
        for each in block.children:
            has_matcher = bool(each.arguments) and each.arguments[0].startswith(("/", "@", "*"))
            matcher = each.arguments[0] if has_matcher else "*"
            partial = is_partial or (matcher.startswith("/") and matcher not in ("/", "/*", "/index.html"))
            conditional = is_conditional or matcher.startswith("@")
            if each.name == "import" and each.arguments:
                self._import(each.arguments[0], is_partial, is_conditional)
            elif each.name in ("header", "header_down"):
                self._set(each.arguments[has_matcher:], each, partial, conditional)
                for line in each.children:
                    self._set(line.words, line, partial, conditional)
            elif each.name in ("handle", "handle_path", "route", "file_server", *_PROXIES):
                self.serves |= each.name in ("file_server", *_PROXIES)
                self.is_proxied |= each.name in _PROXIES and not partial
                self.read(each, partial, conditional)

    def _import(self, name: str, is_partial: bool, is_conditional: bool) -> None:
        if name not in self.snippets:
            self.doubt = f"it imports {name}, which is not a snippet of this file"
        elif (name, is_partial) not in self.imported:
            self.imported.add((name, is_partial))
            self.read(self.snippets[name], is_partial, is_conditional)

    def _set(self, words: Sequence[str], at: Directive, is_partial: bool, is_conditional: bool) -> None:
        name = words[0].lstrip("+-?>").lower() if words else ""
        if name not in KNOWN:
            return
        if words[0].startswith("-"):
            if not (is_partial or is_conditional):
                self.hidden.add(name)
        elif len(words) > 1:
            is_echo = _ORIGIN.fullmatch(words[-1]) and not is_conditional
            value = ECHO if is_echo else _PLACEHOLDER.sub(UNKNOWN, words[-1])
            self.headers.append(Header(name, value, at.place, is_partial=is_partial))
            # Only these wait for the application's answer, and so replace its header.
            if (words[0].startswith(">") or at.name == "header_down") and not (is_partial or is_conditional):
                self.hidden.add(name)


def caddy_edges(file: Directive) -> Iterator[Edge]:
    snippets = {each.name[1:-1]: each for each in file.children if each.name.startswith("(")}
    blocks = [each for each in file.children if each.words and not each.name.startswith(("(", "import"))]
    # A lone site needs no braces.
    if blocks and not blocks[0].children:
        blocks = [Directive(blocks[0].words, blocks[0].place, file.children)]
    for block in blocks:
        site = _Site(snippets)
        site.read(block, is_partial=False, is_conditional=False)
        if site.serves and not all(map(_LOCAL.fullmatch, block.words)):
            route = Route(block.name, block.place, site.headers, site.is_proxied, frozenset(site.hidden))
            ends_tls = any(not re.match(r"http://|:(?!443)|\{|.*:80,?$", address) for address in block.words)
            yield Edge("Caddy", block.place, [route], ends_tls, doubt=site.doubt)
