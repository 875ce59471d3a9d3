"""Go. A pointer is what it points to, and a composite literal is a Call of its type with keywords."""

import posixpath
import re

from contract.code import ir
from contract.code.language import Language
from contract.code.languages.go.resolver import GoResolver


def _lower(_path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    # Imported here, so that a scan whose files are all cached never loads the grammar.
    from contract.code.languages.go.declarations import lower_go

    return lower_go(source)


LANGUAGE = Language(
    name="go",
    lower=_lower,
    resolver=GoResolver,
    empty_is_false=False,
    test_marks=re.compile(r'"(?:testing|net/http/httptest|github\.com/onsi/ginkgo[^"]*)"'),
    package_of=lambda path, _outline: f"go:{posixpath.dirname(path)}",
    is_typed=True,
)
