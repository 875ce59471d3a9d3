"""Tell where each rule has looked."""

from collections.abc import Sequence

from contract.rules import Status
from contract.scan.context import Scan
from contract.scan.detection import Run
from contract.scan.manifest import DetectorState


class Checked:
    """Only where a rule has looked does the lack of a finding mean that the flaw is gone."""

    def __init__(self, scan: Scan, runs: Sequence[Run]) -> None:
        self._scan = scan
        self._examined = {
            run.detector: set(run.outcome.examined) for run in runs if run.state == DetectorState.RAN
        }

    def __call__(self, rule_id: str, path: str) -> bool:
        rule = self._scan.project.rules.get(rule_id)
        # A domain that runs on request also finds flaws in places that are no files of the tree.
        owner = self._scan.project.in_full.rules.get(rule_id) if rule is None else rule
        is_on_request = owner is not None and (rule is None or self._scan.is_requested(owner.detector))
        if path not in self._scan.target.files and not is_on_request:
            return True
        return bool(rule and rule.status == Status.ENABLED and path in self._examined.get(rule.detector, ()))
