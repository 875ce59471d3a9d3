"""Apply suppressions to findings, and note each that is new or has stopped working."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby

from contract.dates import today
from contract.errors import suggest
from contract.finding import Excuse, Finding
from contract.scan.context import Scan
from contract.scan.detection import Run, secret_places
from contract.scan.manifest import Suppression, SuppressionState
from contract.scan.masking import Mask
from contract.scan.pairing import pair
from contract.suppressions.checked import Checked
from contract.suppressions.comments import Comment, Comments
from contract.suppressions.guards import Guard, stands
from contract.suppressions.records import Record

_Standing = tuple[SuppressionState, str]
_APPLIED: _Standing = ("applied", "")
_UNUSED: _Standing = ("unused", "it matches no finding")
_NOT_COUNTED: _Standing = ("not-counted", "a change cannot excuse itself")


class Excusing:
    """`beyond_records` are the ids of findings that no earlier record can have meant."""

    def __init__(
        self, scan: Scan, runs: Sequence[Run], findings: Sequence[Finding], beyond_records: Collection[str]
    ) -> None:
        self._scan, self._runs, self._findings, self._beyond_records = scan, runs, findings, beyond_records
        self._comments = scan.target.shared(Comments)
        self._was_checked = Checked(scan, runs)
        self._counts_added = scan.comparison is None or scan.comparison.counts_new_suppressions
        self._excuses: dict[str, Excuse] = {}

    def run(self) -> tuple[list[Finding], list[Suppression]]:
        notices = [*self._apply_records(), *self._apply_comments()]
        findings = [
            finding.model_copy(update={"excuse": self._excuses[finding.id], "blocking": False})
            if finding.id in self._excuses
            else finding
            for finding in self._findings
        ]
        return findings, notices

    def _apply_records(self) -> Iterator[Suppression]:
        comparison = self._scan.comparison
        proposed = comparison.proposed_records if comparison else self._scan.records
        earlier = set(self._scan.records)
        in_force = proposed if self._counts_added else self._scan.records
        by_id = {finding.id: finding for finding in self._findings}
        for _, of_one_kind in groupby(in_force, lambda record: record.kind):
            records = list(of_one_kind)
            paired = pair([record.mark for record in records], self._findings, self._scan.target)
            excused = {index: by_id[finding] for finding, index in paired.items()}
            for index, record in enumerate(records):
                finding, is_added = excused.get(index), record not in earlier
                if finding and finding.id in self._beyond_records and not is_added:
                    finding = None
                standing = self._judge_record(record, finding) if finding else _UNUSED
                path = finding.place.path if finding else record.mark.path
                is_settled = finding is not None or self._was_checked(record.mark.rule, path)
                if is_added or (standing != _APPLIED and is_settled and self._is_in_view(path, standing)):
                    yield _notice_of_record(record, standing, is_added)
        if not self._counts_added:
            yield from (_notice_of_record(r, _NOT_COUNTED, True) for r in proposed if r not in earlier)

    def _judge_record(self, record: Record, finding: Finding) -> _Standing:
        if record.expires and record.expires < today():
            return "expired", f"it ran out on {record.expires}"
        if record.mark.is_outgrown_by(finding):
            return "lapsed", f"the finding was {record.mark.reachability} and is now {finding.reachability}"
        return self._excuse(finding, Excuse(record.kind, record.reason), record.guard)

    def _excuse(self, finding: Finding, excuse: Excuse, guard: Guard | None) -> _Standing:
        if guard and not stands(guard, finding, self._comments.layout):
            return "lapsed", f"its guard is gone{guard.path and f' from {guard.path}'}: {guard.code}"
        self._excuses.setdefault(finding.id, excuse)
        return _APPLIED

    def _apply_comments(self) -> Iterator[Suppression]:
        scan = self._scan
        by_path = defaultdict(list)
        for finding in self._findings:
            by_path[finding.place.path].append(finding)
        if scan.comparison:
            in_view: Iterable[str] = scan.comparison.changed
        else:
            in_view = (path for path, probe in scan.inventory.probes.items() if probe.mentions_audit)
        comments = [comment for path in sorted({*in_view, *by_path}) for comment in self._comments.of(path)]
        if not comments:
            return
        added = self._added(comments)
        mask = Mask(scan.target, secret_places(self._runs, scan.project.rules))
        for comment in comments:
            is_added, reason = comment in added, mask.hide(comment.reason)
            covered = [f for f in by_path[comment.path] if comment.covers(f, scan.project.rules[f.rule])]
            state, note = self._judge_comment(comment, covered, reason, is_added)
            is_worth_noting = is_added or (
                state != "applied" and self._is_in_view(comment.path, (state, note))
            )
            if is_worth_noting and (covered or self._could_have_covered(comment, is_added)):
                yield Suppression(
                    kind="inline",
                    rule=", ".join(dict.fromkeys(f.rule for f in covered) or comment.names),
                    path=comment.path,
                    line=comment.line,
                    reason=reason,
                    state=state,
                    note=mask.hide(note),
                    added=is_added,
                )

    def _judge_comment(
        self, comment: Comment, covered: Sequence[Finding], reason: str, is_added: bool
    ) -> _Standing:
        rules = self._scan.project.rules
        if comment.fault:
            return "invalid", comment.fault
        if is_added and not self._counts_added:
            return _NOT_COUNTED
        if not covered and (unknown := next(self._unknown_rules(comment), None)):
            return "invalid", f'there is no rule "{unknown}"; {suggest(unknown, rules)}'
        standings = [self._excuse(finding, Excuse("inline", reason), comment.guard) for finding in covered]
        return max(standings, key=lambda standing: standing != _APPLIED, default=_UNUSED)

    def _unknown_rules(self, comment: Comment) -> Iterator[str]:
        return (name for name in comment.names if not self._scan.project.knows_rule(name))

    def _could_have_covered(self, comment: Comment, is_added: bool) -> bool:
        """Another tool may still need its comment, and a manual may quote ours."""
        rules, file = self._scan.project.rules, self._scan.target.files[comment.path]
        if comment.is_foreign:
            return is_added and any(set(comment.names) & set(rule.aliases) for rule in rules.values())
        if comment.path.lower().endswith((".md", ".mdx", ".rst")):
            return False
        if is_added or comment.fault or any(self._unknown_rules(comment)):
            return is_added or file.role == "source"
        return all(self._was_checked(name, comment.path) for name in comment.names)

    def _added(self, comments: Iterable[Comment]) -> set[Comment]:
        """Those of the changed files that the base's versions of these files lack."""
        if not (comparison := self._scan.comparison):
            return set()
        in_changed = [comment for comment in comments if comment.path in comparison.changed]
        if not in_changed:
            return set()
        in_base = comparison.base.target.shared(Comments)
        earlier = Counter(comment.identity for path in comparison.changed for comment in in_base.of(path))
        added = set()
        for comment in in_changed:
            earlier[comment.identity] -= 1
            if earlier[comment.identity] < 0:
                added.add(comment)
        return added

    def _is_in_view(self, path: str, standing: _Standing) -> bool:
        """A guard can go, or a finding get worse, through a change in another file."""
        comparison = self._scan.comparison
        is_touched = comparison is None or path in comparison.changed or standing[0] == "lapsed"
        return is_touched and path in self._scan.scope


def _notice_of_record(record: Record, standing: _Standing, is_added: bool) -> Suppression:
    mark, (state, note) = record.mark, standing
    return Suppression(
        kind=record.kind,
        rule=mark.rule,
        path=mark.path,
        finding=mark.id,
        reason=record.reason,
        state=state,
        note=note,
        added=is_added,
    )
