"""Work out which characters a pattern lets through when it validates, and which it takes out."""

from __future__ import annotations

import functools

from domains.security.taint.regexes import tree
from domains.security.taint.regexes.parsing import parse


@functools.lru_cache(maxsize=1024)
def characters_admitted(pattern: str, anchored_start: bool, anchored_end: bool) -> frozenset[str] | None:
    """The ASCII characters that a matching subject can contain, or None if a match may cover only a part.

    Lookarounds are taken to restrict nothing, so the answer may be too large but never too small.
    """
    parsed = parse(pattern)
    if parsed is None or not (anchored_start or _passes(parsed.root, (tree.TEXT_START,))):
        return None
    if anchored_end or _passes(parsed.root, (tree.TEXT_END,)):
        return _ascii(tree.consumed(parsed.root))
    if _passes(parsed.root, (tree.TEXT_END, tree.LAST_LINE_END)):
        return _ascii(tree.consumed(parsed.root) | tree.NEWLINE)
    return None


@functools.lru_cache(maxsize=1024)
def characters_removed(pattern: str) -> frozenset[str]:
    """The ASCII characters that the pattern matches wherever they stand."""
    parsed = parse(pattern)
    return _ascii(_always_taken(parsed.root) if parsed else 0)


def _ascii(mask: int) -> frozenset[str]:
    return frozenset(chr(code) for code in range(128) if mask >> code & 1)


def _passes(node: tree.Node, anchors: tuple[tree.Node, ...]) -> bool:
    """Whether every way through `node` meets one of the anchors."""
    if node in anchors:
        return True
    match node:
        case tree.Sequence():
            return any(_passes(part, anchors) for part in node.parts)
        case tree.Choice():
            return all(_passes(part, anchors) for part in node.parts)
        case tree.Repeat():
            return node.least > 0 and _passes(node.body, anchors)
        case tree.Atomic():
            return _passes(node.body, anchors)
    return False


def _always_taken(node: tree.Node) -> int:
    """The characters at which `node` matches whatever surrounds them, and prefers a match that has them."""
    mask = 0
    match node:
        case tree.Characters():
            return node.mask
        case tree.Atomic():
            return _always_taken(node.body)
        case tree.Repeat() if node.least == 1 or (node.least == 0 and node.greedy and node.most):
            return _always_taken(node.body)
        case tree.Choice():
            for part in node.parts:
                mask |= _always_taken(part)
                if _may_be_empty(part):
                    break
        case tree.Sequence():
            needed = [part for part in node.parts if not _is_optional(part)]
            if len(needed) <= 1:
                for part in needed or node.parts:
                    mask |= _always_taken(part)
    return mask


def _is_optional(node: tree.Node) -> bool:
    """Whether `node` can always fall back to matching nothing."""
    match node:
        case tree.Repeat():
            return node.least == 0
        case tree.Sequence():
            return all(map(_is_optional, node.parts))
        case tree.Choice():
            return any(map(_is_optional, node.parts))
    return False


def _may_be_empty(node: tree.Node) -> bool:
    match node:
        case tree.Repeat():
            return node.least == 0 or _may_be_empty(node.body)
        case tree.Atomic():
            return _may_be_empty(node.body)
        case tree.Sequence():
            return all(map(_may_be_empty, node.parts))
        case tree.Choice():
            return any(map(_may_be_empty, node.parts))
    return not isinstance(node, tree.Characters)
