"""The JSON Schemas of what a scan writes and of a fix plan, generated from its models."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from contract.discovery import Domain
from contract.errors import ConfigurationError, suggest
from contract.finding import Finding
from contract.fleet.roll_up import RollUp
from contract.scan.manifest import Manifest
from contract.scan.run import Report

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def json_schema(name: str, domains: Iterable[Domain]) -> dict[str, Any]:
    if name == "plan":
        from contract.remedy.plan import Plan

        # People write it, so what has a default may be left out.
        return {"$schema": DIALECT, **Plan.model_json_schema()}
    models: dict[str, type[BaseModel]] = {
        "report": Report,
        "finding": Finding,
        "manifest": Manifest,
        "roll-up": RollUp,
    }
    models |= {f"{domain.name}-score": domain.formats.score for domain in domains if domain.formats.score}
    if name not in models:
        fix = suggest(name, [*models, "plan"])
        raise ConfigurationError(f'there is no schema called "{name}"; {fix}')
    return {"$schema": DIALECT, **models[name].model_json_schema(mode="serialization")}
