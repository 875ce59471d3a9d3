"""The `[fix]` and `[review]` tables of the user's own configuration. A project has no say in them."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from contract.configuration import IgnorePattern
from contract.datafiles import DataModel
from contract.remedy.scopes import ProjectPath

Risk = Literal["security", "architecture", "contract", "deployment", "scope"]


def _command(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise ValueError("is no command; write one as you would in a shell")
    return text


Command = Annotated[str, AfterValidator(_command)]

USUAL_RISKS: dict[Risk, tuple[str, ...]] = {
    "security": ("auth", "auth[._n]*", "authent*", "authori*", "*permission*", "*security*", "audit.toml"),
    "contract": ("openapi*", "*.proto", "*.graphql", "*.d.ts", "migrations/"),
    "deployment": ("Dockerfile*", "*compose*.y*ml", "*.tf", ".github/workflows/", ".gitlab-ci.yml"),
}


class Checks(DataModel):
    """What every task must pass."""

    typecheck: Command | None = None
    lint: Command | None = None
    tests: Command | None = None


class FixSettings(DataModel):
    worker: Command | None = None
    workers: int = Field(default=4, ge=1, le=256)
    timeout: float = Field(default=1800, gt=0, description="Seconds, for one turn of a worker.")
    check_timeout: float = Field(default=1800, gt=0, description="Seconds, for any other command.")
    attempts: int = Field(default=3, ge=1, le=20)
    borrow: tuple[ProjectPath, ...] = Field(default=(), description="Ignored folders that checks need.")
    checks: Checks = Field(default_factory=Checks)
    gates: dict[str, Command] = Field(default_factory=dict)
    checkpoints: dict[str, Command] = Field(default_factory=dict)
    verifications: dict[str, Command] = Field(default_factory=dict)
    resources: dict[str, tuple[ProjectPath, ...]] = Field(default_factory=dict)


class ReviewSettings(DataModel):
    reviewer: Command | None = None
    challenger: Command | None = None
    challengers: int = Field(default=1, ge=1, le=8)
    axes: tuple[str, ...] = Field(
        default=("correctness", "security", "architecture", "tests", "scope"), min_length=1
    )
    timeout: float = Field(default=1800, gt=0, description="Seconds, for one reviewer.")
    risks: dict[Risk, tuple[IgnorePattern, ...]] = Field(default_factory=dict)
