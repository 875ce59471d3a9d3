"""Load a TOML or JSON file into a model, or say where it is wrong and how to mend it."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args

import tomli
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from contract.decoding import decode
from contract.errors import ConfigurationError, suggest

Model = TypeVar("Model", bound=BaseModel)
KeyPath = Sequence[str | int]

MAX_DATA_BYTES = 5_000_000
MAX_PROBLEMS_SHOWN = 5

# Pydantic speaks of Python's types; the reader wrote TOML.
_EXPECTED_IN_TOML = {
    "tuple_type": "should be a list, in [brackets]",
    "list_type": "should be a list, in [brackets]",
    "frozen_set_type": "should be a list, in [brackets]",
    "dict_type": "should be a table",
    "model_type": "should be a table",
    "string_type": "should be text, in quotes",
    "path_type": "should be a path, in quotes",
    "bool_type": "should be true or false",
    "bool_parsing": "should be true or false",
    "int_type": "should be a whole number",
    "int_parsing": "should be a whole number",
    "int_from_float": "should be a whole number",
    "float_parsing": "should be a number",
}


class DataModel(BaseModel):
    """Immutable, refuses unknown keys, and costs nothing until its first use."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, json_schema_serialization_defaults_required=True
    )


def is_absent(value: object) -> bool:
    """For a field's `exclude_if`."""
    return value is None


def load_toml(path: Path, model: type[Model], *, table: KeyPath = (), context: object = None) -> Model:
    """Read the file, or one `table` of it, as `model`. Validators are handed `context`."""
    data: Any = read_toml(path)
    for key in table:
        data = data[key]
    return validate(data, model, path, at=table, context=context)


def load_json(path: Path, model: type[Model]) -> Model:
    try:
        data = json.loads(read_text(path))
    except (ValueError, RecursionError) as error:
        raise ConfigurationError(f"{path}: not valid JSON: {error}; mend the syntax there") from None
    return validate(data, model, path)


def validate(
    data: object, model: type[Model], path: Path, *, at: KeyPath = (), context: object = None
) -> Model:
    """Check data that stands under the keys `at` of the TOML file `path`."""
    try:
        return model.model_validate(data, context=context)
    except ValidationError as error:
        # A misspelt key also leaves a key missing, and is the cause, so it comes first.
        problems = sorted(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        lines = [
            f"{locate(path, (*at, *problem['loc']))}: {_explain(problem, model)}"
            for problem in problems[:MAX_PROBLEMS_SHOWN]
        ]
        raise ConfigurationError("\n".join(lines)) from None


def read_toml(path: Path) -> dict[str, Any]:
    try:
        # Strictly, since a name that is misread matches nothing, and some of these files are written back.
        return tomli.loads(read_text(path, errors="strict"))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ConfigurationError(f"{path}:{line}: not UTF-8, as TOML must be; save it as UTF-8") from None
    except tomli.TOMLDecodeError as error:
        raise ConfigurationError(f"{path}: not valid TOML: {error}; mend the syntax there") from None
    except (RecursionError, ValueError):
        raise ConfigurationError(f"{path}: a value is too long or too deeply nested; simplify it") from None


def read_text(path: Path, limit: int = MAX_DATA_BYTES, *, errors: str = "replace") -> str:
    try:
        if not path.is_file():
            problem = "not a regular file" if path.exists() else "no such file"
            raise ConfigurationError(f"{path}: {problem}; check the path")
        if path.stat().st_size > limit:
            raise ConfigurationError(f"{path}: larger than {limit // 10**6} MB; split it")
        return decode(path.read_bytes(), errors=errors)
    except OSError as error:
        raise ConfigurationError(f"{path}: {error.strerror}; make it readable") from None


def locate(path: Path, keys: KeyPath) -> str:
    """Name a key for an error message, as in `audit.toml:4: waivers[2].reason`, counting from 1."""
    text = read_text(path)
    lines = (_line_of(text, keys[:length]) for length in range(len(keys), 0, -1))
    line = next(filter(None, lines), None)
    where = f"{path}:{line}" if line else str(path)
    name = "".join(f"[{key + 1}]" if isinstance(key, int) else f".{key}" for key in keys)
    return f"{where}: {name[1:]}" if name else where


def _line_of(text: str, keys: KeyPath) -> int | None:
    """Tomli keeps no positions, so write its line number into each use of the key and parse again."""
    position = max((index for index, key in enumerate(keys) if isinstance(key, str)), default=None)
    if position is None:
        return None
    name = str(keys[position])
    use = re.compile(rf"(?<![\w-]){re.escape(name)}(?=[\"']?\s*[=.\]])")
    numbered = (use.sub(rf"\g<0>--{number}", line) for number, line in enumerate(text.split("\n"), 1))
    try:
        parent: Any = tomli.loads("\n".join(numbered))
        for key in keys[:position]:
            parent = parent[key]
        lines = [int(key.rpartition("--")[2]) for key in parent if key.startswith(f"{name}--")]
        repetition = keys[position + 1] if position + 1 < len(keys) and len(lines) > 1 else 0
        return lines[int(repetition)]
    except (ValueError, LookupError, TypeError, AttributeError):
        return None


def _explain(problem: ErrorDetails, model: type[BaseModel]) -> str:
    kind, found = problem["type"], problem["input"]
    if kind == "extra_forbidden":
        *parents, key = problem["loc"]
        return f"unknown key; {suggest(str(key), _keys_under(model, parents))}"
    if kind == "missing":
        return "missing; add this key"
    if kind == "string_too_short":
        return "empty; fill it in"
    if kind == "value_error":
        return problem["msg"].removeprefix("Value error, ")
    expected = _EXPECTED_IN_TOML.get(kind) or problem["msg"].removeprefix("Input ")
    return expected if isinstance(found, Mapping | list) else f"{expected}, not {found!r:.60}"


def _keys_under(model: type[BaseModel], parents: KeyPath) -> dict[str, object]:
    keys = dict(_fields_of(model))
    for parent in parents:
        # Any other step is an index or a key of a plain table, which `_fields_of` looks through.
        if isinstance(parent, str) and parent in keys:
            keys = dict(_fields_of(keys[parent]))
    return keys


def _fields_of(annotation: object) -> Iterator[tuple[str, object]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for name, field in annotation.model_fields.items():
            yield field.alias or name, field.annotation
    for argument in get_args(annotation):
        yield from _fields_of(argument)
