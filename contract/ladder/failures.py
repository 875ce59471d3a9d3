"""The ways in which a model fails to give an answer."""

from enum import StrEnum


class Failure(StrEnum):
    UNAVAILABLE = "unavailable"
    BUDGET = "budget"
    REFUSAL = "refusal"
    CUT_OFF = "cut-off"
    MALFORMED = "malformed"
    EMPTY_READ = "empty-read"
    CRASH = "crash"


class ModelError(Exception):
    """There is no usable answer. The message is the reason, and holds nothing of the key."""

    def __init__(self, failure: Failure, reason: str, remedy: str = "") -> None:
        super().__init__(reason)
        self.failure = failure
        self.remedy = remedy or _REMEDIES[failure]


_REMEDIES = {
    Failure.UNAVAILABLE: "Check the model's name, endpoint and key, and run it again.",
    Failure.BUDGET: "Run it again to go on from here, raise --budget, or name fewer paths.",
    Failure.REFUSAL: "Run it again, or name another model.",
    Failure.CUT_OFF: "Raise reply_tokens under [llm] in your own configuration.",
    Failure.MALFORMED: "Run it again, or name a more capable model.",
    Failure.EMPTY_READ: "Check that the file is readable, and run it again.",
    Failure.CRASH: "Set AUDIT_DEBUG=1 to see where.",
}
