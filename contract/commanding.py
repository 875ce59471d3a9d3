"""Make a command of a function, with the groups of options that it shares with other commands."""

import functools
from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Any

import typer

from contract.console import explaining_failures


class Group:
    """In `Annotated[Built, Group(build)]`: the command takes the options of `build`, and gets its result.

    Given `names`, it takes only those, and the others keep their defaults.
    """

    def __init__(self, build: Callable[..., object], *names: str) -> None:
        self._build = build
        offered = signature(build).parameters
        self.parameters = [offered[name] for name in names or offered]

    def build_from(self, values: dict[str, Any]) -> object:
        """Takes its own out of the `values`."""
        return self._build(**{parameter.name: values.pop(parameter.name) for parameter in self.parameters})


def command(
    app: typer.Typer, name: str | None = None, **settings: Any
) -> Callable[[Callable[..., int | None]], Callable[..., None]]:
    """The function's failures are explained, and what it returns is the exit code."""

    def register(function: Callable[..., int | None]) -> Callable[..., None]:
        declared = signature(function).parameters
        groups = {key: group for key, parameter in declared.items() if (group := _group_of(parameter))}

        @functools.wraps(function)
        def run(**values: Any) -> None:
            with explaining_failures():
                built = {key: group.build_from(values) for key, group in groups.items()}
                exit_code = function(**values, **built)
            raise typer.Exit(exit_code or 0)

        spread = [
            parameter.replace(kind=Parameter.KEYWORD_ONLY)
            for key, own in declared.items()
            for parameter in (groups[key].parameters if key in groups else [own])
        ]
        # Typer reads both.
        run.__dict__["__signature__"] = Signature(spread)
        run.__annotations__ = {}
        return app.command(name, **settings)(run)

    return register


def _group_of(parameter: Parameter) -> Group | None:
    marks = getattr(parameter.annotation, "__metadata__", ())
    return next((mark for mark in marks if isinstance(mark, Group)), None)
