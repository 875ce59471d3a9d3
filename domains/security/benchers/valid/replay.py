"""Put each change of a manifest before the pre-push hook, in a process that a deadline can end."""

import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from contract.bench.taxonomy import Taxonomy, load_taxonomy
from contract.discovery import discover
from contract.errors import ConfigurationError, WorkerDiedError, suggest
from contract.finding import Finding
from contract.git import GitError
from contract.hooking import scan_push
from contract.installation import INSTALLATION, VERSION
from contract.ladder.failures import Failure, ModelError
from contract.ladder.spending import Usage
from contract.saving import taking_turns
from contract.scan.cache import installation_digest
from contract.scan.deputy import Deputy
from contract.scan.executors import Executor
from contract.scan.options import Options
from contract.scan.run import Report
from domains.security.benchers.valid.catalog import Case
from domains.security.benchers.valid.clones import Clones, open_clones
from domains.security.benchers.valid.folder import Folder
from domains.security.benchers.valid.manifest import Manifest, Push
from domains.security.benchers.valid.replay_log import (
    Alert,
    Answer,
    Arm,
    Conditions,
    Log,
    append_answer,
    read_log,
    write_log,
)

PUSHES_IN_BATCH = 8


def replay_the_rest(
    folder: Folder, clones: Clones, options: Options, deadline: float, executor: Executor | None
) -> Iterator[tuple[str, Answer]]:
    """Each answer comes with how far the replay is, and is already in the log."""
    manifest, path = folder.manifest(), folder.log_file(Arm.HUNTER if options.llm else Arm.HOOK)
    _check_call(manifest, clones, options)
    conditions = _conditions(manifest, options, deadline)
    with taking_turns(folder.path):
        log = read_log(path, manifest)
        if log is None or not log.answers:
            log = Log(conditions, {})
        if changed := [name for name, value in log.conditions if value != getattr(conditions, name)]:
            raise ConfigurationError(
                f"{path}: begun with another {' and '.join(changed)}; go on as it began, or move it away"
            )
        write_log(path, log)
        rest = [push for push in manifest.pushes() if push.id not in log.answers]
        if executor:
            answers = _replay_in_batches(rest, clones, options, deadline, executor)
        else:
            answers = _replay(rest, clones, options, deadline)
        for done, answer in enumerate(answers, len(log.answers) + 1):
            append_answer(path, answer)
            yield f"{done}/{len(log.answers) + len(rest)}", answer


def _check_call(manifest: Manifest, clones: Clones, options: Options) -> None:
    """A wrong call must not go into the log as the hook's failure."""
    for repository in manifest.negatives:
        clones.need(repository)
    detectors = [name for domain in discover() for name in domain.detector_names]
    if unknown := next((name for name in options.skip if name not in detectors), None):
        raise ConfigurationError(f'--skip: unknown detector "{unknown}"; {suggest(unknown, detectors)}')


def _conditions(manifest: Manifest, options: Options, deadline: float) -> Conditions:
    return Conditions(
        manifest=manifest.digest,
        tool_version=VERSION,
        installation=installation_digest(
            *(INSTALLATION / name for name in ("contract", "domains", "taxonomy"))
        ),
        deadline=deadline,
        skip=tuple(sorted(options.skip)),
        model=options.llm.require_model().label if options.llm else None,
    )


def _replay(pushes: Iterable[Push], clones: Clones, options: Options, deadline: float) -> Iterator[Answer]:
    taxonomy = load_taxonomy(next(domain for domain in discover() if domain.name == "security"))
    with Deputy() as deputy:
        for push in pushes:
            top, line = _stage(push, clones)
            started = time.monotonic()
            outcome: Report | str | None
            try:
                outcome, usage = deputy.call(deadline, _ask_hook, top, line, options)
                if options.llm and usage:
                    # So that the next push does not start with a new budget.
                    options = replace(options, llm=replace(options.llm, usage=usage))
            except TimeoutError:
                outcome = None
            except WorkerDiedError as error:
                outcome = str(error)
            seconds = round(time.monotonic() - started, 2)
            if isinstance(outcome, Report):
                _require_model(outcome)
                yield _answer(push, outcome, seconds, taxonomy)
            elif outcome is None:
                yield Answer(id=push.id, status="timed-out", seconds=seconds)
            else:
                yield Answer(id=push.id, status="failed", seconds=seconds, gaps=(outcome,))


