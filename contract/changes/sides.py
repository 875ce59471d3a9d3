"""Prepare the two sides of a change, and scan the later in the light of the earlier."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from contract.changes.policies import Policies, Policy, is_configured
from contract.changes.revisions import INDEX, WORKING_TREE, Change, NoBaseError, find_base, forks_before
from contract.configuration import GapKind
from contract.discovery import discover
from contract.errors import ConfigurationError
from contract.git import GitError, Repository
from contract.scan.context import Comparison, Scan, prepare
from contract.scan.manifest import Gap
from contract.scan.options import Options
from contract.scan.pairing import Mark
from contract.scan.run import ScanResult, carry_out
from contract.selection.inventory import Inventory
from contract.selection.scope import Scope, existing, find_scope
from contract.selection.snapshots import Snapshot, of_commit, of_index
from contract.target import Progress, no_progress

SHORT_NAME = 12


def scan_change(
    paths: Sequence[Path], change: Change, options: Options, progress: Progress = no_progress
) -> ScanResult:
    """If git cannot show the change, the result is an incomplete scan that says why."""
    if any(options.requests.values()):
        raise ConfigurationError("what --with names has no earlier side to compare with; scan it whole")
    options = replace(options, memory={} if options.memory is None else options.memory)
    with ExitStack() as cleanup:
        try:
            change = _with_merged_findings(paths, change, options, progress, cleanup)
            return carry_out(prepare_change(paths, change, options, progress, cleanup))
        except NoBaseError as error:
            reason, remedy = str(error), error.remedy
        except GitError as error:
            reason = f"Git could not show the change: {error}."
            remedy = (
                'Mend what "git status" complains of. A partial clone needs git fetch --refetch --no-filter.'
            )
        gap = Gap(kind=GapKind.NO_BASE, subject=change.since or change.until, reason=reason, remedy=remedy)
        return carry_out(_of_nothing(paths, options, gap, cleanup))


def _with_merged_findings(
    paths: Sequence[Path], change: Change, options: Options, progress: Progress, cleanup: ExitStack
) -> Change:
    merged = change.merged
    if change.until == INDEX and (other := _repository(paths).commit_named("MERGE_HEAD")):
        merged = [other]
    elif change.is_anchored and change.since:
        merged = forks_before(_repository(paths), change.since)
    marks = list(change.inherited)
    for commit in merged:
        whole = Change(None, commit, counts_new_suppressions=True)
        side = prepare_change(paths, whole, options, progress, cleanup)
        marks += map(Mark.of, carry_out(side).report.findings)
    return replace(change, inherited=marks)


def prepare_change(
    paths: Sequence[Path], change: Change, options: Options, progress: Progress, cleanup: ExitStack
) -> Scan:
    repository = _repository(paths)
    base = find_base(repository, change)
    earlier = of_commit(repository, base) if base else Snapshot()
    later = _later_side(repository, change)
    # The root decides which policy applies, so the change has no say in it.
    deciding = later if base is None and change.counts_new_suppressions else earlier
    scope = _scope(paths, repository, deciding, options.ceiling)
    folder = _from_top(scope.root, repository)
    earlier, later = earlier.within(folder), later and later.within(folder)

    policies = Policies(scope.root, discover(*options.own_domains), cleanup)
    judge, proposed, gaps = _choose_policies(policies, change, base, earlier, later)
    before = prepare(scope, options, progress, judge.project, records=judge.records, snapshot=earlier)
    after = prepare(
        scope,
        options,
        progress,
        judge.project,
        records=judge.records,
        snapshot=later,
        before=before.inventory,
    )
    changed = _changed(before.inventory, after.inventory)
    untouched = _untouched_detectors(before, after, changed)
    comparison = Comparison(
        base=replace(before, untouched=untouched),
        commit=base,
        until=change.until,
        changed=changed,
        proposed_records=proposed.records,
        counts_new_suppressions=change.counts_new_suppressions,
        edits_policy=not judge.judges_like(proposed),
        inherited=change.inherited,
        gaps=gaps,
    )
    return replace(after, comparison=comparison, untouched=untouched)


def _repository(paths: Sequence[Path]) -> Repository:
    try:
        first, *others = {Repository.holding(existing(path)) for path in paths}
    except GitError as error:
        raise NoBaseError(
            f"There is no change to scan: {error}.", "Scan all of it: audit-gate scan"
        ) from None
    if others:
        raise ConfigurationError(
            f"{first.top} and {others[0].top} are separate projects; scan each on its own"
        )
    return first


def _later_side(repository: Repository, change: Change) -> Snapshot | None:
    if change.until == WORKING_TREE:
        return None
    return of_index(repository) if change.until == INDEX else of_commit(repository, change.until)


def _scope(
    paths: Sequence[Path], repository: Repository, deciding: Snapshot | None, ceiling: Path | None
) -> Scope:
    if deciding is None:
        return find_scope(paths, ceiling=ceiling)
    return find_scope(paths, lambda folder: is_configured(deciding, _from_top(folder, repository)), ceiling)


def _from_top(folder: Path, repository: Repository) -> str:
    return "/".join(folder.relative_to(repository.top).parts)


def _choose_policies(
    policies: Policies, change: Change, base: str | None, earlier: Snapshot, later: Snapshot | None
) -> tuple[Policy, Policy, list[Gap]]:
    """The policy that judges, and the one that the change would leave behind.

    Where the base has none that works, a change that may excuse itself may also bring its own.
    """
    try:
        judge = policies.of(earlier, (base or "")[:SHORT_NAME])
    except ConfigurationError:
        if not change.counts_new_suppressions:
            raise
        judge = None
    if judge is None or (base is None and change.counts_new_suppressions):
        own = policies.of(later, change.until)
        return Policy(own.project, []), own, []
    try:
        return judge, policies.of(later, change.until), []
    except ConfigurationError as error:
        # No exit 2, or breaking the configuration would be a way round an agent's hook.
        reason = f"The change breaks the configuration: {str(error).removeprefix(f'{judge.project.root}/')}"
        return judge, judge, [Gap(kind=GapKind.BROKEN_POLICY, subject="*", reason=reason, remedy="Mend it.")]


def _changed(before: Inventory, after: Inventory) -> frozenset[str]:
    earlier = before.probes
    edited = [
        path
        for path, probe in after.probes.items()
        if path not in earlier or earlier[path].gist != probe.gist
    ]
    return frozenset(earlier.keys() - after.probes.keys()).union(edited)


def _untouched_detectors(before: Scan, after: Scan, changed: frozenset[str]) -> frozenset[str]:
    files = {path: after.target.files.get(path) or before.target.files[path] for path in sorted(changed)}
    touched = replace(after.target, files=files)
    return frozenset(
        detector.name
        for detector in after.project.detectors.values()
        if detector.claims.only_if_touched
        and not detector.hooks.applies_to(
            target=touched, settings=after.project.configuration.of(detector.domain)
        )
    )


def _of_nothing(paths: Sequence[Path], options: Options, gap: Gap, cleanup: ExitStack) -> Scan:
    """No policy is known, so there is none to waive the gap."""
    scope = find_scope(paths, lambda folder: False, options.ceiling)
    project = Policies(scope.root, discover(*options.own_domains), cleanup).of(Snapshot(), "").project
    empty = prepare(scope, options, no_progress, project, records=(), snapshot=Snapshot())
    return replace(empty, comparison=Comparison(base=empty, commit=None, until=WORKING_TREE, gaps=[gap]))
