"""The model that a command was asked to use, and what that command has spent on it."""

import os
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.util import find_spec

from contract.errors import installing_extra
from contract.ladder.failures import Failure, ModelError
from contract.ladder.providers import Model, model_named
from contract.ladder.settings import LlmSettings
from contract.ladder.spending import Usage
from contract.scan.cache import Cache, cache_folder, create_cache_folder
from contract.user_configuration import user_settings


@dataclass(frozen=True)
class Llm:
    """Copies share their `usage`, so that one budget covers all the scans of a command."""

    model: Model | None
    settings: LlmSettings = field(default_factory=LlmSettings)
    answers: Cache = field(default_factory=Cache)
    usage: Usage = field(default_factory=Usage)
    trial: int = 0
    """Scans that differ in this share no answers, as the bench's rolls must not."""

    def require_model(self) -> Model:
        if self.model is None:
            raise ModelError(Failure.UNAVAILABLE, "no model is named", "Pass --model PROVIDER/NAME.")
        if not all(map(find_spec, ("harnessx", "openai"))):
            remedy = f"Install it; {installing_extra('llm')}"
            raise ModelError(Failure.UNAVAILABLE, "the llm extra is not installed", remedy)
        return self.model


def choose_llm(model: str | None = None, budget: int | None = None, *, use_cache: bool = True) -> Llm:
    """From the arguments, else the environment, else the user's own configuration."""
    settings = user_settings().llm
    label = model or os.environ.get("AUDIT_LLM_MODEL") or settings.model
    # The configured endpoint and price belong to the configured model, and would be wrong for another.
    is_configured = settings.model in (None, label)
    endpoint = os.environ.get("AUDIT_LLM_ENDPOINT") or (settings.endpoint if is_configured else None)
    return Llm(
        model_named(label, endpoint) if label else None,
        settings if budget is None else settings.model_copy(update={"budget": budget}),
        _answer_cache() if use_cache else Cache(),
        Usage(price=settings.price if is_configured else None),
    )


def _answer_cache() -> Cache:
    """Apart from the rest of the cache: answers cost money, so neither upgrades nor parses push them out."""
    with suppress(OSError):
        create_cache_folder(cache_folder())
    return Cache(cache_folder() / "answers", salt="answers-1")
