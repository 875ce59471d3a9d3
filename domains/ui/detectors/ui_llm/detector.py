"""The `ui_llm` detector: a prompt and a scope. The ladder does the rest."""

from typing import TYPE_CHECKING

from contract.hooks import Claims, hookimpl
from contract.target import Target

if TYPE_CHECKING:
    from contract.ladder.brief import Brief
    from contract.ladder.focus import Focus

PROMPT = """
You review web pages, templates and components against WCAG 2.2, for people who use a screen reader or a
keyboard, or who cannot tell colours apart. Tools already report missing attributes, invalid ARIA and low
contrast. Report only what takes an understanding of the words and of what the page is for.
"""
QUESTION = "What here would mislead such a person, or keep them from doing what the page offers?"


@hookimpl
def claims() -> Claims:
    return Claims(band=1)


@hookimpl
def applies_to(target: Target) -> bool:
    return bool(_markup(target))


@hookimpl
def brief(target: Target, focus: "Focus") -> "Brief":
    from contract.code.graph import CodeGraph
    from contract.ladder.brief import Brief, Question, units

    graph = CodeGraph(target, _markup(target))
    return Brief(PROMPT, graph, list(units(graph, focus, Question("meaning", QUESTION))))


def _markup(target: Target) -> list[str]:
    return [
        path
        for path, file in target.files.items()
        if file.role == "source"
        and (file.language in ("template", "vue", "svelte", "astro") or path.endswith((".jsx", ".tsx")))
    ]
