"""Security's governance: rules detect, the policy rates, the ledger tunes, and the score sums up."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

from contract.configuration import Configuration
from contract.errors import suggest
from contract.finding import Excuse, Finding
from contract.rules import Status
from contract.suppressions.decisions import LedgerFile
from domains.security.ledger import DEFAULT_LEDGER, Ledger, load_ledger
from domains.security.policy import Policy, Rating, load_policy
from domains.security.rules import SecurityRule
from domains.security.score import SecurityScore, compute_score, is_reachable_critical
from domains.security.settings import ScoreConstants, ScoreSettings, SecuritySettings, Tuning


@dataclass(frozen=True)
class SecurityGovernance:
    rules: Sequence[SecurityRule]
    ratings: Mapping[str, Rating]
    """By rule. Only a rule that is not enabled can lack one."""
    ledger: LedgerFile
    scoring: ScoreSettings

    def severity(self, rule: str) -> int:
        return self.ratings[rule].severity if rule in self.ratings else 0

    def excuse(self, finding: Finding) -> Excuse | None:
        if not self.ratings[finding.rule].static:
            return Excuse("report-only", f"the policy leaves {finding.weakness} to dynamic testing")
        return None

    def blocks(self, finding: Finding) -> bool:
        return is_reachable_critical(finding)

    def score(self, findings: Sequence[Finding], minimum: float | None) -> SecurityScore:
        scoring = self.scoring
        if minimum is not None:
            scoring = scoring.model_copy(update={"minimum": minimum, "blocking": True})
        in_shadow = (rule for rule in self.rules if rule.status == Status.SHADOW)
        return compute_score(
            findings, scoring, sorted({r.cwe for r in in_shadow if r.id not in self.ratings})
        )


def govern_project(
    domain: str,
    configuration: Configuration,
    rules: Sequence[SecurityRule],
    detectors: Sequence[str],
    ledger: Ledger | None = None,
) -> SecurityGovernance:
    """A `ledger` stands in for the project's own."""
    settings = cast(SecuritySettings, configuration.of(domain))
    own_rules = (
        rule for path in dict.fromkeys(settings.rules) for rule in SecurityRule.load(path, detectors)
    )
    all_rules = [*rules, *own_rules]
    known = {rule.id for rule in all_rules}
    for name in settings.overrides:
        if name not in known:
            raise configuration.error([domain, "overrides", name], f"unknown rule; {suggest(name, known)}")
    path = settings.ledger or configuration.root / DEFAULT_LEDGER
    ledger = ledger or load_ledger(configuration.root, path)
    return _govern_rules(all_rules, load_policy(settings.policy), ledger, path, settings)


def _govern_rules(
    rules: Sequence[SecurityRule],
    policy: Policy,
    ledger: Ledger,
    ledger_path: Path,
    settings: SecuritySettings,
) -> SecurityGovernance:
    governed = [_tune(rule, ledger, settings) for rule in rules]
    ratings = {
        rule.id: _in_scope(rating, ledger.policy.scope.get(rule.weakness))
        for rule in governed
        if (rating := policy.rate(rule.cwe, rule.advisory_rating))
    }
    for rule in governed:
        if rule.status == Status.ENABLED and rule.id not in ratings:
            raise rule.error(
                "cwe",
                f'the policy does not rate CWE-{rule.cwe}, so "{rule.id}" cannot be enabled; '
                'rate it in a table named by security.policy, or set status = "shadow"',
            )
    return SecurityGovernance(
        rules=governed,
        ratings=ratings,
        ledger=LedgerFile(ledger_path, ledger.false_positives, ledger.policy),
        scoring=_scoring(ledger.policy.score, settings.score),
    )


def _in_scope(rating: Rating, scope: str | None) -> Rating:
    return rating if scope is None else replace(rating, static=scope == "static")


def _scoring(learnt: ScoreConstants, configured: ScoreSettings) -> ScoreSettings:
    """The configuration has the last word on each constant that it sets."""
    if not learnt.model_fields_set:
        return configured
    under, over = (one.model_dump(exclude_unset=True, by_alias=True) for one in (learnt, configured))
    tables = {name: under.get(name, {}) | over.get(name, {}) for name in ("weights", "reach")}
    return ScoreSettings.model_validate(under | over | tables)


def _tune(rule: SecurityRule, ledger: Ledger, settings: SecuritySettings) -> SecurityRule:
    """The ledger, then the floors, then the configuration's word on this one rule."""
    rule = _apply(ledger.rules.get(rule.id), rule)
    floors = {
        "threshold": max(rule.threshold, settings.floors.threshold),
        "evidence_floor": max(
            (rule.evidence_floor, ledger.policy.evidence_floor, settings.floors.evidence_floor),
            key=lambda floor: floor.rank,
        ),
    }
    return _apply(settings.overrides.get(rule.id), rule.model_copy(update=floors))


def _apply(tuning: Tuning | None, rule: SecurityRule) -> SecurityRule:
    if tuning is None:
        return rule
    return rule.model_copy(update=tuning.model_dump(include=set(Tuning.model_fields), exclude_none=True))
