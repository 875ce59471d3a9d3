"""The `[ui]` table of a project's configuration."""

from pydantic import Field

from contract.datafiles import DataModel
from contract.finding import Severity


class UiSettings(DataModel):
    blocks_from: Severity = 3
    load_seconds: float = Field(default=30, gt=0, le=600)
