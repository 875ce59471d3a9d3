"""The bounds of the two levers. One edit out of bounds rejects its whole round."""

from collections.abc import Iterator
from typing import Any, cast

from contract.errors import suggest
from contract.finding import Reachability
from contract.project import Project
from contract.rules import Status
from domains.security.benchers.evolve.edits import Edit, Proposal, value_at
from domains.security.governance import SecurityGovernance
from domains.security.policy import load_policy
from domains.security.rules import SecurityRule
from domains.security.settings import Bounds, Reach, ScoreConstants, SecuritySettings, Tuning, Weights

DOMAIN = "security"

_CONSTANTS = (
    "scale",
    *(f"weights.{name}" for name in Weights.model_fields),
    *(f"reach.{field.alias or name}" for name, field in Reach.model_fields.items()),
)
LEVERS = {"rule": tuple(Tuning.model_fields), "policy": ("evidence_floor", "scope", *_CONSTANTS)}

_FORBIDDEN = {
    "pattern": "only a person may change a pattern",
    "severity": "severity is the policy table's, and only a person may change it",
}


def governance_of(project: Project) -> SecurityGovernance:
    return cast(SecurityGovernance, project.governance[DOMAIN])


def settings_of(project: Project) -> SecuritySettings:
    return cast(SecuritySettings, project.configuration.of(DOMAIN))


def violations(proposal: Proposal, project: Project) -> Iterator[str]:
    seen = set()
    for edit in proposal.edits:
        if problem := "a duplicate of an edit above" if edit.keys in seen else violation(edit, project):
            yield f"{edit}: {problem}"
        seen.add(edit.keys)


def violation(edit: Edit, project: Project) -> str | None:
    rules = {rule.id: rule for rule in governance_of(project).rules}
    if forbidden := _FORBIDDEN.get(edit.field.partition(".")[0]):
        return forbidden
    if edit.lever not in LEVERS:
        return f"unknown lever; {suggest(edit.lever, LEVERS)}"
    if edit.field == "id":
        return "a duplicate id" if edit.value in project.rules else "only a person may add or rename a rule"
    if edit.field not in LEVERS[edit.lever]:
        return f"not a field of the {edit.lever} lever; {suggest(edit.field, LEVERS[edit.lever])}"
    if edit.lever == "policy":
        return _of_policy(edit, settings_of(project))
    if edit.target not in rules:
        return f"unknown rule; {suggest(edit.target, rules)}"
    return _of_rule(edit, rules[edit.target], project)


def _of_rule(edit: Edit, rule: SecurityRule, project: Project) -> str | None:
    settings = settings_of(project)
    bounds = settings.evolve
    if rule.id not in governance_of(project).ratings:
        return f"its {rule.weakness} is unmapped in the policy"
    if getattr(settings.overrides.get(rule.id), edit.field, None) is not None:
        return "security.overrides has the last word on it"
    if edit.field == "evidence_floor":
        return _of_floor(edit.value, bounds)
    if edit.field == "threshold":
        # Above its confidence, the rule would be turned off by another name.
        return _of_number(edit.value, bounds.lowest_threshold, min(bounds.highest_threshold, rule.confidence))
    if edit.value not in tuple(Status):
        return f"not a status; {suggest(str(edit.value), Status)}"
    if (rule.status, edit.value) == (Status.ENABLED, Status.DISABLED):
        return "an enabled rule must go to shadow first"
    return None


def _of_policy(edit: Edit, settings: SecuritySettings) -> str | None:
    if edit.field == "scope":
        number = edit.target.removeprefix("CWE-")
        if number == edit.target or not (number.isascii() and number.isdecimal() and len(number) < 10):
            return "name a CWE as its target, as in CWE-79"
        if load_policy(settings.policy).rate(int(number), "unrated") is None:
            return f"{edit.target} is unmapped in the policy"
        return None if edit.value in ("static", "dynamic") else "not a scope; use static or dynamic"
    if edit.target:
        return "this field has no target; leave it out"
    if edit.field == "evidence_floor":
        return _of_floor(edit.value, settings.evolve)
    keys, factor = edit.field.split("."), settings.evolve.score_factor
    if value_at(settings.score.model_dump(exclude_unset=True, by_alias=True), keys) is not None:
        return "security.score has the last word on it"
    default = value_at(ScoreConstants().model_dump(by_alias=True), keys)
    return _of_number(edit.value, default / factor, min(default * factor, 1 if keys[0] == "reach" else 10**6))


def _of_floor(value: Any, bounds: Bounds) -> str | None:
    if value not in tuple(Reachability):
        return f"not an evidence floor; {suggest(str(value), Reachability)}"
    highest = bounds.highest_evidence_floor
    return f"out of bounds; the highest is {highest}" if Reachability(value).rank > highest.rank else None


def _of_number(value: object, lowest: float, highest: float) -> str | None:
    if isinstance(value, float) and lowest <= value <= highest:
        return None
    return f"out of bounds; use a number from {lowest:g} to {highest:g}"