def _replay_in_batches(
    pushes: Sequence[Push], clones: Clones, options: Options, deadline: float, executor: Executor
) -> Iterator[Answer]:
    batches = [pushes[start : start + PUSHES_IN_BATCH] for start in range(0, len(pushes), PUSHES_IN_BATCH)]
    for answers in executor.map(_replay_batch, (clones.folder.absolute(), options, deadline), batches):
        yield from answers


def _replay_batch(order: tuple[Path, Options, float], pushes: Sequence[Push]) -> list[Answer]:
    folder, options, deadline = order
    with open_clones(folder) as clones:
        return list(_replay(pushes, clones, options, deadline))


def _require_model(report: Report) -> None:
    """Such a push is left out of the log, so that the next run tries it again."""
    for lapse in report.manifest.llm.degradations if report.manifest.llm else ():
        if lapse.failure in (Failure.UNAVAILABLE, Failure.BUDGET):
            raise ModelError(lapse.failure, lapse.reason, lapse.remedy)


def _stage(push: Push, clones: Clones) -> tuple[Path, str]:
    """The repository, and the line that git would give its hook."""
    clone = clones.need(push.repository)
    try:
        parent = clone.git.run("rev-parse", "--verify", f"{push.commit}^").strip()
        pushed, replaced = (clone.reverse(push.commit), push.commit) if push.case else (push.commit, parent)
    except GitError:
        raise ConfigurationError(f"the clone lacks {push.id} or its parent; fetch all its history") from None
    return clone.git.top, f"refs/heads/main {pushed} refs/heads/main {replaced}\n"


def _answer(push: Push, report: Report, seconds: float, taxonomy: Taxonomy) -> Answer:
    weakness = f"CWE-{push.case.cwe}" if push.case else None
    classes = {flaw.id for flaw in taxonomy.classes if weakness in flaw.weaknesses}
    alerts = (
        Alert(
            rule=finding.rule,
            severity=finding.severity,
            path=finding.place.path,
            line=finding.place.line,
            is_the_flaw=push.case is not None and _is_the_flaw(finding, push.case, classes),
        )
        for finding in report.findings
    )
    manifest = report.manifest
    gaps = [f"{gap.kind}: {gap.subject}" for gap in manifest.coverage.open_gaps]
    gaps += [f"unread: {path}" for path in (manifest.change.unread if manifest.change else ())]
    status = report.verdict.status
    return Answer(id=push.id, status=status, seconds=seconds, alerts=tuple(alerts), gaps=tuple(gaps))


def _is_the_flaw(finding: Finding, case: Case, classes: Collection[str]) -> bool:
    """If the case's CWE is in no class, the place alone decides."""
    sites = [site.before for site in case.sites]
    steps = [step.place for step in finding.trace]
    return (not classes or finding.class_ in classes) and any(
        finding.points_at(site.path, site.lines)
        or any(step.path == site.path and step.line in site.lines for step in steps)
        for site in sites
    )


def _ask_hook(top: Path, line: str, options: Options) -> tuple[Report | str, Usage | None]:
    """The report or why there is none, and what the model has cost so far."""
    outcome: Report | str
    try:
        [(_, result)] = scan_push("origin", line, top, options)
        outcome = result.report
    except Exception as error:  # noqa: BLE001 - One push's failure is a result, and not the end.
        outcome = f"{type(error).__name__}: {error}".replace(str(top), ".")
    return outcome, options.llm.usage if options.llm else None
