"""A fix plan: its format, and the faults for which it is refused."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from contract.datafiles import MAX_PROBLEMS_SHOWN, DataModel, KeyPath, load_toml, locate
from contract.errors import ConfigurationError, suggest
from contract.remedy.pointers import Pointer
from contract.remedy.scopes import ProjectPath, within
from contract.remedy.settings import Checks, Command, FixSettings
from contract.scan.cache import values_digest

DEFAULT_PLAN = ".audit/plans/fix.toml"
MAX_TASKS = 5000

_Problem = tuple[KeyPath, str]


def _name(text: str) -> str:
    if not (text.isascii() and text.replace("-", "").replace("_", "").isalnum() and len(text) <= 100):
        raise ValueError(f'"{text:.100}" is no id; use up to 100 letters, digits, - and _')
    return text


Name = Annotated[str, AfterValidator(_name)]


class Flaw(DataModel):
    """A finding that a task must remove."""

    id: str = Field(pattern=r"^[0-9a-f]{16}$")
    rule: str
    path: ProjectPath


def gone_command(flaws: Iterable[Flaw]) -> str:
    return " ".join(["audit-gate fix gone", *(flaw.id for flaw in flaws)])


class Task(DataModel):
    """One worker's job."""

    id: Name
    outcome: str = Field(min_length=1, description="What is to be true. Its first line heads the commit.")
    status: Literal["waiting", "passed", "handed-back"] = "waiting"
    ticket: str = Field(default="", description="Its name in your tracker.")
    needs: tuple[Name, ...] = Field(default=(), description="The tasks that must pass first.")
    writes: tuple[ProjectPath, ...] = Field(min_length=1, description="All that it may change.")
    reads: tuple[ProjectPath, ...] = Field(default=(), description="What must hold still while it runs.")
    resources: tuple[str, ...] = Field(default=(), description="What only one task may use at a time.")
    findings: tuple[Flaw, ...] = ()
    may_delete: bool = Field(default=False, description="Whether deleting a finding's code mends it.")
    red_green: Command | None = Field(default=None, description="Fails before the work, and passes after.")
    criteria: tuple[str, ...] = Field(default=(), description="References to what it must satisfy.")
    acceptance: tuple[Command, ...] = ()
    gates: tuple[str, ...] = Field(default=(), description="Names from your [fix.gates].")
    checkpoints: tuple[Name, ...] = Field(default=(), description="Those that must pass over its work.")
    behaviours: tuple[str, ...] = Field(default=(), description="Those of the feature map that it affects.")
    consumed: bool = Field(default=False, description="Whether its dependents use those behaviours.")
    context: tuple[Pointer, ...] = ()

    @model_validator(mode="after")
    def _can_be_proved(self) -> Self:
        if not (self.findings or self.red_green):
            raise ValueError("nothing would show that it is done; add findings, or a red_green command")
        return self

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        """The paths on which its evidence rests."""
        return (*self.writes, *self.reads, *(pointer.path for pointer in self.context))

    @property
    def own_red_green(self) -> str | None:
        """The gate looks for the findings itself, more strictly than the command that stands for that."""
        return None if self.findings and self.red_green == gone_command(self.findings) else self.red_green


class Checkpoint(DataModel):
    """A barrier between the tasks that name it and their dependents."""

    id: Name
    run: str = Field(description="A name from your [fix.checkpoints].")


class Migration(DataModel):
    """Something temporary, which must be gone before the plan is accepted."""

    what: str
    closed_by: Name | None = Field(default=None, description="The task that removes it.")


class Feature(DataModel):
    """A behaviour, and how to see that it works."""

    behaviour: str
    run: str = Field(description="A name from your [fix.verifications].")
    paths: tuple[ProjectPath, ...] = Field(default=(), description="What it rests on. Default: everything.")


