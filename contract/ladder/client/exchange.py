"""Every call to the model passes here: the cache, the budget, the rate limit and the retries."""

import asyncio
import hashlib
import json
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from harnessx import PromptCacheHint, ProviderResponse, RetryPolicy, StopReason, TokenUsage
from harnessx.providers.retry import (
    is_context_overflow,
    is_transient,
    retry_after_seconds,
    sdk_connection_failure,
)

from contract.ladder.client.apis import Api
from contract.ladder.client.commands import Command
from contract.ladder.failures import Failure, ModelError
from contract.ladder.llm import Llm
from contract.ladder.providers import ApiModel
from contract.ladder.spending import Tally, Usage, estimate_tokens

LONGEST_WAIT_SECONDS = 300
FAILURES_BEFORE_GIVING_UP = 3

_BACKOFF = RetryPolicy()
_SMALL_WINDOW = "Give the model a context window of 32,000 tokens or more."
# Every tokeniser needs a token or more for each word and each line.
_WORD_OR_LINE = re.compile(r"[A-Za-z]+|\d+|\n")


@dataclass(frozen=True)
class Call:
    system: str
    messages: list[dict[str, Any]]
    tools: list[dict[str, Any]]
    schema: dict[str, Any] | None
    roll: int
    cache_hint: PromptCacheHint | None

    @property
    def text(self) -> str:
        return json.dumps([self.system, self.messages, self.tools], ensure_ascii=False, sort_keys=True)


class Reply(msgspec.Struct):
    """As it is cached. `content` has harnessx's blocks, signed thinking included."""

    content: list[dict[str, Any]]
    stop_reason: StopReason
    tally: Tally

    def response(self) -> ProviderResponse:
        usage = TokenUsage(self.tally.input_tokens, self.tally.output_tokens)
        return ProviderResponse(content=self.content, stop_reason=self.stop_reason, usage=usage)


