"""Find the headers that code sets by name."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from contract.code import ir
from contract.code.terms import Term, last_name, text_of
from domains.security.detectors.headers.code.origins import echoes_any_origin
from domains.security.detectors.headers.code.reader import Reader
from domains.security.detectors.headers.layers import (
    ALLOW_ORIGIN,
    ECHO,
    KNOWN,
    PROTECTIVE,
    UNKNOWN,
    Header,
    covers_front_page,
)


def direct_headers(terms: Sequence[Term], reader: Reader) -> Iterator[tuple[ir.Function | None, Header]]:
    """Each with the function that sets it. A name that is only mentioned may be sent with any value."""
    partial = _partial_rows(terms, reader)
    paired = set()
    for term in terms:
        for name_node, value in _pairs(term):
            if (name := _header_name(name_node)) and not _header_name(value.node):
                paired.add(name_node)
                is_echo = name == ALLOW_ORIGIN and echoes_any_origin(value, reader)
                text = ECHO if is_echo else reader.text(value)
                header = reader.header(name, text, term._replace(at=_span_of_name(term, name, reader)))
                yield term.function, replace(header, is_partial=term.node in partial)
    for term in terms:
        if term.node not in paired and (name := _header_name(term.node)) in PROTECTIVE:
            yield term.function, reader.header(name, UNKNOWN, term)


def _header_name(node: ir.Node) -> str:
    name = (text_of(node) or "").lower()
    return name if name in KNOWN else ""


def _pairs(term: Term) -> Iterator[tuple[ir.Node, Term]]:
    """Whatever may be a header's name, with what would be its value."""
    match term.node:
        case ir.Assign(target=ir.Item(key=key), value=value):
            yield key, term.part(value)
        case ir.Call(callee=callee, arguments=arguments) if last_name(callee) not in ("get", "pop"):
            yield from ((name, term.part(value)) for name, value in pairwise(arguments))
        case ir.Sequence(items=[name, value]):
            yield name, term.part(value)
        case ir.Mapping(entries=entries):
            yield from ((key, term.part(value)) for key, value in entries if key)
            row = term.entries()
            if "key" in row and "value" in row:
                yield row["key"].node, row["value"]


def _span_of_name(term: Term, name: str, reader: Reader) -> ir.Span:
    """A constant has no span, and that of a table or a list of pairs may be far larger than its entry."""
    if not isinstance(term.node, ir.Mapping | ir.Sequence):
        return term.at
    start, end = ir.offsets(term.at)
    offset = reader.places.source(term.path)[start:end].lower().find(name.encode())
    return term.at if offset < 0 else ir.span(start + offset, start + offset + len(name))


def _partial_rows(terms: Sequence[Term], reader: Reader) -> set[ir.Node]:
    """The rows of Next.js's `headers()` that are given only for some paths."""
    rows: dict[bool, set[ir.Node]] = {True: set(), False: set()}
    for term in terms:
        rule = term.entries() if isinstance(term.node, ir.Mapping) else {}
        if "source" in rule and "headers" in rule:
            source = reader.text(rule["source"])
            is_general = UNKNOWN in source or covers_front_page(source)
            for item in reader.items(rule["headers"]):
                spread = (
                    reader.items(item.part(item.node.value)) if isinstance(item.node, ir.Spread) else [item]
                )
                rows[is_general].update(reader.definitions.follow(row).node for row in spread)
    return rows[False] - rows[True]
