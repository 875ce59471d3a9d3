"""The `[llm]` table of the user's own configuration. A scanned project has no say in it."""

from pydantic import Field

from contract.datafiles import DataModel
from contract.ladder.arguments import MIN_ROLLS


class Price(DataModel):
    """Of a million tokens, in any currency."""

    input: float = Field(ge=0)
    output: float = Field(ge=0)


class LlmSettings(DataModel):
    model: str | None = None
    endpoint: str | None = None
    budget: int = Field(default=2_000_000, ge=0, description="Tokens, sent and received, for one command.")
    rolls: int = Field(default=MIN_ROLLS, ge=MIN_ROLLS, le=99)
    concurrency: int = Field(default=4, ge=1, le=256)
    timeout: float = Field(default=300, gt=0, description="Seconds, for one call.")
    attempts: int = Field(default=5, ge=1, le=20)
    reply_tokens: int = Field(default=8192, ge=1)
    price: Price | None = None
