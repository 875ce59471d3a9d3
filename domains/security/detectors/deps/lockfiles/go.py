"""Read go.mod."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from contract.finding import Place
from domains.security.detectors.deps.lockfiles.graph import Lockfile, Package
from domains.security.detectors.deps.lockfiles.source import CutShortError, Source

FIRST_TO_LIST_ALL_MODULES = (1, 17)

_WORD = re.compile(r'=>|[()]|[^\s()"`]+')
_REQUIREMENT = re.compile(r"\S+ v\d+\.\d+\.\d+\S*")
_REPLACEMENT = re.compile(r"(\S+)(?: (\S+))? => (?:(\S+) (v\d\S*)|[./\\].*|[A-Za-z]:.*)")


@dataclass(frozen=True, slots=True)
class _Directive:
    verb: str
    arguments: str
    comment: str
    place: Place


def read(source: Source) -> Lockfile:
    directives = list(_directives(source))
    single = {directive.verb: directive for directive in directives}
    if "module" not in single:
        raise CutShortError("it names no module")
    replacements = {}
    for directive in directives:
        if directive.verb == "replace":
            match = _match(_REPLACEMENT, directive)
            replacements[match[1], match[2]] = match[3], match[4], directive.place
    packages = []
    for directive in directives:
        if directive.verb == "require":
            name, version = _match(_REQUIREMENT, directive)[0].split()
            replacement = replacements.get((name, version)) or replacements.get((name, None))
            name, version, place = replacement or (name, version, directive.place)
            if name:
                is_direct = not directive.comment.startswith("indirect")
                packages.append(Package(name, version, place, direct=is_direct))
    omissions = []
    language = single["go"].arguments if "go" in single else ""
    if packages and tuple(map(int, re.findall(r"\d{1,9}", language))) < FIRST_TO_LIST_ALL_MODULES:
        omissions.append("before go 1.17 it does not list all indirect modules")
    # The `go` line is only the least version that may build the module.
    if (toolchain := single.get("toolchain")) and toolchain.arguments.startswith("go1"):
        version = re.sub(r"^go(\d+\.\d+)(rc|beta)", r"\1.0-\2.", toolchain.arguments.partition("-")[0])
        packages += [
            Package(name, version.removeprefix("go"), toolchain.place, dev=name == "toolchain", direct=True)
            for name in ("stdlib", "toolchain")
        ]
    else:
        omissions.append("it names no toolchain, so the version of Go's standard library is not known")
    return Lockfile(packages, omissions)


def _directives(source: Source) -> Iterator[_Directive]:
    block = None
    for offset, line in source.lines():
        code, _, comment = line.partition("//")
        words = _WORD.findall(code)
        if words[1:] == ["("]:
            block = words[0]
        elif words == [")"]:
            block = None
        elif words and words[1:] != ["(", ")"]:
            verb, *arguments = [block, *words] if block else words
            place = source.place(offset + len(code) - len(code.lstrip()), offset + len(code.rstrip()))
            yield _Directive(verb, " ".join(arguments), comment.strip(), place)
    if block:
        raise CutShortError(f'its "{block:.20}" block is not closed')


def _match(pattern: re.Pattern[str], directive: _Directive) -> re.Match[str]:
    if match := pattern.fullmatch(directive.arguments):
        return match
    raise CutShortError(f'the "{directive.verb}" at line {directive.place.line} is incomplete')
