"""JavaScript and TypeScript, with JSX and the scripts inside pages and components.

Each module's docstring gives the shape that it lowers to, which is what models are written against.
Two modules exist only in the IR: `jsx` stands for markup, and `directive` for "use server".
"""

import re

from contract.code import ir
from contract.code.language import Language
from contract.code.languages.javascript.resolver import NodeResolver


def _lower(path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    # Imported here, so that a scan whose files are all cached never loads the grammars.
    from contract.code.languages.javascript.lowering import lower

    return lower(path, source)


LANGUAGE = Language(
    name="javascript",
    lower=_lower,
    resolver=NodeResolver,
    constructor="constructor",
    empty_is_false=False,
    test_marks=re.compile(
        r"""^[ \t]{0,8}(?:describe|it|test|suite)(?:\.(?:each|only|skip|describe|serial))?\(\s*['"`\[]"""
        r"""|(?:from |require\()['"](?:node:test|bun:test|vitest|mocha|chai|ava|tape?|supertest"""
        r"""|@jest/globals|@playwright/test|@testing-library/[\w-]+)['"]""",
        re.MULTILINE,
    ),
)
