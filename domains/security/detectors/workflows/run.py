"""Play one run of a workflow through, and note where what an outsider controls is run."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from graphlib import CycleError, TopologicalSorter

from contract.finding import Place, Reachability, Step
from contract.outcome import Match
from domains.security.detectors.workflows import events
from domains.security.detectors.workflows.conditions import Access, access, runs_regardless
from domains.security.detectors.workflows.document import MalformedError, Node
from domains.security.detectors.workflows.expressions import EMBEDDED, parse_expression, printed
from domains.security.detectors.workflows.scripts import PULL_REF, Effects, Script
from domains.security.detectors.workflows.values import Contexts, Kind, Value, through, union
from domains.security.detectors.workflows.workspace import Checkout, Workspace

MAX_CALL_DEPTH = 10
MAX_WORK = 5_000_000
"""Characters of YAML that one run goes through, counting a file again for each call of it."""

SHELL_RULE = "workflow-script-injection"
JAVASCRIPT_RULE = "workflow-code-injection"
CHECKOUT_RULE = "workflow-untrusted-checkout"

_SHELL_INPUTS = {
    "appleboy/ssh-action": "script",
    "azure/cli": "inlineScript",
    "azure/powershell": "inlineScript",
    "nick-fields/retry": "command",
}
_CHANGE_OF_FOLDER = re.compile(r"(?:cd|pushd) +(\S+)")

Values = Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class Frame:
    """Where a step stands."""

    contexts: Contexts
    workspace: Workspace
    access: Access = Access.ANYONE
    symbol: str = ""
    folder: str = ""
    callers: tuple[str, ...] = ()


@dataclass(slots=True)
class Run:
    trigger: str
    root: str
    """The folder of the repository, from which `uses: ./` starts."""
    load: Callable[[str], Node | None]
    matches: list[Match] = field(default_factory=list)
    _work: int = 0

    def workflow(self, workflow: Node, inputs: Values, caller: Frame | None = None) -> Values:
        """Returns the outputs of a reusable workflow."""
        outer = self._enter(workflow, Contexts(), inputs, caller)
        outer.contexts.define(("env",), self._values(workflow["env"], outer, "stored in the variable"))
        outer = replace(outer, folder=workflow["defaults"]["run"]["working-directory"].text)
        reached: dict[str, Access] = {}
        for name, job in _in_order(workflow["jobs"]):
            needed = [] if runs_regardless(job["if"]) else job["needs"].names
            limits = [reached.get(other, Access.ANYONE) for other in needed]
            reached[name] = min(outer.access, access(job["if"], self.trigger), *limits)
            if reached[name] != Access.NEVER:
                frame = replace(outer, contexts=Contexts(outer.contexts), access=reached[name], symbol=name)
                outputs = self._job(job, replace(frame, workspace=Workspace(self.trigger)))
                for context in ("needs", "jobs"):
                    outer.contexts.define((context, name, "outputs"), outputs)
        return self._declared(workflow["on"]["workflow_call"]["outputs"], "value", outer)

    def action(self, action: Node, inputs: Values, caller: Frame | None = None) -> Effects:
        frame = self._enter(action, Contexts(caller.contexts if caller else None), {}, caller)
        defaults = self._declared(action["inputs"], "default", frame)
        frame.contexts.define(("inputs",), {**defaults, **inputs})
        environment = self._steps(action["runs"]["steps"], frame)
        return Effects(outputs=self._declared(action["outputs"], "value", frame), environment=environment)

    def _enter(self, document: Node, contexts: Contexts, inputs: Values, caller: Frame | None) -> Frame:
        self._work += document.size
        caller = caller or Frame(contexts, Workspace(self.trigger))
        if self._work > MAX_WORK or len(caller.callers) > MAX_CALL_DEPTH:
            raise MalformedError(document.place, "called too often or too deep in one run")
        contexts.define(("inputs",), inputs)
        callers = (*caller.callers, document.source.path)
        return replace(caller, contexts=contexts, symbol="", folder="", callers=callers)

    def _job(self, job: Node, frame: Frame) -> Values:
        matrix = job["strategy"]["matrix"]
        if matrix.text:
            frame.contexts.define((), {"matrix": self._value(matrix, frame)})
        for axes in (matrix, *matrix["include"].items):
            values = self._values(axes, frame, "put in the matrix as")
            frame.contexts.define(("matrix",), {name: value for name, value in values.items() if value})
        if called := self._local(job["uses"], frame, ""):
            return self.workflow(called, self._values(job["with"], frame, "passed as the input"), frame)
        frame.contexts.define(("env",), self._values(job["env"], frame, "stored in the variable"))
        folder = job["defaults"]["run"]["working-directory"].text or frame.folder
        self._steps(job["steps"], replace(frame, folder=folder))
        return self._values(job["outputs"], frame, "handed on as the output")

    def _steps(self, steps: Node, outer: Frame) -> dict[str, Value]:
        """Returns the variables that they set for later steps."""
        environment: dict[str, Value] = {}
        for step in steps.items:
            limit = min(outer.access, access(step["if"], self.trigger))
            if limit == Access.NEVER:
                continue
            frame = replace(outer, contexts=Contexts(outer.contexts), access=limit)
            frame.contexts.define(("env",), self._values(step["env"], outer, "stored in the variable"))
            effects = self._shell(step["run"], step, frame) if step["run"] else self._uses(step, frame)
            outer.contexts.define(("steps", step["id"].text, "outputs"), effects.outputs)
            outer.contexts.define(("env",), effects.environment)
            environment |= effects.environment
        return environment

    def _shell(self, script: Node, step: Node, frame: Frame) -> Effects:
        effects = self._script(script, SHELL_RULE, frame).as_shell()
        folder = step["working-directory"].text or frame.folder
        for line in effects.lines:
            if moved := _CHANGE_OF_FOLDER.match(line.text):
                folder = moved[1]
            self._report_checkouts(frame.workspace.run_line(line, folder, frame.symbol), line.place, frame)
        return effects

    def _uses(self, step: Node, frame: Frame) -> Effects:
        uses, inputs = step["uses"], step["with"]
        name = uses.text.lower().partition("@")[0]
        self._report_checkouts(frame.workspace.use_action(step), uses.place, frame)
        if name == "actions/checkout":
            self._check_out(step, frame)
        elif name == "actions/github-script":
            return self._script(inputs["script"], JAVASCRIPT_RULE, frame).as_javascript()
        elif name in _SHELL_INPUTS:
            return self._shell(inputs[_SHELL_INPUTS[name]], step, frame)
        elif action := self._local(uses, frame, "action.yml") or self._local(uses, frame, "action.yaml"):
            return self.action(action, self._values(inputs, frame, "passed as the input"), frame)
        return Effects(outputs=dict(events.action_outputs(self.trigger, name, uses.place)))

    def _check_out(self, step: Node, frame: Frame) -> None:
        ref, repository = step["with"]["ref"], step["with"]["repository"]
        chosen = ref if Kind.CHANGE in self._value(ref, frame) else repository
        value = self._value(chosen, frame) if frame.access == Access.ANYONE else {}
        frame.workspace.check_out(step, value, chosen.place, frame.symbol)

    def _local(self, uses: Node, frame: Frame, file: str) -> Node | None:
        if not uses.text.startswith("./"):
            return None
        path = posixpath.normpath(posixpath.join(self.root, uses.text, file))
        return None if path in frame.callers else self.load(path)

    def _script(self, script: Node, rule: str, frame: Frame) -> Script:
        """Reports the outsider's text that is pasted into it."""
        pasted = []
        whole_script = script.text.strip()
        for embedded, place, value in self._expansions(script, frame):
            pasted.append((embedded.start(), value))
            text, flow = embedded[0], value.get(Kind.TEXT)
            # An input that is the whole script is there to be run.
            is_purpose = text == whole_script and flow and flow.origin.startswith("inputs.")
            if flow is None or is_purpose:
                continue
            is_open = frame.access == Access.ANYONE
            self.matches.append(
                Match(
                    rule,
                    place,
                    frame.symbol,
                    tokens="".join(text.split()),
                    message=f"{flow.origin} is pasted into the script{self._occasion}",
                    trace=(*flow.trace, Step(place, "pasted into the script before it runs")),
                    reachability=flow.reachability if is_open else Reachability.UNKNOWN,
                )
            )
        return Script(script, self.trigger, frame.contexts, pasted)

    def _report_checkouts(self, checkouts: Iterable[Checkout], use: Place, frame: Frame) -> None:
        for checkout in checkouts:
            if events.is_privileged(self.trigger) and frame.access == Access.ANYONE:
                steps = Step(checkout.place, "checked out here"), Step(use, "code from it runs here")
                self.matches.append(
                    Match(
                        CHECKOUT_RULE,
                        checkout.place,
                        checkout.symbol,
                        tokens=checkout.flow.origin,
                        message=f"A stranger's change is checked out and run{self._occasion}",
                        trace=(*checkout.flow.trace, *steps),
                        reachability=checkout.flow.reachability,
                    )
                )

    @property
    def _occasion(self) -> str:
        return "." if self.trigger == events.UNKNOWN_TRIGGER else f", on {self.trigger}."

    def _declared(self, declarations: Node, key: str, frame: Frame) -> dict[str, Value]:
        return {
            name: through(self._value(node[key], frame), node[key].place, f"the {key} of {name}")
            for name, node in declarations.entries.items()
        }

    def _values(self, mapping: Node, frame: Frame, note: str) -> dict[str, Value]:
        return {
            name.lower(): through(self._value(node, frame), node.place, f"{note} {name}")
            for name, node in mapping.entries.items()
        }

    def _value(self, node: Node, frame: Frame) -> Value:
        values: list[Value] = []
        for scalar in node.scalars():
            values += [value for _, _, value in self._expansions(scalar, frame)]
            if PULL_REF.search(scalar.text):
                values.append(
                    events.outsiders(self.trigger, Kind.CHANGE, "a pull request's ref", scalar.place)
                )
        return union(values)

    def _expansions(self, scalar: Node, frame: Frame) -> Iterator[tuple[re.Match[str], Place, Value]]:
        for embedded, place in scalar.find(EMBEDDED):
            values = (
                events.event_field(self.trigger, path, whole, place)
                if path[0] == "github"
                else frame.contexts.get(path, whole)
                for path, whole in printed(parse_expression(embedded[1], place))
            )
            yield embedded, place, union(values)


def _in_order(jobs: Node) -> list[tuple[str, Node]]:
    sorter = TopologicalSorter({name: job["needs"].names for name, job in jobs.entries.items()})
    try:
        return [(name, jobs[name]) for name in sorter.static_order()]
    except CycleError:
        raise MalformedError(jobs.place, "jobs that need each other") from None
