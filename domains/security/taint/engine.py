"""The engine: one program, its models, and the memo of all that has been worked out about them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable

from contract.code import ir
from contract.code.language import Language
from contract.code.program import Program
from domains.security.taint import strain
from domains.security.taint.bodies import summarise
from domains.security.taint.catalog import Catalog
from domains.security.taint.classes import Classes
from domains.security.taint.contexts import Context, context_of
from domains.security.taint.memo import Memo
from domains.security.taint.models import Models
from domains.security.taint.names import Names
from domains.security.taint.project import Project
from domains.security.taint.referents import ClassRef, FunctionRef, Instance, Registrar
from domains.security.taint.statements import Interpreter
from domains.security.taint.summaries import Summary
from domains.security.taint.values import UNKNOWN, Value, join_all


class _Call:
    """A function in one context. It stands for them in keys, since a context is slow to hash."""

    # For each summary that others can share, the strain that it was made under and those that it holds under.
    shared: tuple[tuple[int, int], ...] = ()


class Engine:
    def __init__(self, program: Program, models: Models, escapes_pages: bool = True) -> None:
        self.escapes_pages = escapes_pages
        self.program = program
        self.kinds = models.kinds
        self.catalog = models.catalog
        self.memo = Memo(program.target.recorder)
        self.project = Project(program)
        self.names = Names(self)
        self.classes = Classes(self)
        # If set, it is told of each handler that is registered, and the handler is not followed.
        self.observer: Callable[[Registrar, Value], None] | None = None
        self._calls: dict[Hashable, _Call] = defaultdict(_Call)
        self._units: dict[str, tuple[ir.Module, Language, Catalog]] = {}

    def unit(self, path: str) -> tuple[ir.Module, Language, Catalog]:
        module = self.program.module_in_parts(path)
        unit = self._units.get(path)
        if unit is None:
            language = self.program.language(path)
            unit = self._units[path] = module, language, self.catalog(language)
        return unit

    def frame(
        self,
        path: str,
        function: ir.Function | None = None,
        in_class: ClassRef | None = None,
        is_lookup: bool = False,
    ) -> Interpreter:
        return Interpreter(self, path, function, in_class, is_lookup)

    def summary(
        self, function: FunctionRef, context: Context, under: int, ambient: tuple[str, ...] = ()
    ) -> Summary | None:
        """None where the call is recursive, or too deep. `under` is the strain on the call."""
        call = self._calls[self._call_key(function, context, ambient)]
        for made_under, holds_under in call.shared:
            if holds_under >> under & 1:
                return self.memo.get(
                    (call, made_under), summarise, self, function, context, made_under, ambient
                )
        summary = self.memo.get((call, under), summarise, self, function, context, under, ambient)
        if summary and summary.holds_under >> under & 1 and self.memo.is_free_of_cycles((call, under)):
            call.shared += ((under, summary.holds_under),)
        return summary

    def _call_key(self, function: FunctionRef, context: Context, ambient: tuple[str, ...]) -> Hashable:
        return function.function, context, ambient

    def general_summary(self, function: FunctionRef) -> Summary | None:
        """What a function stores when it has a caller about which nothing is known."""
        definition = function.function
        values = [UNKNOWN] * (len(definition.parameters) + len(definition.captured))
        if definition.receiver and definition.parameters:
            values[0] = self.general_receiver(function)
        return self.summary(function, context_of(values, self.kinds)[0], strain.GLANCE)

    def general_receiver(self, function: FunctionRef) -> Value:
        own = self.classes.owner_of(function)
        if own is None or function.function.nested:
            return UNKNOWN
        return Value(referents=(own if function.function.receiver is ir.Receiver.CLASS else Instance(own),))

    def set_by_functions(self, path: str, name: str) -> Value:
        """What a module's functions may have assigned to one of its variables."""
        module = self.program.module_in_parts(path)
        summaries = [
            self.general_summary(FunctionRef(path, module.functions[index])) for index in module.rebound[name]
        ]
        return join_all(
            [UNKNOWN, *[summary.set_globals.get(name, UNKNOWN) for summary in summaries if summary]]
        )
