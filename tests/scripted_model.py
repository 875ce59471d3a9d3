"""A server on loopback that speaks OpenAI's and Anthropic's protocols, and answers as a test tells it to."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

OUTPUT_TOKENS = 10


@dataclass
class Seen:
    """One request."""

    path: str
    headers: dict
    body: dict
    at: float = field(default_factory=time.monotonic)

    @property
    def is_anthropic(self):
        return self.path.endswith("/messages")

    @property
    def texts(self):
        """The system prompt, and then each message's text or tool results."""
        system = [self.body["system"]] if self.is_anthropic else []
        return [_text_of(content) for content in (*system, *(m["content"] for m in self.body["messages"]))]

    @property
    def text(self):
        return "\n".join(self.texts)

    @property
    def tools(self):
        return [tool.get("function", tool)["name"] for tool in self.body.get("tools", ())]

    @property
    def turn(self):
        return 1 + sum(message["role"] == "assistant" for message in self.body["messages"])


@dataclass
class Say:
    """A reply of the model. A script may also give plain text, or data to be said as JSON."""

    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments."""
    stop: str = "end"
    input_tokens: int | None = None


@dataclass
class Http:
    """A response as it is."""

    status: int
    body: str = '{"error": {"type": "error", "message": "no"}}'
    headers: dict = field(default_factory=dict)


class ScriptedModel(ThreadingHTTPServer):
    def __init__(self, monkeypatch):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.seen = []
        self.script = lambda seen: {"findings": []}
        self._monkeypatch = monkeypatch
        self.speak("openai")
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def speak(self, provider):
        address = f"http://127.0.0.1:{self.server_port}"
        self._monkeypatch.setenv("AUDIT_LLM_MODEL", f"{provider}/scripted")
        self._monkeypatch.setenv(
            "AUDIT_LLM_ENDPOINT", address if provider == "anthropic" else f"{address}/v1"
        )

    def says(self, *replies):
        """These in turn, and the last of them from then on."""
        waiting = list(replies)
        self.script = lambda seen: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        seen = Seen(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.seen.append(seen)
        reply = self.server.script(seen)
        if not isinstance(reply, Say | Http):
            reply = Say(reply if isinstance(reply, str) else json.dumps(reply))
        if isinstance(reply, Say):
            tokens = len(seen.text) // 3 if reply.input_tokens is None else reply.input_tokens
            reply = Http(200, (_message if seen.is_anthropic else _completion)(reply, seen.turn, tokens))
        with suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"content-type": "application/json", **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body.encode())

    def log_message(self, *arguments):
        pass


def _completion(say, turn, tokens):
    """Built by the provider's own SDK, as is the other, so that it has the real shape."""
    from openai.types.chat import ChatCompletion

    calls = [
        {
            "id": f"call{turn}{n}",
            "type": "function",
            "function": {"name": name, "arguments": json.dumps(given)},
        }
        for n, (name, given) in enumerate(say.calls)
    ]
    message = {"role": "assistant", "tool_calls": calls or None}
    message["refusal" if say.stop == "refusal" else "content"] = say.text
    finish = "length" if say.stop == "length" else "tool_calls" if calls else "stop"
    return ChatCompletion(
        id="1",
        object="chat.completion",
        created=0,
        model="scripted",
        choices=[{"index": 0, "finish_reason": finish, "message": message}],
        usage={
            "prompt_tokens": tokens,
            "completion_tokens": OUTPUT_TOKENS,
            "total_tokens": tokens + OUTPUT_TOKENS,
        },
    ).to_json()


def _message(say, turn, tokens):
    from anthropic.types import Message

    calls = [
        {"type": "tool_use", "id": f"call{turn}{n}", "name": name, "input": given}
        for n, (name, given) in enumerate(say.calls)
    ]
    stops = {"length": "max_tokens", "refusal": "refusal", "end": "tool_use" if calls else "end_turn"}
    return Message(
        id="1",
        type="message",
        role="assistant",
        model="scripted",
        content=[*([{"type": "text", "text": say.text}] if say.text else []), *calls],
        stop_reason=stops[say.stop],
        usage={"input_tokens": tokens, "output_tokens": OUTPUT_TOKENS},
    ).to_json()


def _text_of(content):
    if isinstance(content, list):
        return "\n".join(_text_of(block.get("text") or block.get("content")) for block in content)
    return content or ""
