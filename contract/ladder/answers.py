"""Ask for an answer in a JSON Schema, and accept nothing else."""

import json
import re
from dataclasses import dataclass
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from contract.ladder.failures import Failure, ModelError

Answer = TypeVar("Answer", bound=BaseModel)

_FENCED = re.compile(r"^```(?:json)?[ \t]*\n(.*?)^```[ \t]*$", re.DOTALL | re.MULTILINE)


@dataclass(frozen=True)
class Request(Generic[Answer]):
    """`instructions` are ours. `material` is whatever came from outside, and must not be empty."""

    instructions: str
    material: str
    answer: type[Answer]
    roll: int = 0
    """Requests that differ only in this are each put to the model."""

    @property
    def system_prompt(self) -> str:
        schema = json.dumps(self.answer.model_json_schema(), separators=(",", ":"))
        form = "Your final reply is one JSON object and nothing else. It must fit this JSON Schema:"
        return f"{self.instructions.strip()}\n\n{form}\n{schema}"

    def parse(self, reply: str) -> Answer:
        """The reply is the object, or holds one fenced block that is."""
        blocks = _FENCED.findall(reply)
        try:
            return self.answer.model_validate_json(blocks[0] if len(blocks) == 1 else reply, strict=True)
        except ValidationError as error:
            first = error.errors()[0]
            # An unknown key is the model's own text, which reports are to be free of.
            where = first["loc"][:-1] if first["type"] == "extra_forbidden" else first["loc"]
            problem = ": ".join(filter(None, (".".join(map(str, where)), first["msg"])))
            raise ModelError(Failure.MALFORMED, f"its answer is malformed ({problem:.200})") from None
