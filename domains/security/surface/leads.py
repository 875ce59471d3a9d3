"""Tell which files may declare or protect routes. The survey looks at the others only as routes lead there.

It is a question of patterns, so that after an edit it can be asked again without loading the survey.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from contract.code import ir
from contract.code.program import Program
from contract.code.questions import question
from contract.scan.facts import facts_of_files
from domains.security.taint.catalog import snake_case
from domains.security.taint.entries import signature_of


class Clues(NamedTuple):
    """Patterns, any of which makes a file a lead."""

    text: str
    signature: str
    view_word: str
    handler_name: str


@question()
def leads_in(program: Program, language: str, *patterns: str) -> list[str]:
    clues = Clues(*patterns)

    def is_lead(path: str) -> bool:
        if re.search(clues.text.encode(), program.target.text(path).encode()):
            return True
        module = program.module(path)
        signatures = (signature_of(function) for function in module.functions if not function.nested)
        return any(re.match(clues.signature, each) for each in signatures) or any(
            may_be_view(definition, clues) for definition in module.classes
        )

    paths = [path for path in program.outlines if program.language(path).name == language]
    found = facts_of_files(
        program.target,
        f"leads {language}",
        paths,
        lambda due: {path: is_lead(path) for path in due},
        bool,
        "\0".join(patterns),
    )
    return sorted(path for path in paths if found[path])


@question(is_local=True)
def runs_in_browser(program: Program, path: str) -> bool:
    return program.target.text(path).startswith("use client", 1)


def may_be_view(definition: ir.Class, clues: Clues) -> bool:
    """By the names alone, which spares working out the ancestors of every class."""
    if not definition.bases:
        return False
    names = [definition.name, *map(last_name, definition.bases)]
    return any(re.search(clues.view_word, snake_case(name), re.VERBOSE) for name in names) or any(
        re.fullmatch(clues.handler_name, name) for name in definition.namespace.bindings
    )


def last_name(node: ir.Expression) -> str:
    while isinstance(node, ir.Call):
        node = node.callee
    return node.name if isinstance(node, ir.Name | ir.Member) else ""
