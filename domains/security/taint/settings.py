"""Read a setting as the project's own properties files give it."""

from __future__ import annotations

from domains.security.taint.frame import Frame
from domains.security.taint.invocation import Invocation
from domains.security.taint.schema import Flow
from domains.security.taint.values import UNKNOWN, Value, join, join_all, unkeyed


def look_up(
    frame: Frame,
    _flow: Flow,
    _call: Invocation,
    store: Value | None,
    key: Value | None,
    default: Value | None,
) -> Value:
    """Whoever runs the program may change a setting, so its value decides no branch."""
    name = key.text if key else None
    written = [Value(constant=value) for value in frame.engine.project.settings.get(name or "", ())]
    stored = (store.field(name or "") or unkeyed(store)) if store else UNKNOWN
    return join(join_all(written) if written else default or UNKNOWN, stored)
