"""Give meaningless names to what a program defines, wherever that cannot change what it does.

A name changes in all files or in none. The queries give each `name` node its roles:

- `definition`, `parameter` and `variable` bind it in the `module`, `function` or `class` round it.
- `member`, `keyword` and `foreign` are spelt like variables and are none, so they never change.
- `imported` comes from the `origin` of its `import`; `exported` may be asked for from outside.
- `shorthand` is a key and a variable at once; `kept` must stay as it is.
- `reflection` can reach local variables through `text`; every word of `mentions` may be a name, and stays.
"""

import hashlib
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import PurePosixPath

from tree_sitter import Node

from contract.bench.corpus import Files
from contract.bench.rewriting.syntax import Edit, Syntax, apply_edits, innermost, parse

_WORD = re.compile(rb"[A-Za-z_]\w*")


def rename(files: Files, pinned: Collection[str]) -> Files:
    """Lines keep their numbers."""
    parsed = {path: syntax for path, source in files.items() if (syntax := parse(path, source))}
    others = [source for path, source in files.items() if path not in parsed]
    modules = {part.encode() for path in files for part in PurePosixPath(path).with_suffix("").parts}
    names = _free_to_change(parsed.values(), others, modules) - {name.encode() for name in pinned}
    renamed = {path: apply_edits(syntax.source, _edits(syntax, names)) for path, syntax in parsed.items()}
    return {**files, **renamed}


def _free_to_change(parsed: Iterable[Syntax], others: Iterable[bytes], modules: set[bytes]) -> set[bytes]:
    seen: dict[str, set[bytes]] = defaultdict(set)
    for syntax in parsed:
        for role, node in _sightings(syntax, modules):
            seen[role].add(syntax.text(node))
    words = {word for text in (*seen["text"], *others) for word in _WORD.findall(text)}
    reached_by_name = seen["in module"] | seen["parameter"]
    if seen["reflection"]:
        reached_by_name |= seen["in function"]
    staying = [
        seen["kept"],
        {word for text in seen["mentions"] for word in _WORD.findall(text)},
        seen["unbound"],
        seen["in class"],
        seen["in module"] & seen["member"],
        seen["parameter"] & seen["keyword"],
        seen["imported"] - seen["in module"],
        seen["exported"] - seen["imported"],
        seen["exported"] & seen["shorthand"],
        reached_by_name & words,
    ]
    return (seen["in module"] | seen["in function"]).difference(*staying)


def _sightings(syntax: Syntax, modules: set[bytes]) -> Iterator[tuple[str, Node]]:
    """The queries' roles, and what follows from the scopes."""
    roles = syntax.roles
    yield from ((role, node) for role, nodes in tuple(roles.items()) if role != "imported" for node in nodes)
    scopes = roles["module"] | roles["function"] | roles["class"]
    bound: set[tuple[Node | None, bytes]] = set()
    for node in roles["definition"] | roles["parameter"] | roles["variable"]:
        # A definition's name stands inside the node of the scope that it opens.
        scope = innermost(node, scopes - {node.parent} if node in roles["definition"] else scopes)
        bound.add((scope, syntax.text(node)))
        yield next(f"in {kind}" for kind in ("module", "function", "class") if scope in roles[kind]), node
    own_imports = {node.parent for node in roles["origin"] if _is_own(syntax.text(node), modules)}
    for node in roles["imported"]:
        bound.add((innermost(node, scopes), syntax.text(node)))
        yield "imported" if innermost(node, roles["import"]) in own_imports else "kept", node
    for node in _variables(syntax):
        scope = innermost(node, scopes)
        while scope is not None and (scope, syntax.text(node)) not in bound:
            scope = innermost(scope, scopes)
        if scope is None:
            yield "unbound", node


def _is_own(origin: bytes, modules: set[bytes]) -> bool:
    return origin.lstrip(b"\"'").startswith(b".") or modules.issuperset(origin.split(b"."))


def _variables(syntax: Syntax) -> set[Node]:
    return syntax.roles["name"].difference(*(syntax.roles[role] for role in ("member", "keyword", "foreign")))


def _edits(syntax: Syntax, names: set[bytes]) -> Iterator[Edit]:
    for node in _variables(syntax):
        if (name := syntax.text(node)) in names:
            key = name + b": " if node in syntax.roles["shorthand"] else b""
            yield Edit(node.start_byte, node.end_byte, key + _meaningless(name))


def _meaningless(name: bytes) -> bytes:
    """Keeps what languages read from a name's shape: a leading underscore, and capitals."""
    stem = name.lstrip(b"_")
    new = b"n" + hashlib.sha256(name).hexdigest()[:8].encode()
    shaped = new.upper() if stem.isupper() else new.capitalize() if stem[:1].isupper() else new
    return name.removesuffix(stem) + shaped
