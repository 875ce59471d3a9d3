"""Find the commits that advisories, or a list, name as fixes."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from contract.datafiles import read_text
from contract.errors import ConfigurationError
from contract.target import no_progress
from domains.security.benchers.valid.addresses import normalise

MAX_SUMMARY = 1000

_COMMIT = re.compile(r"[0-9a-f]{7,40}", re.IGNORECASE)
_COMMIT_LINK = re.compile(rf"(?P<repository>.+?)/commits?/(?P<commit>{_COMMIT.pattern})\b", re.IGNORECASE)
_CWE = re.compile(r"(?:CWE-)?(\d{1,5})", re.IGNORECASE)


@dataclass(frozen=True)
class Lead:
    advisory: str
    repository: str
    commit: str
    cwe: int | None
    summary: str


def leads_in_advisories(source: Path) -> Iterator[Lead]:
    from domains.security.detectors.deps.advisories.records import read_records

    for record in read_records(source, no_progress):
        if record.withdrawn:
            continue
        named = [
            (span.repo, event["fixed"])
            for entry in record.affected or ()
            for span in entry.ranges or ()
            for event in span.events
            if span.type == "GIT" and span.repo and _COMMIT.fullmatch(event.get("fixed", ""))
        ]
        links = [(link.type, _COMMIT_LINK.match(link.url)) for link in record.references or ()]
        # GitHub's advisories file the fix under WEB, like every other link.
        for wanted in ("FIX", "WEB"):
            named += [(link["repository"], link["commit"]) for kind, link in links if link and kind == wanted]
        weaknesses = (record.database_specific or {}).get("cwe_ids")
        cwe = _CWE.search(str(weaknesses or ""))
        summary = " ".join(f"{record.summary or ''} {record.details or ''}".split())[:MAX_SUMMARY]
        for address, commit in dict.fromkeys(named):
            # An address that is not a code host's can have no clone under OWNER/NAME.
            with suppress(ConfigurationError):
                yield Lead(record.id, normalise(address), commit, int(cwe[1]) if cwe else None, summary)


def leads_in_list(path: Path) -> Iterator[Lead]:
    text = read_text(path)
    delimiter = max(",;\t", key=text.partition("\n")[0].count)
    rows = csv.DictReader(
        io.StringIO(text), restval="", delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
        if not {"repository", "commit"} <= set(rows.fieldnames):
            raise ConfigurationError("start with the line: repository,commit,cwe,advisory,summary")
        for row in rows:
            if None in row:
                raise ConfigurationError("more values than columns; put text with commas in quotes")
            if any(value.strip() for value in row.values()):
                yield _listed({key: value.strip() for key, value in row.items()})
    except (ConfigurationError, csv.Error) as error:
        raise ConfigurationError(f"{path}:{max(rows.line_num, 1)}: {error}") from None


def _listed(row: dict[str, str]) -> Lead:
    if not _COMMIT.fullmatch(row["commit"]):
        raise ConfigurationError(f'"{row["commit"]:.60}" is not a commit; write 7 to 40 digits of its hash')
    cwe = _CWE.fullmatch(row.get("cwe", ""))
    if row.get("cwe") and not cwe:
        raise ConfigurationError(f'"{row["cwe"]:.60}" is not a CWE; write it as 79 or CWE-79')
    summary = row.get("summary", "")[:MAX_SUMMARY]
    repository = normalise(row["repository"])
    return Lead(row.get("advisory", ""), repository, row["commit"], int(cwe[1]) if cwe else None, summary)
