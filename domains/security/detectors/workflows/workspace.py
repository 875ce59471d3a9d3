"""Keep track of a stranger's change in a job's workspace, and of the steps that run code from it."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from contract.finding import Place, Reachability
from domains.security.detectors.workflows.document import Node
from domains.security.detectors.workflows.events import outsiders
from domains.security.detectors.workflows.scripts import Line
from domains.security.detectors.workflows.values import Flow, Kind, Value

ROOT = "."
# From this major version, actions/checkout refuses a fork's change on these triggers unless told otherwise.
GUARDED_VERSION = 7
# So do late releases of older versions, from this one.
BACKPORTED_VERSION = 4
GUARDED_TRIGGERS = ("pull_request_target", "workflow_run")

# Each of these runs files of the folder that it is started in, or obeys configuration there that can.
_TOOLS = """
    ant bash bazel bun bundle cargo cmake composer deno dotnet eslint flutter go gradle hatch jest just make
    mix mkdocs mvn node nox npm npx pdm perl php pip pip3 pipenv pnpm poetry pre-commit prettier pwsh pytest
    python python3 rake ruby sbt sh source sphinx-build swift terraform tox uv yarn
"""
_RUNS_CODE = re.compile(
    r"(?:^|[;&|(] ?|\b(?:sudo|then|do|time) )(?:\w+=\S{0,200} ){0,5}"
    rf"(?:(?:{'|'.join(_TOOLS.split())})(?= |$)(?! +(?:-[cev]|--version|/|\"?\$RUNNER_TEMP))"
    r"|docker[ -](?:build|compose)|(?:\. )?(?:\./)?[\w.-]{1,80}/[\w./-]+(?= |$)|\./\w)"
)
_BUILDING_ACTIONS = re.compile(
    r"docker/b(uild-push|ake)-action|pre-commit/action|cypress-io/github-action|github/codeql-action/autobuild"
    r"|gradle/gradle-build-action|goreleaser/goreleaser-action|bahmutov/npm-install|ramsey/composer-install"
)
_SWITCHES = re.compile(r"\bgit +(?:checkout|switch|merge|pull|rebase|reset|cherry-pick|clone)(?= )")
_PULL_CHECKOUT = re.compile(r"\b(?:gh|hub) +pr +checkout\b")
_FETCHES = re.compile(r"\bgit +(?:fetch|remote +add)\b")
_FETCHED_NAME = re.compile(r"(?::|remote add +)([\w/-]+)")


@dataclass(frozen=True, slots=True)
class Checkout:
    flow: Flow
    place: Place
    symbol: str


class Workspace:
    def __init__(self, trigger: str) -> None:
        self._trigger = trigger
        self._checkouts: dict[str, Checkout] = {}
        self._fetched: dict[str, Flow] = {}

    def check_out(self, step: Node, value: Value, place: Place, symbol: str) -> None:
        """`actions/checkout` replaces what was in its folder."""
        folder = posixpath.normpath(step["with"]["path"].text)
        self._checkouts.pop(folder, None)
        major, is_moving = self._refusing_version(step)
        if (flow := value.get(Kind.CHANGE)) and major < GUARDED_VERSION:
            if is_moving and major >= BACKPORTED_VERSION:
                flow = replace(flow, reachability=Reachability.UNKNOWN)
            self._checkouts[folder] = Checkout(flow, place, symbol)

    def run_line(self, line: Line, folder: str, symbol: str) -> Iterator[Checkout]:
        """The checkouts whose code this line of a shell script runs."""
        flow = line.value.get(Kind.CHANGE)
        if flow and _FETCHES.search(line.text):
            self._fetched |= dict.fromkeys(["FETCH_HEAD", *_FETCHED_NAME.findall(line.text)], flow)
        if _PULL_CHECKOUT.search(line.text):
            flow = outsiders(self._trigger, Kind.CHANGE, "a pull request's number", line.place)[Kind.CHANGE]
        elif _SWITCHES.search(line.text):
            names = (name for word in line.text.split() for name in (word, word.partition("/")[0]))
            flow = flow or next(filter(None, map(self._fetched.get, names)), None)
        else:
            flow = None
        if flow:
            self._checkouts[posixpath.normpath(folder)] = Checkout(flow, line.place, symbol)
        if _RUNS_CODE.search(line.text):
            yield from self._within(f"{folder} {line.text}")

    def use_action(self, step: Node) -> Iterator[Checkout]:
        """The checkouts whose code this action is, or builds."""
        uses = step["uses"].text
        if uses.startswith("./") or _BUILDING_ACTIONS.match(uses.lower()):
            yield from self._within(" ".join([uses, *(node.text for node in step["with"].scalars())]))

    def _within(self, text: str) -> Iterator[Checkout]:
        """A checkout in a folder of its own matters only to what names that folder. Each is told once."""
        paths = (posixpath.normpath(word).split("/") for word in re.findall(r"[\w./-]+", text))
        folders = {"/".join(parts[:end]) for parts in paths for end in (1, 2, 3)}
        for folder in sorted({ROOT, *folders} & self._checkouts.keys()):
            yield self._checkouts.pop(folder)

    def _refusing_version(self, step: Node) -> tuple[int, bool]:
        """The major version that may refuse the checkout, or 0, and whether its tag moves with releases."""
        version = re.search(r"@v(\d{1,3})(\.|$)", step["uses"].text)
        is_waived = step["with"]["allow-unsafe-pr-checkout"].text.lower() not in ("", "false")
        if version is None or is_waived or self._trigger not in GUARDED_TRIGGERS:
            return 0, False
        return int(version[1]), not version[2]
