"""Find the sub-commands that domains and detectors supply, and import only the one that is called."""

import importlib
from functools import cached_property
from pathlib import Path
from typing import Any

from typer.core import TyperCommand, TyperGroup
from typer.main import get_command

from contract.installation import INSTALLATION


class WithSuppliedCommands(TyperGroup):
    """A program's own commands, and the `app` of each `commands/<name>.py`.

    Contexts and commands are `Any` here, because Typer does not publish their types.
    """

    patterns: tuple[str, ...] = ("domains/*/commands/[!_]*.py", "domains/*/detectors/*/commands/[!_]*.py")

    def name_of(self, source: Path) -> str:
        return source.stem

    @cached_property
    def _supplied(self) -> dict[str, Path]:
        sources: dict[str, Path] = {}
        for source in sorted(path for pattern in self.patterns for path in INSTALLATION.glob(pattern)):
            name = self.name_of(source).replace("_", "-")
            if name in self.commands or sources.setdefault(name, source) != source:
                raise RuntimeError(f'{source}: another command is called "{name}"; rename this file')
        return sources

    def list_commands(self, ctx: Any) -> list[str]:
        return [*super().list_commands(ctx), *sorted(self._supplied)]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """For a supplied command that is only being listed, a stand-in that holds its summary."""
        if cmd_name not in self.commands and cmd_name in self._supplied:
            return TyperCommand(cmd_name, help=_docstring(self._supplied[cmd_name]))
        return super().get_command(ctx, cmd_name)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        name, *rest = args
        if name not in self.commands and name in self._supplied:
            return name, _load(name, self._supplied[name]), rest
        return super().resolve_command(ctx, args)


class WithBenchers(WithSuppliedCommands):
    """A program's own commands, and the `app` of each `benchers/<name>/command.py`."""

    patterns = ("domains/*/benchers/*/command.py",)

    def name_of(self, source: Path) -> str:
        return source.parent.name


def _docstring(source: Path) -> str | None:
    import ast

    return ast.get_docstring(ast.parse(source.read_bytes()))


def _load(name: str, source: Path) -> Any:
    module = importlib.import_module(".".join(source.relative_to(INSTALLATION).with_suffix("").parts))
    command = get_command(module.app)
    command.name = name
    command.help = command.help or module.__doc__
    return command