class Plan(DataModel):
    """Tasks for workers, and what must hold before their work is accepted."""

    version: Literal[1]
    title: str = Field(default="Fix audit findings", min_length=1)
    base: str | None = Field(default=None, description="The branch that a pull request is to merge into.")
    checks: Checks = Field(default_factory=Checks)
    checkpoints: tuple[Checkpoint, ...] = ()
    migrations: tuple[Migration, ...] = ()
    features: tuple[Feature, ...] = ()
    tasks: tuple[Task, ...] = Field(min_length=1, max_length=MAX_TASKS)

    @cached_property
    def by_id(self) -> dict[str, Task]:
        return {task.id: task for task in self.tasks}

    @cached_property
    def feature_map(self) -> dict[str, Feature]:
        return {feature.behaviour: feature for feature in self.features}

    @cached_property
    def prerequisites(self) -> dict[str, set[str]]:
        """Of tasks and checkpoints. A task does not wait for a checkpoint that is to pass over itself."""
        graph: dict[str, set[str]] = {checkpoint.id: set() for checkpoint in self.checkpoints}
        for task in self.tasks:
            barriers = {name for need in task.needs for name in self.by_id[need].checkpoints}
            graph[task.id] = {*task.needs, *barriers.difference(task.checkpoints)}
            for name in task.checkpoints:
                graph[name].add(task.id)
        return graph

    @cached_property
    def dependents(self) -> dict[str, list[str]]:
        graph: dict[str, list[str]] = {name: [] for name in self.prerequisites}
        for name, needs in self.prerequisites.items():
            for need in needs:
                graph[need].append(name)
        return graph

    @cached_property
    def digest(self) -> str:
        """Of all that the plan asks for, which leaves out what reconciling writes into it."""
        unowned = [entry for entry in self.migrations if not entry.closed_by]
        terms = self.model_dump_json(exclude={"migrations": True, "tasks": {"__all__": {"status"}}})
        return values_digest(terms, unowned)

    def verified_in_gate(self, task: Task) -> tuple[str, ...]:
        is_built_upon = any(name in self.by_id for name in self.dependents[task.id])
        return task.behaviours if task.consumed and is_built_upon else ()

    def commands(self) -> dict[str, list[str]]:
        """Each command that the file itself spells out, with those who use it."""
        users = defaultdict(list)
        for name, check in self.checks.model_dump(exclude_none=True).items():
            users[check].append(name)
        for task in self.tasks:
            for command in filter(None, (task.own_red_green, *task.acceptance)):
                users[command].append(task.id)
        return users


def load_plan(path: Path) -> Plan:
    if not path.exists():
        raise ConfigurationError(f"{path}: there is no plan; make one with audit-gate fix plan")
    plan = load_toml(path, Plan)
    _refuse(path, _wrong_ids(plan))
    try:
        TopologicalSorter(plan.prerequisites).prepare()
    except CycleError as error:
        cycle = " needs ".join(reversed(error.args[1]))
        raise ConfigurationError(f"{path}: a cycle: {cycle}; drop one of these needs") from None
    return plan


def check_references(
    plan: Plan, path: Path, root: Path, settings: FixSettings, done: Collection[str]
) -> None:
    """A file that a task which is `done` has written may since have lost the lines that are pointed at."""
    rewritten = {path for name in done for path in plan.by_id[name].writes}
    dead = (
        (("tasks", index, "context", position), f'a dead pointer of "{task.id}": {fault}; correct or drop it')
        for index, task in enumerate(plan.tasks)
        for position, pointer in enumerate(task.context)
        if not within([pointer.path], rewritten) and task.id not in done and (fault := pointer.fault(root))
    )
    _refuse(path, [*_unknown_commands(plan, settings), *dead])


def _wrong_ids(plan: Plan) -> Iterator[_Problem]:
    checkpoints = [checkpoint.id for checkpoint in plan.checkpoints]
    seen = set()
    for table, names in (("checkpoints", checkpoints), ("tasks", [task.id for task in plan.tasks])):
        for index, name in enumerate(names):
            if name.lower() in seen:
                yield (table, index, "id"), f'"{name}" is used twice; rename one'
            seen.add(name.lower())
    behaviours = [feature.behaviour for feature in plan.features]
    for index, name in enumerate(behaviours):
        if name in behaviours[:index]:
            yield ("features", index, "behaviour"), f'"{name}" is mapped twice; keep one'
    for index, task in enumerate(plan.tasks):
        yield from _unknown(("tasks", index, "needs"), "task", task.needs, plan.by_id)
        yield from _unknown(("tasks", index, "checkpoints"), "checkpoint", task.checkpoints, checkpoints)
    for index, entry in enumerate(plan.migrations):
        yield from _unknown(("migrations", index, "closed_by"), "task", [entry.closed_by], plan.by_id)


def _unknown_commands(plan: Plan, settings: FixSettings) -> Iterator[_Problem]:
    def yours(table: str, keys: KeyPath, names: Iterable[str]) -> Iterator[_Problem]:
        for name in names:
            if name not in getattr(settings, table):
                yield keys, f'your own configuration has no "{name}" under [fix.{table}]; add it there'

    for index, checkpoint in enumerate(plan.checkpoints):
        yield from yours("checkpoints", ("checkpoints", index, "run"), [checkpoint.run])
    for index, feature in enumerate(plan.features):
        yield from yours("verifications", ("features", index, "run"), [feature.run])
    for index, task in enumerate(plan.tasks):
        yield from yours("gates", ("tasks", index, "gates"), task.gates)


def _unknown(
    keys: KeyPath, kind: str, names: Iterable[str | None], known: Collection[str]
) -> Iterator[_Problem]:
    for name in names:
        if name is not None and name not in known:
            yield keys, f'there is no {kind} "{name}"; {suggest(name, known)}'


def _refuse(path: Path, problems: Iterable[_Problem]) -> None:
    if lines := [f"{locate(path, keys)}: {text}" for keys, text in islice(problems, MAX_PROBLEMS_SHOWN)]:
        raise ConfigurationError("\n".join(lines))
