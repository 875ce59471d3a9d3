"""The record of who or what has checked each case, and the standing that follows from it."""

from datetime import date
from enum import StrEnum
from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel
from contract.finding import Confidence
from domains.security.benchers.valid.catalog import Case


class Standing(StrEnum):
    ACCEPTED = "accepted"
    PROVISIONAL = "provisional"
    REJECTED = "rejected"


class Opinion(DataModel):
    vulnerable_before: bool
    fixed_after: bool
    reachable: bool
    entry_point: str = Field(max_length=300, description="Where outside input comes in; empty if nowhere.")
    confidence: Confidence

    @property
    def confirms(self) -> bool:
        return self.vulnerable_before and self.fixed_after and self.reachable


class ModelCheck(DataModel):
    model: str
    date: date
    bytes_read: int = Field(gt=0)
    opinion: Opinion


class SpotCheck(DataModel):
    reviewer: str = Field(min_length=1)
    reviewer_is: Literal["person", "model"]
    date: date
    accepted: bool
    note: str = ""


class Checks(DataModel):
    case: str = Field(description="The digest of the case that was checked.")
    model_check: ModelCheck | None = None
    spot_check: SpotCheck | None = None

    @property
    def standing(self) -> Standing:
        model, spot = self.model_check, self.spot_check
        if (model and not model.opinion.confirms) or (spot and not spot.accepted):
            return Standing.REJECTED
        return Standing.ACCEPTED if model and spot and spot.reviewer_is == "person" else Standing.PROVISIONAL


class Verification(DataModel):
    version: Literal[1] = 1
    cases: dict[str, Checks] = Field(default_factory=dict)

    def of(self, case: Case) -> Checks:
        """Checks lapse when their case changes."""
        checks = self.cases.get(case.id)
        return checks if checks and checks.case == case.digest else Checks(case=case.digest)

    def adding(self, case: Case, check: ModelCheck | SpotCheck) -> "Verification":
        key = "model_check" if isinstance(check, ModelCheck) else "spot_check"
        return Verification(cases={**self.cases, case.id: self.of(case).model_copy(update={key: check})})
