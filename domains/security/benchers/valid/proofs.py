"""The file in which a team says which cases it has tried to exploit."""

from collections.abc import Container
from pathlib import Path
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel, load_toml, locate
from contract.errors import ConfigurationError


class _Proof(DataModel):
    case: str
    exploited: bool
    evidence: str = Field(min_length=1, description="Where the attempt can be seen or repeated.")


class _Proofs(DataModel):
    version: Literal[1]
    proof: tuple[_Proof, ...] = ()


def load_proofs(path: Path, cases: Container[str]) -> dict[str, bool]:
    exploited: dict[str, bool] = {}
    for index, proof in enumerate(load_toml(path, _Proofs).proof):
        if proof.case in exploited or proof.case not in cases:
            fault = "a duplicate id" if proof.case in exploited else "no case of the manifest"
            raise ConfigurationError(f'{locate(path, ("proof", index, "case"))}: "{proof.case}" is {fault}')
        exploited[proof.case] = proof.exploited
    return exploited
