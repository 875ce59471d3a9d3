"""Choose the little of a program's IR that can hold a credential."""

import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from contract.code import ir
from contract.code.program import Program
from contract.code.terms import Term, terms_of
from domains.security.detectors.secrets.names import Bar, credential_named
from domains.security.detectors.secrets.survey import Survey, least_bar


def suspect_terms(program: Program, hinted: Mapping[str, Survey]) -> Iterator[Term]:
    hints = {path: survey.hints for path, survey in hinted.items() if path in program.outlines}
    # A sink or a function may be called under any alias, so its callers are read in full.
    whole = {path for path in hints if hinted[path].names_a_sink}
    whole.update(_callers(program, list(hints)))
    for path in sorted({*hints, *whole}):
        if path in whole:
            yield from terms_of(program.module(path), path)
        else:
            yield from terms_of(program.module(path), path, lambda at: _holds(at, hints[path]))  # noqa: B023


def _holds(at: ir.Span, offsets: Sequence[int]) -> bool:
    start, end = ir.offsets(at)
    return bisect.bisect_left(offsets, start) < bisect.bisect_left(offsets, end)


def _callers(program: Program, paths: Sequence[str]) -> Iterator[str]:
    """The files that define or import a function which takes a credential, or its class or module."""
    homes: dict[str, set[str]] = defaultdict(set)
    for path in paths:
        for function in program.module(path).functions:
            named = (credential_named(parameter.name) for parameter in function.parameters)
            if any(credential and credential.bar < Bar.GENERATED for credential in named):
                homes[function.symbol.partition(".")[0]].add(path)
                homes[_last_part(path.rpartition(".")[0])].add(path)
                yield path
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


def _last_part(name: str) -> str:
    return name.replace("/", ".").rpartition(".")[2]
