"""Run each workflow on each of its triggers, then each action that others may call."""

import posixpath
from collections.abc import Iterator, Sequence

from contract.errors import UnreadableFileError
from contract.finding import Reachability
from contract.outcome import Match, Outcome, Skip, SkipKind
from contract.target import Target
from domains.security.detectors.workflows.document import MalformedError, Node, parse
from domains.security.detectors.workflows.events import UNKNOWN_TRIGGER, has_outsiders
from domains.security.detectors.workflows.run import Run
from domains.security.detectors.workflows.values import Kind, Value, arising

WORKFLOWS = ".github/workflows/"
REMEDY = "Correct the file, or add it to exclude."


def analyse(target: Target, paths: Sequence[str]) -> Outcome:
    documents = _Documents(target, paths)
    matches: list[Match] = []
    for path in paths:
        if target.files[path].role != "source" or not (document := documents.load(path)):
            continue
        root, is_workflow, _ = path.partition(WORKFLOWS)
        triggers = document["on"].names if is_workflow else [UNKNOWN_TRIGGER]
        for trigger in filter(has_outsiders, dict.fromkeys(triggers)):
            run = Run(trigger, root if is_workflow else "", documents.load)
            try:
                if is_workflow:
                    run.workflow(document, {})
                else:
                    run.action(document, dict(_public_inputs(document)))
            except MalformedError as error:
                documents.skip(error.path, error)
            matches += run.matches
    examined = [path for path, document in documents.loaded.items() if document is not None]
    return Outcome(matches, examined, sorted(documents.skips))


def _public_inputs(action: Node) -> Iterator[tuple[str, Value]]:
    """An action at the root is published, so its callers may pass anything. Others have theirs here."""
    if not posixpath.dirname(action.source.path):
        for name, node in action["inputs"].entries.items():
            yield name, arising(Kind.TEXT, f"inputs.{name}", node.place, Reachability.INFERRED)


class _Documents:
    def __init__(self, target: Target, paths: Sequence[str]) -> None:
        self._target = target
        self._paths = set(paths)
        self.loaded: dict[str, Node | None] = {}
        self.skips: set[Skip] = set()

    def load(self, path: str) -> Node | None:
        if path in self._paths and path not in self.loaded:
            self.loaded[path] = None
            try:
                text = self._target.text(path)
                # Other tools have files called action.yml too, and not all of those are plain YAML.
                if WORKFLOWS in path or "steps" in text:
                    self.loaded[path] = parse(path, text)
            except UnreadableFileError as error:
                self.skip(path, error)
        return self.loaded.get(path)

    def skip(self, path: str, error: UnreadableFileError) -> None:
        self.skips.add(Skip(path, SkipKind.UNREADABLE, str(error), REMEDY))
