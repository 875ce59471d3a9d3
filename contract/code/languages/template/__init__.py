"""Jinja, Nunjucks, Django, EJS, Handlebars, Mustache, Pug, Thymeleaf and JSP templates.

A template exports one function of its context and of whether it escapes, which returns what it defines.
Printing, filters and custom tags are calls into `template`, `template.filters` and `template.tags`.
"""

import importlib
import re

from contract.code import ir
from contract.code.language import Embedding, Language
from contract.code.languages.template.resolver import TemplateResolver

_INLINE_SCRIPT = re.compile(rb"<script(?:\s[^<>]{0,500})?>\s*[^\s<]", re.IGNORECASE)
_GO_ACTION = re.compile(rb'\{\{-?\s*(?:(?:define|template) "|(?:if |range |with )?\.[A-Za-z]|end\s*-?\}\})')
_THYMELEAF = re.compile(rb"\s(?:xmlns:th|(?:th:|data-th-)[a-z]+)=|\[\(\$\{")

_TRANSLATORS = {
    "ejs": "ejs",
    **dict.fromkeys(["jsp", "jspx", "jspf"], "jsp"),
    **dict.fromkeys(["hbs", "handlebars", "mustache"], "handlebars"),
    **dict.fromkeys(["pug", "jade"], "pug"),
}


def _lower(path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    # Imported here, so that a scan whose files are all cached never compiles the scanners.
    translator = _TRANSLATORS.get(path.rpartition(".")[2].lower())
    if translator := translator or ("thymeleaf" if _THYMELEAF.search(source) else None):
        from contract.code.languages.template.script import Script

        script = Script(source)
        importlib.import_module(f"{__name__}.{translator}").translate(script)
        return script.lower()
    from contract.code.languages.template.statements import lower_template

    # Go's templates cannot turn escaping off: the code that renders them decides.
    return lower_template(b"" if _GO_ACTION.search(source) else source)


LANGUAGE = Language(
    name="template", lower=_lower, resolver=TemplateResolver, embeds=Embedding("javascript", _INLINE_SCRIPT)
)
