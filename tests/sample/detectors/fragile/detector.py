"""Reads .data files as JSON, and crashes on one that is malformed."""

import json

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome


@hookimpl
def claims():
    return Claims(band=3)


@hookimpl
def applies_to(target):
    return bool(data_files(target))


@hookimpl
def check(target):
    for path in target.shared(data_files):
        json.loads(target.text(path))
    return Outcome(examined=target.shared(data_files))


def data_files(target):
    return [path for path in target.files if path.endswith(".data")]
