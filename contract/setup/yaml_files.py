"""Add to a user's YAML file as text, so that its comments and layout stay as they are."""

import textwrap
from pathlib import Path

import yaml

from contract.errors import ConfigurationError


def top_level_of(text: str, path: Path) -> dict[str, yaml.Node]:
    """The keys of the last document. Nothing is constructed, so a service's own tags do no harm."""
    try:
        *_, document = None, *yaml.compose_all(text, yaml.SafeLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise ConfigurationError(f"{path}: not valid YAML: {' '.join(str(error).split())}; mend it") from None
    if document is None or document.value == "":
        return {}
    if not isinstance(document, yaml.MappingNode) or document.flow_style:
        raise ConfigurationError(f"{path}: not a mapping with a key on each line; rewrite it so")
    return {str(key.value): value for key, value in document.value}


def add_key(text: str, entry: str, path: Path) -> str:
    if text.rstrip().endswith("\n..."):
        raise ConfigurationError(f"{path}: nothing can be added at its end; remove the closing ... line")
    return f"{text.rstrip()}\n\n{entry}" if text.strip() else entry


def add_to_list(text: str, key: str, item: str, path: Path) -> str:
    """`item`, which starts with a dash, becomes the last of the list under `key`."""
    node = top_level_of(text, path).get(key)
    if node is None:
        return add_key(text, f"{key}:\n{item}", path)
    start, end = node.start_mark, node.end_mark
    if not node.value:
        return f"{text[: start.index].rstrip()}\n{item.rstrip()}{text[end.index :]}"
    if not isinstance(node, yaml.SequenceNode) or node.flow_style:
        raise ConfigurationError(f"{path}: {key} is not a list with a dash for each item; rewrite it so")
    before, after = text[: end.index].rstrip(" "), text[end.index :]
    return before.removesuffix("\n") + "\n" + textwrap.indent(item, " " * start.column) + after
