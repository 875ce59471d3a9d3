"""The `[agent]` table of a project's configuration."""

from typing import Literal

from pydantic import Field

from contract.datafiles import DataModel

Mode = Literal["live", "recent", "full"]


class AgentSettings(DataModel):
    mode: Mode = "recent"
    recent: int = Field(default=20, ge=1, le=10_000, strict=True)

    @property
    def backfill(self) -> int | None:
        """How many of the summaries that are there already a session starts with, unless it is all."""
        return {"live": 1, "recent": self.recent, "full": None}[self.mode]
