"""JSP: a template, in which the code between `<%` and `%>` is Java."""

import re

from msgspec.structs import replace

from contract.code.language import Embedding
from contract.code.languages import template

LANGUAGE = replace(
    template.LANGUAGE, embeds=Embedding("java", re.compile(rb"<%(?!@|--)|<jsp:(?:scriptlet|expression)>"))
)
