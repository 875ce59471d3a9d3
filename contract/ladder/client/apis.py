"""Reach a provider's API through its own SDK, with nothing taken from the environment but what we pass."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace
from typing import Any, cast
from urllib.parse import urlsplit

from harnessx import LLMProvider

from contract.ladder.providers import PROVIDERS, ApiModel

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
# The SDKs go looking for a key unless they are given one.
_NO_KEY = "none"


class Api:
    def __init__(self, model: ApiModel) -> None:
        self.model = model
        self._key = model.key()
        with _without_vendors_variables():
            self._client: Any = _connect(model, self._key or _NO_KEY)

    def provider(self, schema: dict[str, Any] | None) -> LLMProvider:
        """One that holds the model to the `schema`, where the API can."""
        if self.model.provider.protocol == "anthropic":
            from harnessx import AnthropicProvider

            return AnthropicProvider(self._client, eager_tool_streaming=False)
        from harnessx.providers.openai import OpenAIProvider

        # harnessx has no way to add to a request, so it is handed a client that does.
        completions = SimpleNamespace(create=partial(self._complete, schema))
        return OpenAIProvider(cast(Any, SimpleNamespace(chat=SimpleNamespace(completions=completions))))

    def hide_key(self, text: str) -> str:
        return text.replace(self._key, "***") if self._key else text

    async def close(self) -> None:
        await self._client.close()

    async def _complete(self, schema: dict[str, Any] | None, **request: Any) -> Any:
        if self.model.provider is not PROVIDERS["openai"]:
            # Other servers ignore the newer name, and then nothing limits the reply.
            request["max_tokens"] = request.pop("max_completion_tokens")
        if schema and self.model.provider.obeys_schema:
            request["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "schema": schema},
            }
        return await self._client.chat.completions.create(**request)


def _connect(model: ApiModel, key: str) -> Any:
    # A redirect would take the code and the key to an address that the user did not name.
    transport: dict[str, Any] = {"follow_redirects": False}
    transport["trust_env"] = urlsplit(model.endpoint).hostname not in _LOOPBACK
    options: dict[str, Any] = {"api_key": key, "base_url": model.endpoint, "max_retries": 0, "timeout": None}
    if model.provider.protocol == "anthropic":
        import anthropic

        return anthropic.AsyncAnthropic(http_client=anthropic.DefaultAsyncHttpxClient(**transport), **options)
    import openai

    return openai.AsyncOpenAI(http_client=openai.DefaultAsyncHttpxClient(**transport), **options)


@contextmanager
def _without_vendors_variables() -> Iterator[None]:
    """The SDKs would read headers and account ids from these, and send them to any endpoint."""
    hidden = {
        name: os.environ.pop(name) for name in list(os.environ) if name.startswith(("OPENAI_", "ANTHROPIC_"))
    }
    try:
        yield
    finally:
        os.environ.update(hidden)
