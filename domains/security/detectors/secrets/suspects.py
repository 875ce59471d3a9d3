"""Choose the little of a program's IR that can hold a credential."""

import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress

from contract.code import ir
from contract.code.program import Program
from contract.code.recall import recalling
from contract.code.terms import Term, terms_of
from contract.scan.facts import facts_of_files
from domains.security.detectors.secrets.literals import Literals
from domains.security.detectors.secrets.names import Bar, credential_named
from domains.security.detectors.secrets.secret import Secret
from domains.security.detectors.secrets.survey import Survey, least_bar

_Hints = Mapping[str, Sequence[int]]
# How a file is read: the letter goes before its path.
_WHOLE, _HINTED = "w", "h"


def find_secrets(program: Program, hinted: Mapping[str, Survey]) -> Iterator[Secret]:
    """A secret's value must not be cached. So what is recalled is which files are worth reading again."""
    hints = {path: survey.hints for path, survey in hinted.items() if path in program.outlines}
    # A sink or a function may be called under any alias, so its callers are read in full.
    whole = {path for path in hints if hinted[path].names_a_sink}
    whole.update(_callers(program, list(hints)))
    readings = [(_WHOLE if path in whole else _HINTED) + path for path in sorted({*hints, *whole})]
    with recalling(program, "secrets") as recall:
        yields = recall.each(_yields_secrets, lambda _: (program, Literals(program), hints), readings, bool)
    fruitful = compress(readings, yields)
    return Literals(program).secrets(term for each in fruitful for term in _terms(program, each, hints))


def _yields_secrets(shared: tuple[Program, Literals, _Hints], reading: str) -> bool:
    program, literals, hints = shared
    return any(literals.secrets(_terms(program, reading, hints)))


def _terms(program: Program, reading: str, hints: _Hints) -> Iterable[Term]:
    path = reading[1:]
    if reading[0] == _WHOLE:
        return terms_of(program.module(path), path)
    return terms_of(program.module(path), path, lambda at: _holds(at, hints[path]))


def _holds(at: ir.Span, offsets: Sequence[int]) -> bool:
    start, end = ir.offsets(at)
    return bisect.bisect_left(offsets, start) < bisect.bisect_left(offsets, end)


def _callers(program: Program, paths: Sequence[str]) -> Iterator[str]:
    """The files that define or import a function which takes a credential, or its class or module."""
    homes: dict[str, set[str]] = defaultdict(set)
    takers = facts_of_files(program.target, "credential takers", paths, partial(_takers, program), list[str])
    for path, names in takers.items():
        if names:
            yield path
            for name in (*names, _last_part(path.rpartition(".")[0])):
                homes[name].add(path)
    for path, outline in program.outlines.items() if homes else ():
        for specifier, member in outline.imports:
            name = _last_part(specifier.removesuffix(".js")) if member in ("", "default") else member
            if name not in homes or least_bar(program.target.files[path]) is None:
                continue
            resolver = program.resolver(program.language(path))
            if module := resolver.resolve(specifier, path):
                submodule = resolver.submodule(module, name)
                # A package may pass on a function that one of its modules defines.
                if submodule in homes[name] or (
                    submodule is None and (module in homes[name] or name == member)
                ):
                    yield path


def _takers(program: Program, paths: Sequence[str]) -> dict[str, list[str]]:
    def takes_credential(function: ir.Function) -> bool:
        named = (credential_named(parameter.name) for parameter in function.parameters)
        return any(credential and credential.bar < Bar.GENERATED for credential in named)

    return {
        path: [
            each.symbol.partition(".")[0] for each in program.module(path).functions if takes_credential(each)
        ]
        for path in paths
    }


def _last_part(name: str) -> str:
    return name.replace("/", ".").rpartition(".")[2]
