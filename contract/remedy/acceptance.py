"""Close a run whose tasks have all passed: verification, zero drift, and final acceptance."""

from contract.remedy.checking import Checker, CheckError, require_none
from contract.remedy.reconciling import open_migrations
from contract.remedy.record import Evidence, Record
from contract.remedy.scans import regressions
from contract.scan.cache import values_digest


def uncovered(behaviour: str) -> str:
    return f'the feature map lacks "{behaviour}"; add it under [[features]] in the plan'


async def verify(checker: Checker, record: Record, commit: str) -> None:
    """Evidence stands for as long as its command and the paths that it rests on are the same."""
    earlier, plan = record.verifications, checker.plan
    behaviours = dict.fromkeys(behaviour for task in plan.tasks for behaviour in task.behaviours)
    record.verifications = {name: earlier[name] for name in behaviours if name in earlier}
    for behaviour in behaviours:
        if behaviour not in plan.feature_map:
            record.verifications[behaviour] = Evidence("uncovered", commit, note=uncovered(behaviour))
            continue
        command = checker.verification(behaviour)
        inputs = checker.worktree.listing(commit, plan.feature_map[behaviour].paths)
        basis = values_digest(command, inputs)
        if (known := earlier.get(behaviour)) and (known.state, known.basis) == ("passed", basis):
            continue
        try:
            await checker.run([command], commit)
            record.verifications[behaviour] = Evidence("passed", commit, basis)
        except CheckError as error:
            record.verifications[behaviour] = Evidence("failed", commit, basis, str(error))


async def accept(checker: Checker, record: Record, commit: str) -> Evidence:
    """Tasks that each pass alone may fail together, so all is checked once more on the last commit."""
    plan, unproved = checker.plan, [each for each in record.verifications.values() if each.state != "passed"]
    if unproved:
        worst = min(unproved, key=lambda evidence: evidence.state != "failed")
        return Evidence(worst.state, commit, note=worst.note)
    try:
        ledger = (f'"{entry.what}" is still open' for entry in open_migrations(plan, record))
        require_none("migration ledger", ledger)
        # A worker's suppression never gets this far, so any that is here was committed by a person.
        change = await checker.scans.change(record.base, commit, may_excuse=True)
        require_none("scan", regressions(checker.start, change))
        if any(task.findings for task in plan.tasks):
            checker.require_gone(plan.tasks, await checker.scans.whole(commit))
        checkpoints = [checker.checkpoint(checkpoint.id) for checkpoint in plan.checkpoints]
        own = [command for task in plan.tasks for command in checker.own_checks(task)]
        await checker.run([*checkpoints, *checker.shared_checks, *own], commit)
    except CheckError as error:
        return Evidence("failed", commit, note=str(error))
    return Evidence("passed", commit)