class Exchange:
    def __init__(self, llm: Llm, usage: Usage, untrusted: Path | None) -> None:
        """`usage` is this exchange's own; the command's total, in `llm`, is kept up too."""
        model = llm.require_model()
        self._llm, self._identity, self._accounts = llm, model.identity, (usage, llm.usage)
        self._backend = Api(model) if isinstance(model, ApiModel) else Command(model, untrusted)
        self._slots = asyncio.Semaphore(llm.settings.concurrency)
        self._settled = asyncio.Condition()
        self._reserved = 0
        self._quiet_until = 0.0
        self._failures_in_a_row: list[ModelError] = []
        self._under_way: dict[str, asyncio.Task[Reply]] = {}

    @property
    def has_tools(self) -> bool:
        return isinstance(self._backend, Api)

    def key(self, call: Call) -> str:
        what = json.dumps([self._identity, self._llm.trial, call.roll, call.text])
        return hashlib.sha256(what.encode()).hexdigest()

    async def reply(self, call: Call) -> Reply:
        key = self.key(call)
        async with self._slots:
            if stored := self._llm.answers.get_many([key]).get(key):
                reply = msgspec.json.decode(stored, type=Reply)
                for account in self._accounts:
                    account.recalled.add(reply.tally)
                return reply
            if key not in self._under_way:
                task = self._under_way[key] = asyncio.create_task(self._buy(call, key))
                task.add_done_callback(lambda _: self._under_way.pop(key))
            # Shielded, so that an interrupted scan still keeps the answers that it is paying for.
            return await asyncio.shield(self._under_way[key])

    def forget(self, keys: list[str]) -> None:
        """So that the next scan asks again, and is not stuck with an answer that was of no use."""
        self._llm.answers.put_many(dict.fromkeys(keys, b""))

    async def close(self) -> None:
        self._failures_in_a_row = [ModelError(Failure.UNAVAILABLE, "interrupted")] * FAILURES_BEFORE_GIVING_UP
        await asyncio.gather(*self._under_way.values(), return_exceptions=True)
        if isinstance(self._backend, Api):
            await self._backend.close()

    async def _buy(self, call: Call, key: str) -> Reply:
        for attempt in range(1, self._llm.settings.attempts + 1):
            try:
                reply = await self._attempt(call)
            except Exception as error:  # noqa: BLE001 - Each SDK has errors of its own.
                self._prepare_to_retry(error, attempt)
            else:
                break
        self._failures_in_a_row.clear()
        self._llm.answers.put_many({key: msgspec.json.encode(reply)})
        return reply

    def _prepare_to_retry(self, error: Exception, attempt: int) -> None:
        """Hold back every call for a while, or raise if another attempt is of no use."""
        if isinstance(error, ModelError):
            failure = error
        else:
            wait = max(retry_after_seconds(error) or 0, _BACKOFF.wait_for(attempt))
            is_passing = is_transient(error) or sdk_connection_failure(error) or isinstance(error, ValueError)
            if is_passing and attempt < self._llm.settings.attempts and wait <= LONGEST_WAIT_SECONDS:
                self._quiet_until = max(self._quiet_until, time.monotonic() + wait)
                return
            failure = self._explain(error, wait)
        if failure.failure == Failure.UNAVAILABLE:
            self._failures_in_a_row.append(failure)
        raise failure from None

    async def _attempt(self, call: Call) -> Reply:
        while not self._has_given_up and (pause := self._quiet_until - time.monotonic()) > 0:
            await asyncio.sleep(min(pause, 1))
        # No token is shorter than a byte, so this much is the most that the call can cost.
        async with self._reserving(len(call.text.encode(errors="replace")) + self._llm.settings.reply_tokens):
            if self._has_given_up:
                raise self._failures_in_a_row[0]
            try:
                async with asyncio.timeout(self._llm.settings.timeout):
                    response = await self._send(call)
            except (TimeoutError, ValueError):
                # The provider may well have done the work.
                self._charge(call, ProviderResponse())
                raise
            tally = self._charge(call, response)
        if 0 < response.usage.input_tokens < _fewest_tokens(call):
            reason = f"it read only {response.usage.input_tokens:,} tokens of a longer prompt"
            raise ModelError(Failure.CUT_OFF, reason, _SMALL_WINDOW)
        return Reply([_plain(block) for block in response.content], StopReason(response.stop_reason), tally)

    @property
    def _has_given_up(self) -> bool:
        return len(self._failures_in_a_row) >= FAILURES_BEFORE_GIVING_UP

    @asynccontextmanager
    async def _reserving(self, tokens: int) -> AsyncIterator[None]:
        budget, paid = self._llm.settings.budget, self._llm.usage.paid
        async with self._settled:
            await self._settled.wait_for(
                lambda: not self._reserved or paid.tokens + self._reserved + tokens <= budget
            )
            if paid.tokens + tokens > budget:
                raise ModelError(Failure.BUDGET, f"too little is left of the budget of {budget:,} tokens")
            self._reserved += tokens
        try:
            yield
        finally:
            self._reserved -= tokens
            async with self._settled:
                self._settled.notify_all()

    async def _send(self, call: Call) -> ProviderResponse:
        if isinstance(self._backend, Command):
            return await self._backend.reply(call.system, call.messages)
        model = self._backend.model
        try:
            response = await self._backend.provider(call.schema).create(
                model=model.name,
                system=call.system,
                messages=call.messages,
                tools=call.tools,
                max_tokens=self._llm.settings.reply_tokens,
                cache=call.cache_hint if model.provider.protocol == "anthropic" else None,
            )
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError("not a reply of this API") from error
        return response

    def _charge(self, call: Call, response: ProviderResponse) -> Tally:
        reported = response.usage
        tally = Tally(
            1,
            reported.input_tokens or estimate_tokens(call.text),
            reported.output_tokens or estimate_tokens(response.text),
        )
        for account in self._accounts:
            account.paid.add(tally)
            account.estimated |= not reported.input_tokens
        return tally

    def _explain(self, error: Exception, wait: float) -> ModelError:
        if is_context_overflow(error):
            return ModelError(Failure.CUT_OFF, "the prompt does not fit its context window", _SMALL_WINDOW)
        if isinstance(error, TimeoutError):
            reason = f"it gave no answer in {self._llm.settings.timeout:g} seconds"
        elif isinstance(error, ValueError):
            reason = "the endpoint's reply is not the JSON of this API"
        elif wait > LONGEST_WAIT_SECONDS:
            reason = f"the provider asks for a wait of {wait:,.0f} seconds"
        elif sdk_connection_failure(error):
            reason = "the endpoint cannot be reached"
        else:
            reason = self._backend.hide_key(str(error)) if isinstance(self._backend, Api) else str(error)
        return ModelError(Failure.UNAVAILABLE, reason[:300])


def _fewest_tokens(call: Call) -> int:
    """Some servers silently drop what does not fit, and the model would call clean what it never saw."""
    texts = (message["content"] for message in call.messages if isinstance(message["content"], str))
    return sum(len(_WORD_OR_LINE.findall(text)) for text in (call.system, *texts)) * 9 // 10


def _plain(block: object) -> dict[str, Any]:
    """Without the fields that the SDK left empty, since not all of them may be sent back."""
    fields = block if isinstance(block, dict) else vars(block)
    return {name: value for name, value in fields.items() if value is not None}
