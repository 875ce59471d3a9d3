"""Use a coding agent's command line as a model."""

import asyncio
import os
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory
from typing import Any

from harnessx import ProviderResponse

from contract.ladder.failures import Failure, ModelError
from contract.ladder.providers import CommandModel

# An agent reads the file that "@path" names, even with its tools off. It is shown a lookalike instead.
_WIDE_AT = "\N{FULLWIDTH COMMERCIAL AT}"
_NAMES_THE_PROJECT = ("GIT_", "PWD", "OLDPWD", "CLAUDE_PROJECT_DIR")


class Command:
    def __init__(self, model: CommandModel, untrusted: Path | None) -> None:
        program, *self._arguments = model.words
        found = shutil.which(program)
        if found is None:
            raise ModelError(Failure.UNAVAILABLE, f'there is no program "{program}"', "Install it.")
        self._program = Path(found).absolute()
        places = (self._program.resolve(), self._program.parent.resolve())
        if untrusted and any(place.is_relative_to(untrusted) for place in places):
            reason = f'"{program}" lies in the scanned project, so it is not run'
            raise ModelError(Failure.UNAVAILABLE, reason, "Name a copy outside it, by its whole path.")

    async def reply(self, system: str, messages: list[dict[str, Any]]) -> ProviderResponse:
        turns = (f"[{message['role']}]\n{_text_of(message['content'])}" for message in messages)
        prompt = "\n\n".join((system, *turns)).replace("@", _WIDE_AT)
        with TemporaryDirectory(prefix="audit-model-") as empty:
            output = await self._run(prompt.encode(errors="replace"), empty)
        return ProviderResponse(text=output.decode(errors="replace").replace(_WIDE_AT, "@"))

    async def _run(self, prompt: bytes, folder: str) -> bytes:
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith(_NAMES_THE_PROJECT)
        }
        process = await asyncio.create_subprocess_exec(
            self._program,
            *self._arguments,
            cwd=folder,
            env=environment,
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            start_new_session=True,
        )
        try:
            output, complaints = await process.communicate(prompt)
        except asyncio.CancelledError:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL) if hasattr(os, "killpg") else process.kill()
            await process.wait()
            raise
        if process.returncode:
            last_line = (complaints.strip() or output.strip()).decode(errors="replace").rpartition("\n")[2]
            reason = f"{self._program.name} exited with {process.returncode}: {last_line:.200}"
            raise ModelError(Failure.UNAVAILABLE, reason, "Check that it is logged in and up to date.")
        return output


def _text_of(content: str | list[dict[str, Any]]) -> str:
    return content if isinstance(content, str) else "\n".join(block.get("text", "") for block in content)
