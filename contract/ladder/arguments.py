"""The arguments with which the commands of the gate and of the bench ask for a model."""

from typing import TYPE_CHECKING, Annotated

from typer import Option

from contract.errors import ConfigurationError

if TYPE_CHECKING:
    from contract.ladder.llm import Llm

MIN_ROLLS = 3

UsesLlm = Annotated[bool, Option("--llm", help="Also run bands 1 and 2, which send code to a model.")]
ModelName = Annotated[
    str | None, Option("--model", metavar="PROVIDER/NAME", help="For --llm. Default: AUDIT_LLM_MODEL.")
]
Budget = Annotated[
    int | None,
    Option("--budget", min=0, metavar="TOKENS", help="For --llm: the most to spend. Default: 2000000."),
]


def llm_asked_for(
    wanted: bool, model: str | None = None, budget: int | None = None, *, use_cache: bool = True
) -> "Llm | None":
    if not wanted:
        if model is not None or budget is not None:
            raise ConfigurationError("--model and --budget do nothing alone; add --llm")
        return None
    from contract.ladder.llm import choose_llm

    return choose_llm(model, budget, use_cache=use_cache)
