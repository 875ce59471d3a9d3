"""What a model's name stands for: an API with its address and key, or a command line."""

import os
import shlex
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal
from urllib.parse import urlsplit

from contract.errors import ConfigurationError, suggest
from contract.ladder.failures import Failure, ModelError

KEY_VARIABLE = "AUDIT_LLM_KEY"


@dataclass(frozen=True, slots=True)
class Provider:
    protocol: Literal["anthropic", "openai"]
    endpoint: str = ""
    key_variable: str = ""
    obeys_schema: bool = False
    """Whether it can be made to answer in a given JSON Schema."""


PROVIDERS = {
    "anthropic": Provider("anthropic", "https://api.anthropic.com", "ANTHROPIC_API_KEY"),
    "openai": Provider("openai", "https://api.openai.com/v1", "OPENAI_API_KEY", obeys_schema=True),
    "deepseek": Provider("openai", "https://api.deepseek.com", "DEEPSEEK_API_KEY"),
    "openrouter": Provider("openai", "https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "ollama": Provider("openai", "http://127.0.0.1:11434/v1", obeys_schema=True),
    "llama.cpp": Provider("openai", "http://127.0.0.1:8080/v1", obeys_schema=True),
    "compatible": Provider("openai"),
}

_CODEX_FEATURES = "shell_tool unified_exec view_image apps plugins multi_agent browser_use computer_use hooks"
# The arguments that make each coding agent answer once, from its standard input, with no tools or hooks.
_AGENT_ARGUMENTS = {
    "claude": (
        *("--print", "--tools", "", "--disallowedTools", "mcp__*", "--strict-mcp-config"),
        *("--setting-sources", "user", "--settings", '{"disableAllHooks":true}'),
        *("--disable-slash-commands", "--no-session-persistence"),
    ),
    "codex": (
        *("exec", "--ignore-user-config", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"),
        '--config=web_search="disabled"',
        *(f"--config=features.{feature}=false" for feature in _CODEX_FEATURES.split()),
    ),
}


@dataclass(frozen=True, slots=True)
class ApiModel:
    label: str
    name: str
    provider: Provider
    endpoint: str

    @property
    def identity(self) -> str:
        return f"{self.label} at {self.endpoint}"

    def key(self) -> str | None:
        """A vendor's own key goes to that vendor's own address and nowhere else."""
        own = self.provider.key_variable if self.endpoint == self.provider.endpoint else ""
        key = (os.environ.get(own) or os.environ.get(KEY_VARIABLE) or "").strip()
        if own and not key:
            raise ModelError(Failure.UNAVAILABLE, f"there is no key for {self.label}", f"Set {own}.")
        return key or None


@dataclass(frozen=True, slots=True)
class CommandModel:
    label: str
    words: tuple[str, ...]

    @property
    def identity(self) -> str:
        return self.label


Model = ApiModel | CommandModel


def model_named(label: str, endpoint: str | None) -> Model:
    """`provider/name`, `agent/COMMAND LINE` or `command/COMMAND LINE`."""
    kind, _, name = label.partition("/")
    if kind not in (kinds := [*PROVIDERS, "agent", "command"]):
        raise ConfigurationError(f'model "{label}": it must start with a provider; {suggest(kind, kinds)}')
    if not name.strip():
        raise ConfigurationError(f'model "{label}": the name is missing; write it as {kind}/NAME')
    if kind not in PROVIDERS:
        return CommandModel(label, _command_line(label, name, is_agent=kind == "agent"))
    address = (endpoint or PROVIDERS[kind].endpoint).rstrip("/")
    if not _is_web_address(address):
        raise ConfigurationError(
            f'model "{label}": the endpoint must be an http or https address; set AUDIT_LLM_ENDPOINT to one'
        )
    return ApiModel(label, name, PROVIDERS[kind], address)


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _command_line(label: str, line: str, *, is_agent: bool) -> tuple[str, ...]:
    try:
        program, *arguments = shlex.split(line)
    except ValueError as error:
        raise ConfigurationError(f'model "{label}": {error}; check the quotes') from None
    agent = PurePath(program).stem
    if is_agent and agent not in _AGENT_ARGUMENTS:
        raise ConfigurationError(
            f'model "{label}": how to turn off the tools of "{agent}" is not known; name claude or codex, '
            "or turn them off yourself and write command/ in place of agent/"
        )
    return (program, *_AGENT_ARGUMENTS.get(agent, ()), *arguments)
