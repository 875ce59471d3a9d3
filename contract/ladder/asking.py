"""Plain model calls with strict JSON answers, for code that is not a detector."""

from collections.abc import Sequence

from contract.ladder.answers import Answer, Request
from contract.ladder.failures import ModelError
from contract.ladder.llm import Llm


def ask(llm: Llm, request: Request[Answer]) -> Answer:
    """The answer, or `ModelError`. The material is sent as it is: mask its secrets first."""
    [answer] = ask_all(llm, [request])
    if isinstance(answer, ModelError):
        raise answer
    return answer


def ask_all(llm: Llm, requests: Sequence[Request[Answer]]) -> list[Answer | ModelError]:
    """Concurrently, with the results in order. Raises only if no call can be made at all."""
    llm.require_model()
    from contract.ladder.client.session import Session, run_jobs

    async def attempt(session: Session, request: Request[Answer]) -> Answer | ModelError:
        try:
            return await session.ask(request)
        except ModelError as error:
            return error

    return run_jobs(llm, attempt, requests)
