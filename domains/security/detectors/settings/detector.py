"""The hooks of the `settings` detector."""

import re

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.target import Target

_SETTINGS_FILE = re.compile(r"(?:^|/)(?:application|bootstrap)(?:-[\w-]+)?\.(?:properties|ya?ml)$")


@hookimpl
def claims() -> Claims:
    return Claims(band=3)


@hookimpl
def applies_to(target: Target) -> bool:
    return bool(_settings_files(target))


@hookimpl
def check(target: Target) -> Outcome:
    from domains.security.detectors.settings.analysis import analyse

    return analyse(target, _settings_files(target))


def _settings_files(target: Target) -> list[str]:
    return [path for path in target.files if path.endswith(("ml", "ies")) and _SETTINGS_FILE.search(path)]
