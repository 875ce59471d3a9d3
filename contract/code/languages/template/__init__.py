"""Jinja, Nunjucks and Django templates.

A template exports one function of `%context` and `%escapes`, which returns what the template defines.
Printing, filters and custom tags are calls into `template`, `template.filters` and `template.tags`.
"""

import re

from contract.code import ir
from contract.code.language import Embedding, Language
from contract.code.languages.template.resolver import TemplateResolver

_INLINE_SCRIPT = re.compile(rb"<script(?:\s[^<>]{0,500})?>\s*[^\s<]", re.IGNORECASE)


def _lower(_path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    # Imported here, so that a scan whose files are all cached never compiles the scanners.
    from contract.code.languages.template.statements import lower_template

    return lower_template(source)


LANGUAGE = Language(
    name="template", lower=_lower, resolver=TemplateResolver, embeds=Embedding("javascript", _INLINE_SCRIPT)
)
