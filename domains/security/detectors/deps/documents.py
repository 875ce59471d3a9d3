"""Parse YAML that may be hostile, and in which `1.10` is a version and not a number."""

from typing import Any

import yaml

MAX_DEPTH = 64

_NULLS = ("", "~", "null")
_NO_KEY = object()


def yaml_documents(text: str | bytes) -> list[Any]:
    """Scalars stay text. Raises `ValueError`.

    Built from the parser's events, since PyYAML's loaders take several times as long and recurse in C.
    """
    documents: list[Any] = []
    collections: list[Any] = [documents]
    key: object = _NO_KEY
    value: object
    try:
        for event in yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader)):
            if isinstance(event, yaml.ScalarEvent):
                value = None if not event.style and event.value in _NULLS else event.value
            elif isinstance(event, yaml.CollectionStartEvent):
                value = {} if isinstance(event, yaml.MappingStartEvent) else []
            elif isinstance(event, yaml.AliasEvent):
                raise ValueError(f"the YAML alias *{event.anchor:.40} is not followed")
            else:
                if isinstance(event, yaml.CollectionEndEvent):
                    collections.pop()
                continue
            parent = collections[-1]
            if isinstance(parent, list):
                parent.append(value)
            elif key is _NO_KEY:
                key = str(value)
            else:
                parent[key], key = value, _NO_KEY
            if isinstance(value, dict | list):
                if key is not _NO_KEY or len(collections) > MAX_DEPTH:
                    raise ValueError("it is nested too deeply")
                collections.append(value)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"{error.problem}{line}") from None
    except yaml.YAMLError:
        raise ValueError("it holds characters that YAML does not allow") from None
    return documents
