"""Read a properties or YAML file as documents of settings with dotted keys."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import yaml

from contract.errors import UnreadableFileError

_MOST_DEPTH = 64
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PROPERTY = re.compile(r"^[ \t]*+([\w.-]++)(?:\[\d+\])?[ \t]*+[=:][ \t]*+([^\r\n]*)|^[#!]---", re.MULTILINE)
# A build fills these in, and until then they are not YAML.
_BUILD_PLACEHOLDER = re.compile(r"(?<=[\s\[,])@(?=[\w.-]+@)")


class Setting(NamedTuple):
    """A list gives one for each of its items. The offsets are the value's."""

    key: str
    value: str
    start: int
    end: int


@dataclass(slots=True)
class _Collection:
    prefix: str
    is_mapping: bool
    key: str | None = None


def documents_of(path: str, text: str) -> list[list[Setting]]:
    documents: list[list[Setting]] = [[]]
    for setting in _properties(text) if path.endswith(".properties") else _yaml(text):
        if setting is None:
            documents.append([])
        else:
            # Spring takes a key in any case, with or without its dashes.
            key = re.sub(r"[-_]", "", setting.key.lower())
            documents[-1].append(setting._replace(key=key, value=setting.value.strip().lower()))
    return documents


def _properties(text: str) -> Iterator[Setting | None]:
    """None stands between documents."""
    for found in _PROPERTY.finditer(text):
        yield Setting(found[1], found[2], *found.span(2)) if found[1] else None


def _yaml(text: str) -> Iterator[Setting | None]:
    unclosed = [_Collection("", is_mapping=False)]
    for event in _events(text):
        inner = unclosed[-1]
        if isinstance(event, yaml.DocumentEndEvent):
            yield None
        elif isinstance(event, yaml.CollectionEndEvent):
            unclosed.pop()
        elif isinstance(event, yaml.ScalarEvent) and inner.is_mapping and inner.key is None:
            inner.key = event.value
        elif isinstance(event, yaml.NodeEvent):
            key, inner.key = ".".join(filter(None, (inner.prefix, inner.key))), None
            if isinstance(event, yaml.CollectionStartEvent):
                unclosed.append(_Collection(key, isinstance(event, yaml.MappingStartEvent)))
            elif isinstance(event, yaml.ScalarEvent) and event.start_mark and event.end_mark:
                yield Setting(key, event.value, event.start_mark.index, event.end_mark.index)
        if len(unclosed) > _MOST_DEPTH:
            raise UnreadableFileError(f"nested more than {_MOST_DEPTH} deep")


def _events(text: str) -> Iterator[yaml.Event]:
    try:
        yield from yaml.parse(_BUILD_PLACEHOLDER.sub("_", text), _LOADER)
    except yaml.YAMLError as error:
        raise UnreadableFileError(f"not valid YAML: {' '.join(str(error).split())}") from None
