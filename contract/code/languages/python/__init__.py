"""Python 2 and 3."""

import re

from contract.code import ir
from contract.code.language import Language
from contract.code.languages.python.resolver import PythonResolver


def _lower(_path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    # Imported here, so that a scan whose files are all cached never loads the grammar.
    from contract.code.languages.python.statements import lower_module

    return lower_module(source)


LANGUAGE = Language(
    name="python",
    lower=_lower,
    resolver=PythonResolver,
    constructor="__init__",
    explicit_receiver=True,
    test_marks=re.compile(
        r"^[ \t]*(?:(?:import|from) +(?:pytest|unittest|nose|django\.test)\b|(?:async +)?def +test_)",
        re.MULTILINE,
    ),
)
