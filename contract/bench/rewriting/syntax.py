"""Parse a file, and mark its nodes with the roles that the queries beside this module give them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import tree_sitter_c
import tree_sitter_go
import tree_sitter_java
import tree_sitter_javascript
import tree_sitter_python
import tree_sitter_typescript
from tree_sitter import Language, Node, Parser, Query, QueryCursor

from contract.selection.languages import language_of

_QUERIES = Path(__file__).parent / "queries"
# For each dialect: its grammar, its queries and how a comment starts.
_DIALECTS = {
    "python": (tree_sitter_python.language, ["python"], b"#"),
    "javascript": (tree_sitter_javascript.language, ["ecmascript", "javascript", "jsx"], b"//"),
    "typescript": (tree_sitter_typescript.language_typescript, ["ecmascript", "typescript"], b"//"),
    "tsx": (tree_sitter_typescript.language_tsx, ["ecmascript", "typescript", "jsx"], b"//"),
    "go": (tree_sitter_go.language, ["go"], b"//"),
    "java": (tree_sitter_java.language, ["java"], b"//"),
    "c": (tree_sitter_c.language, ["c"], b"//"),
}


@dataclass(frozen=True, slots=True, order=True)
class Edit:
    start: int
    end: int
    text: bytes


@dataclass(frozen=True)
class Syntax:
    source: bytes
    roles: Mapping[str, set[Node]]
    """Empty for a role that no node has."""
    comment_mark: bytes

    def text(self, node: Node) -> bytes:
        return self.source[node.start_byte : node.end_byte]


def parse(path: str, source: bytes) -> Syntax | None:
    """Nothing for another language, or for code with a syntax error, where an edit could change anything."""
    dialect = "tsx" if path.endswith(".tsx") else language_of(path, source)
    if dialect not in _DIALECTS:
        return None
    grammar, query = _load(dialect)
    root = Parser(grammar).parse(source).root_node
    if root.has_error:
        return None
    roles = {role: set(nodes) for role, nodes in QueryCursor(query).captures(root).items()}
    return Syntax(source, defaultdict(set, roles), _DIALECTS[dialect][2])


def apply_edits(source: bytes, edits: Iterable[Edit]) -> bytes:
    pieces, done = [], 0
    for edit in sorted(edits):
        pieces += [source[done : edit.start], edit.text]
        done = edit.end
    return b"".join([*pieces, source[done:]])


def innermost(node: Node, candidates: set[Node]) -> Node | None:
    """The nearest of `candidates` that is round `node`."""
    parent = node.parent
    while parent is not None and parent not in candidates:
        parent = parent.parent
    return parent


@cache
def _load(dialect: str) -> tuple[Language, Query]:
    pointer, names, _ = _DIALECTS[dialect]
    grammar = Language(pointer())
    return grammar, Query(grammar, "\n".join((_QUERIES / f"{name}.scm").read_text() for name in names))
