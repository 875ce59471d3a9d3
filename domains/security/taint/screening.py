"""What a handler finds in a request that has passed a middleware which was made from a schema."""

from __future__ import annotations

import re
from collections.abc import Iterator

from domains.security.taint import containers, validation
from domains.security.taint.frame import Frame
from domains.security.taint.referents import FunctionRef
from domains.security.taint.schema import Screening
from domains.security.taint.values import CAPTURED, UNKNOWN, Value, holding, with_field

# The fields in which the models of a library's middleware keep its schemas.
_SCHEMAS, _SHAPE = "%schemas", "%shape"
_SCREENED_BY = "%screened-"


def past(frame: Frame, screening: Screening, middleware: Value, request: Value) -> Value:
    """The request holds the schemas until a part is read, so that a trace starts where that happens."""
    for part, schema in _schemas(frame, screening, middleware):
        request = with_field(request, _SCREENED_BY + part, schema)
    return request


def as_screened(frame: Frame, request: Value, part: str, sent: Value) -> Value:
    """What the schema does not list stays as it was sent, since the middleware may hand on the original."""
    schema = request.field(_SCREENED_BY + part)
    if not schema:
        return sent
    fields = {
        key: validation.accepted(frame, each, containers.at_key(sent, key))
        for key, each in containers.named_fields(schema.field(_SHAPE) or UNKNOWN)
    }
    return holding(sent, fields, None)


def _schemas(frame: Frame, screening: Screening, middleware: Value) -> Iterator[tuple[str, Value]]:
    """Each part of the request that it checks, with the schema."""
    if kept := middleware.field(_SCHEMAS):
        yield from _by_part(screening, kept)
    functions = [referent for referent in middleware.referents if isinstance(referent, FunctionRef)]
    if not functions or not middleware.fields:
        return

    def says(words: re.Pattern[str]) -> bool:
        return any(frame.engine.project.mentions(each.path, each.function, words) for each in functions)

    given = [value for key, value in middleware.fields.items() if str(key).startswith(CAPTURED)]
    found = [pair for value in given for pair in _by_part(screening, value)]
    if not found and len(bare := [value for value in given if value.field(_SHAPE)]) == 1:
        parts = [value.text for value in given if value.text and value.text in screening.parts]
        parts = parts or [part for part in screening.parts if says(re.compile(f"^{re.escape(part)}$"))]
        found = [(parts[0], bare[0])] if len(parts) == 1 else []
    if found and all(map(says, screening.words)):
        yield from found


def _by_part(screening: Screening, schemas: Value) -> list[tuple[str, Value]]:
    """From a mapping of parts to schemas, or from one schema of the whole request."""
    held = schemas.field(_SHAPE) or schemas
    return [(part, each) for part in screening.parts if (each := held.field(part)) and each.field(_SHAPE)]
