"""The hooks of the `workflows` detector."""

import re

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.target import Target

_DEFINITION = re.compile(r"(?:^|/)(?:\.github/workflows/[^/]+|action)\.ya?ml$")


@hookimpl
def claims() -> Claims:
    return Claims(band=3, only_if_touched=True)


@hookimpl
def applies_to(target: Target) -> bool:
    return bool(_definitions(target))


@hookimpl
def check(target: Target) -> Outcome:
    from domains.security.detectors.workflows.analysis import analyse

    return analyse(target, _definitions(target))


def _definitions(target: Target) -> list[str]:
    return [path for path in target.files if path.endswith("ml") and _DEFINITION.search(path)]
