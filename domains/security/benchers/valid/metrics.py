"""Turn the answers of a replay into recall, precision, false alarms and the exploit-verified rate."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from typing import Literal

from pydantic import Field

from contract.bench.rates import DIGITS, Rate, wilson_interval
from contract.datafiles import DataModel
from domains.security.benchers.valid.manifest import Manifest
from domains.security.benchers.valid.replay_log import Answer, Conditions, Log

MAX_SET_SIZE = 10**9


class Figures(DataModel):
    headline: str
    recall: Rate = Field(description="Positives with an alert at the flaw. One with no answer is missed.")
    precision: Rate = Field(description="Those, among all the pushes that raised an alert.")
    false_alarms: Rate = Field(description="Ordinary pushes with an alert, among those with an answer.")
    exploit_verified: Rate | None = Field(description="Of the caught positives; null if none has a proof.")
    positives_blocked: Rate = Field(description="For any finding.")
    negatives_blocked: Rate
    covered: Rate = Field(description="Pushes that were answered in time, with all that they change read.")
    caught: tuple[str, ...]
    alarmed: tuple[str, ...]


class Difference(DataModel):
    """The figures of both arms, less those of the hook alone, as shares."""

    recall: float | None
    precision: float | None
    false_alarms: float | None


class Needed(DataModel):
    """The size of set at which the hook's rates would have intervals of this half-width."""

    margin: float
    positives: int
    negatives: int


class Results(DataModel):
    version: Literal[1] = 1
    conditions: Conditions
    provisional_cases: int = Field(description="If there are any, every figure is provisional.")
    not_replayed: int
    hook: Figures
    hunter_answers: int
    with_hunter: Figures | None
    difference: Difference | None
    needed: Needed


def measure(
    manifest: Manifest, hook: Log, hunter: Log | None, proofs: Mapping[str, bool], margin: float
) -> Results:
    pushes = list(manifest.pushes())
    replayed = [push for push in pushes if push.id in hook.answers]
    doubts = {"provisional": manifest.provisional > 0, "partial": len(replayed) < len(pushes)}
    caveats = [word for word, applies in doubts.items() if applies]

    def figures(label: str, *logs: Log) -> Figures:
        answers = {
            push.id: [log.answers[push.id] for log in logs if push.id in log.answers] for push in replayed
        }
        positives = {push.id: answers.pop(push.id) for push in replayed if push.case}
        return _figures(f"{label} ({', '.join(caveats)})" if caveats else label, positives, answers, proofs)

    skipped = f" without {', '.join(hook.conditions.skip)}" if hook.conditions.skip else ""
    alone = figures(f"Push hook as shipped{skipped}", hook)
    both = figures("Push hook and hunter", hook, hunter) if hunter else None
    return Results(
        conditions=hook.conditions,
        provisional_cases=manifest.provisional,
        not_replayed=len(pushes) - len(replayed),
        hook=alone,
        hunter_answers=sum(answer.was_given for answer in hunter.answers.values()) if hunter else 0,
        with_hunter=both,
        difference=_difference(alone, both) if both else None,
        needed=Needed(
            margin=margin,
            positives=size_needed(alone.recall, margin),
            negatives=size_needed(alone.false_alarms, margin),
        ),
    )


def size_needed(rate: Rate, margin: float) -> int:
    share = rate.hits / rate.total if rate.total else 0.5

    def is_enough(size: int) -> bool:
        low, high = wilson_interval(share * size, size)
        return high - low <= 2 * margin

    return bisect_left(range(MAX_SET_SIZE), True, lo=1, key=is_enough)


def per_hundred(rate: Rate) -> str:
    if rate.value is None:
        return "no cases"
    return (
        f"{100 * rate.value:.1f} ({rate.hits} of {rate.total}; {100 * rate.low:.1f} to {100 * rate.high:.1f})"
    )


def _figures(
    label: str,
    positives: Mapping[str, Sequence[Answer]],
    negatives: Mapping[str, Sequence[Answer]],
    proofs: Mapping[str, bool],
) -> Figures:
    """Each push has the hook's answer first, and then the hunter's if there is one."""
    everything = {**positives, **negatives}
    alerts = {
        name: [alert for one in answers for alert in one.alerts] for name, answers in everything.items()
    }
    blocked = {
        name for name, answers in everything.items() if any(one.status == "blocked" for one in answers)
    }
    answered = sum(any(one.was_given for one in answers) for answers in negatives.values())
    covered = sum(any(one.was_given and not one.gaps for one in answers) for answers in everything.values())
    caught = [name for name in positives if any(alert.is_the_flaw for alert in alerts[name])]
    alarmed = [name for name in negatives if alerts[name]]
    recall, false_alarms = Rate.of(len(caught), len(positives)), Rate.of(len(alarmed), answered)
    precision = Rate.of(len(caught), sum(map(bool, alerts.values())))
    tried = [proofs[name] for name in caught if name in proofs]
    verified = Rate.of(sum(tried), len(caught)) if tried else None
    return Figures(
        headline=f"{label}: recall {recall}, false alarms per 100 pushes {per_hundred(false_alarms)}, "
        f"precision {precision}, exploit-verified {verified or 'not yet proved'}",
        recall=recall,
        precision=precision,
        false_alarms=false_alarms,
        exploit_verified=verified,
        positives_blocked=Rate.of(len(blocked & positives.keys()), len(positives)),
        negatives_blocked=Rate.of(len(blocked & negatives.keys()), answered),
        covered=Rate.of(covered, len(everything)),
        caught=tuple(caught),
        alarmed=tuple(alarmed),
    )


def _difference(alone: Figures, both: Figures) -> Difference:
    def gain(name: str) -> float | None:
        before, after = getattr(alone, name).value, getattr(both, name).value
        return None if before is None or after is None else float(round(after - before, DIGITS))

    return Difference(**{name: gain(name) for name in Difference.model_fields})
