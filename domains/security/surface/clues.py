"""Work out, from the models and the frameworks' data, the patterns by which a language's leads are found."""

from __future__ import annotations

import re

from contract.code.language import Language
from domains.security.surface.leads import Clues
from domains.security.surface.vocabulary import Vocabulary
from domains.security.taint.catalog import Catalog, expand
from domains.security.taint.models import shipped_files
from domains.security.taint.project import Project
from domains.security.taint.schema import Entry


def clues_for(language: Language, catalog: Catalog, vocabulary: Vocabulary, project: Project) -> Clues:
    routing = [
        convention
        for convention in catalog.conventions
        if (convention.takes or (convention.certain and not convention.bases))
        and (convention.takes or "no-route" not in vocabulary.of_name(f"%style.{convention.style}"))
        and (not convention.imports or any(project.imports(name, language) for name in convention.imports))
    ]
    telling = [f"(?:{_text(each.signature)})" for each in routing if not (each.file or each.takes)]
    special = [*(each.file for each in catalog.conventions), *(hook.file for hook in vocabulary.hooks)]
    return Clues(
        language.name,
        _signs(language, vocabulary, project),
        vocabulary.settings,
        vocabulary.signs,
        [each.file.pattern for each in catalog.export_conventions if each.file],
        [file.pattern for file in special if file],
        "|".join(telling) or "(?!)",
        [(_text(each.file), _text(each.signature)) for each in routing],
        vocabulary.pattern_of("view"),
        "|".join(map(re.escape, vocabulary.methods)),
    )


def _text(pattern: re.Pattern[str] | None) -> str:
    return pattern.pattern if pattern else ""


def _is_in_use(row: Entry, name: str, language: Language, project: Project) -> bool:
    """Whether the project imports a library that a row for registering handlers needs."""
    if not all(project.imports(each.imports, language) for each in row.when if each.imports):
        return False
    return (
        not language.explicit_receiver or name[0] == "*" or project.imports(name.partition(".")[0], language)
    )


def _signs(language: Language, vocabulary: Vocabulary, project: Project) -> str:
    """Text that may register or attach something. A call such as `get` counts only if it is given a path."""
    rows = [row for file in shipped_files(language) for row in file.entries]
    names = {
        name.rpartition(".")[2].removesuffix("()")
        for row in rows
        if "no-route" not in vocabulary.of_name(f"%style.{row.style}")
        for written in row.names
        for name in expand(written)
        if _is_in_use(row, name, language, project)
    }.union(
        vocabulary.listed("attaches"),
        vocabulary.listed("protects-application"),
        vocabulary.listed("branches"),
        vocabulary.listed("makes-router"),
    )
    aliases = {old: new for file in shipped_files(language) for old, new in file.aliases.items()}
    names |= {
        old.rpartition(".")[2]
        for written, new in aliases.items()
        if new.rpartition(".")[2] in names
        for old in expand(written)
    }
    verbs = "|".join(sorted(names & vocabulary.methods.keys())) or r"\b\B"
    others = "|".join(sorted(map(re.escape, names - vocabulary.methods.keys())))
    path = r"""\(\s*(?:[rf]?["'`](?:[/*]|\$?\{|["'],)|[A-Z_]+\b[\w.]*,)"""
    exported = "" if language.explicit_receiver else r"|export\s+default\s*\{|onRequest|use server"
    return rf"@[\w.]*\b(?:{verbs}|{others})\b|\b(?:{verbs}){path}|\b(?:{others})[(<]{exported}"
