"""Read hostile YAML into a tree of strings that know their places."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from contract.errors import UnreadableFileError
from contract.finding import Place
from contract.lines import Lines

MAX_DEPTH = 64
MAX_SIZE = 2_000_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Source(Lines):
    def __init__(self, path: str, text: str) -> None:
        super().__init__(path, text)
        self.path = path
        self.text = text


class MalformedError(UnreadableFileError):
    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(f"line {place.line}: {problem}")
        self.path = place.path


@dataclass(slots=True, eq=False)
class Node:
    """A scalar, list or mapping. Asked for what it is not, it is empty, so any shape is safe to walk."""

    source: Source
    start: int = 0
    end: int = 0
    text: str = ""
    items: list["Node"] = field(default_factory=list)
    entries: dict[str, "Node"] = field(default_factory=dict)
    size: int = 1
    """In characters, with each alias written out."""

    def __getitem__(self, key: str) -> "Node":
        return self.entries.get(key) or Node(self.source)

    def __bool__(self) -> bool:
        return bool(self.text or self.items or self.entries)

    @property
    def names(self) -> list[str]:
        """What may be written as one name, a list of them or the keys of a mapping."""
        return [self.text] if self.text else [*self.entries, *(item.text for item in self.items)]

    @property
    def place(self) -> Place:
        return self.source.place(self.start, self.end)

    def scalars(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            node = pending.pop()
            pending += [*node.items, *node.entries.values()]
            if node.text:
                yield node

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], Place]]:
        """Each match in the scalar's value, with its place in the file."""
        found = list(pattern.finditer(self.text))
        if not found:
            return
        written = [match.span() for match in pattern.finditer(self.source.text, self.start, self.end)]
        if len(written) != len(found):
            # Escapes or folding spell one differently, so only the scalar as a whole can be pointed at.
            written = [(self.start, self.end)] * len(found)
        for match, span in zip(found, written, strict=True):
            yield match, self.source.place(*span)


def parse(path: str, text: str) -> Node:
    """The file's one document, or `MalformedError`."""
    source = Source(path, text)
    try:
        return _compose(source)
    except yaml.MarkedYAMLError as error:
        offset = _offset(error.problem_mark)
        raise MalformedError(source.place(offset, offset), f"not valid YAML: {error.problem}") from None
    except yaml.reader.ReaderError as error:
        offset = text.find(chr(error.character))
        raise MalformedError(source.place(offset, offset), f"not valid YAML: {error.reason}") from None


def _compose(source: Source) -> Node:
    """From events, because the library's own composer recurses in C, and deep nesting crashes it."""
    stream = Node(source)
    unclosed: list[tuple[Node, yaml.CollectionStartEvent | None]] = [(stream, None)]
    anchors: dict[str | None, Node] = {}
    for event in yaml.parse(source.text, _LOADER):
        node = Node(source, _offset(event.start_mark), _offset(event.end_mark))
        if isinstance(event, yaml.CollectionStartEvent):
            if len(unclosed) > MAX_DEPTH:
                raise MalformedError(node.place, f"nested more than {MAX_DEPTH} deep")
            unclosed.append((node, event))
            continue
        if isinstance(event, yaml.ScalarEvent):
            node.text, node.size = event.value, 1 + node.end - node.start
            anchors[event.anchor] = node
            if event.style in ("|", ">"):
                # The header's line may hold a comment, which is no part of the value.
                written = source.text[node.start : node.end]
                node.end = node.start + len(written.rstrip())
                node.start = node.end - len(written.partition("\n")[2].strip())
        elif isinstance(event, yaml.CollectionEndEvent):
            node, opening = unclosed.pop()
            anchors[opening.anchor if opening else None] = node
            if isinstance(opening, yaml.MappingStartEvent):
                _pair_up(node)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise MalformedError(node.place, "an alias of nothing that is complete before it")
            node = anchors[event.anchor]
        else:
            continue
        parent = unclosed[-1][0]
        parent.items.append(node)
        parent.size += node.size
        if parent.size > MAX_SIZE:
            raise MalformedError(parent.place, f"more than {MAX_SIZE:,} characters with aliases written out")
    first, *others = [document for document in stream.items if document] or [stream]
    if others:
        raise MalformedError(others[0].place, "a second YAML document")
    return first


def _offset(mark: object) -> int:
    """The two loaders have marks of different types."""
    return getattr(mark, "index", 0)


def _pair_up(mapping: Node) -> None:
    for key, value in zip(mapping.items[::2], mapping.items[1::2], strict=True):
        if key.text in mapping.entries:
            raise MalformedError(key.place, "a key that its mapping already has")
        mapping.entries[key.text] = value
    mapping.items = []
    if (merged := mapping.entries.pop("<<", None)) is not None:
        for other in merged.items or [merged]:
            mapping.entries = other.entries | mapping.entries
