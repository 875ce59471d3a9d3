"""Run harnessx's agent loop on a request until it gives an answer of the form that was asked for."""

import asyncio
import sys
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from harnessx import (
    Agent,
    AgentConfig,
    ConversationMemory,
    HookContext,
    HookEvent,
    Limits,
    LLMProvider,
    PermissionLevel,
    PromptCacheHint,
    PromptCachePolicy,
    ProviderResponse,
    RetryPolicy,
    RunEvent,
    StopReason,
)
from harnessx.engine import drive, new_state

from contract.ladder.answers import Answer, Request
from contract.ladder.client.exchange import Call, Exchange
from contract.ladder.failures import Failure, ModelError
from contract.ladder.llm import Llm
from contract.ladder.spending import Usage

Item = TypeVar("Item")
Result = TypeVar("Result")
Tool = Callable[..., Awaitable[str]]
Observer = Callable[..., None]
"""Called with the run's id, the name of a hook, and the event's details as keywords."""

MAX_TURNS = 6

# The exchange has the time-outs and the retries, since it sees all the calls.
_NO_RETRIES = RetryPolicy(attempts=1, rate_limit_attempts=1, call_timeout_seconds=float(2**31))
_LIMITS = Limits(max_iterations=MAX_TURNS, max_truncation_recoveries=0)
_STOPS = {
    StopReason.REFUSAL: (Failure.REFUSAL, "it refused to answer"),
    StopReason.SAFETY: (Failure.REFUSAL, "the provider's filter withheld its answer"),
    StopReason.MAX_TOKENS: (Failure.CUT_OFF, "its answer was cut off"),
}


@dataclass(frozen=True)
class Session:
    exchange: Exchange
    run_id: str = ""

    async def ask(
        self, request: Request[Answer], tools: Sequence[Tool] = (), observe: Observer | None = None
    ) -> Answer:
        """A malformed answer is handed back once, with what is wrong. Raises `ModelError`."""
        if not request.material.strip():
            raise ModelError(Failure.EMPTY_READ, "there was nothing to show it")
        tools = tools if self.exchange.has_tools else ()
        line = _Line(self.exchange, request.roll, None if tools else request.answer.model_json_schema())
        async with _agent(line, request.system_prompt, tools) as agent:
            if observe:
                _report_hooks(agent, self.run_id, observe)
            try:
                return await self._converse(agent, line, request)
            except ModelError as error:
                if error.failure not in (Failure.BUDGET, Failure.UNAVAILABLE):
                    self.exchange.forget(line.answer_keys)
                raise

    async def _converse(self, agent: Agent, line: "_Line", request: Request[Answer]) -> Answer:
        reply = await self._turn(agent, line, request.material)
        try:
            return request.parse(reply)
        except ModelError as error:
            correction = f"That was of no use: {error}. Reply with the JSON object alone."
        return request.parse(await self._turn(agent, line, correction))

    async def _turn(self, agent: Agent, line: "_Line", message: str) -> str:
        # `Agent.run` does just this, but makes up a run id of its own.
        state = new_state(agent, message, run_id=self.run_id or None)  # type: ignore[no-untyped-call]
        result = await drive(agent, state, _discard)  # type: ignore[no-untyped-call]
        line.answer_keys.append(line.last_key)
        if line.error:
            raise line.error
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError
        return str(result.output)


def run_jobs(
    llm: Llm,
    job: Callable[[Session, Item], Awaitable[Result]],
    items: Sequence[Item],
    *,
    usage: Usage | None = None,
    run_id: str = "",
    untrusted: Path | None = None,
) -> list[Result]:
    """Start the jobs in order, a few at a time, so that a budget goes to the first of them."""
    results: dict[int, Result] = {}
    waiting = enumerate(items)

    async def work(session: Session) -> None:
        for index, item in waiting:
            results[index] = await job(session, item)

    async def main() -> None:
        session = Session(Exchange(llm, usage or Usage(), untrusted), run_id)
        try:
            await asyncio.gather(*(work(session) for _ in range(llm.settings.concurrency)))
        finally:
            await session.exchange.close()

    asyncio.run(main())
    return [results[index] for index in range(len(items))]


@dataclass
class _Line(LLMProvider):
    """One conversation's way to the exchange."""

    exchange: Exchange
    roll: int
    schema: dict[str, Any] | None
    error: ModelError | None = None
    last_key: str = ""
    answer_keys: list[str] = field(default_factory=list)
    """Of each reply with which a run of the loop ended."""

    async def create(
        self,
        *,
        messages: list[dict[str, Any]],
        system: str | None,
        tools: list[dict[str, Any]],
        cache: PromptCacheHint | None = None,
        **_: object,
    ) -> ProviderResponse:
        call = Call(system or "", messages, tools, self.schema, self.roll, cache)
        self.last_key = self.exchange.key(call)
        try:
            response = (await self.exchange.reply(call)).response()
            if response.stop_reason in _STOPS:
                raise ModelError(*_STOPS[StopReason(response.stop_reason)])
        except ModelError as error:
            self.error = error
            # harnessx reads an error's words, and answers some by writing the conversation to disk.
            raise RuntimeError from None
        return response

    async def count_tokens(self, **_: object) -> int:
        """Nothing is ever condensed, and harnessx's own count would download a tokeniser."""
        return 0


def _agent(line: _Line, system_prompt: str, tools: Sequence[Tool]) -> Agent:
    configuration = AgentConfig(
        model="chosen-by-the-exchange",
        system_prompt=system_prompt,
        planning=False,
        limits=_LIMITS,
        retry=_NO_RETRIES,
        prompt_cache=PromptCachePolicy() if tools else None,
    )
    # With no limit on a result, none is spilled to a file; the folder is one that need not be made.
    memory = ConversationMemory(max_result_chars=sys.maxsize, eviction_dir=tempfile.gettempdir())
    agent = Agent(configuration, line, memory=memory)
    agent.tools.unregister("read_tool_result")
    for tool in tools:
        agent.tools.register_tool(tool, permission=PermissionLevel.ALLOW)
    return agent


def _report_hooks(agent: Agent, run_id: str, observe: Observer) -> None:
    def report(context: HookContext) -> None:
        data, details = context.data, {}
        if response := data.get("response"):
            details = {"text": response.text, "stop_reason": StopReason(response.stop_reason).value}
        elif call := data.get("tool_call"):
            result = {"result": data["result"].content} if "result" in data else {}
            details = {"tool": call.name, "arguments": call.input, **result}
        elif "iteration" in data:
            details = {"step": data["iteration"]}
        observe(run_id, context.event.value, **details)

    for event in HookEvent:
        agent.hooks.on(event, report)


async def _discard(event: RunEvent) -> None:
    """The hooks have told all that is kept."""
