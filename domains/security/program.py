"""The one parse of a target that all of the domain's detectors share."""

from __future__ import annotations

import functools
import re
from typing import Any

from contract.code.language import Language
from contract.code.program import Program, load_program
from contract.scan.facts import facts_of_files
from contract.search import compile_expression
from contract.target import Target
from domains.security.taint.catalog import expand
from domains.security.taint.models import shipped_files


def program_of(target: Target) -> Program:
    return target.shared(_load)


def public_files(program: Program, served: set[str], is_library: bool | None) -> list[str]:
    """The files of published packages that serve no requests, unless the settings say otherwise."""
    if is_library is False:
        return []

    def find_packages(paths: list[str]) -> dict[str, str | None]:
        return {path: program.own_resolver(program.language(path).name).exposes(path) for path in paths}

    packages = facts_of_files(
        program.target, "exposed", program.outlines, find_packages, str | None, program.layout
    )
    if is_library:
        return sorted(path for path in packages if program.target.files[path].is_code)
    applications = {packages[path] for path in served}
    return sorted(path for path, package in packages.items() if package and package not in applications)


def seems_to_serve(language: Language, text: str) -> bool:
    return _registration(language).search(text) is not None


def _load(target: Target) -> Program:
    return load_program(target, seems_to_serve)


@functools.cache
def _registration(language: Language) -> Any:
    """Text that seems to register a route: an entry call as a decorator, or given a path and a handler."""
    rows = [entry for file in shipped_files(language) for entry in file.entries if entry.route]
    names = {
        name.rpartition(".")[2].removesuffix("()")
        for row in rows
        for written in row.names
        for name in expand(written)
    }
    calls = "|".join(sorted(map(re.escape, names))) or r"[^\s\S]"
    path_and_handler = r"""\(\s*r?["'`][^"'`\n/]*/[^"'`\n]*["'`]\s*,\s*[A-Za-z_(][\w\pL.]*[\s,()]"""
    return compile_expression(rf"@[\w\pL.]*\b(?:{calls})\(|\b(?:{calls}){path_and_handler}")
