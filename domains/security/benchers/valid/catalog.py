"""Make candidate cases of fixes, each placed by the functions that it changes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field

from contract.datafiles import DataModel
from contract.errors import ConfigurationError, suggest
from contract.git import GitError
from contract.scan.cache import content_digest
from contract.selection.languages import language_of
from domains.security.benchers.valid.addresses import short_name
from domains.security.benchers.valid.clones import Clone, Clones
from domains.security.benchers.valid.leads import Lead
from domains.security.benchers.valid.sites import Site, fix_sites

# In a commit that changes more, nearly any finding would count as a catch.
MAX_SITES = 20
SHORT_COMMIT = 10

Commit = Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")]


class Case(DataModel):
    id: str
    advisory: str
    repository: str
    fix: Commit
    language: str
    cwe: int | None
    method: Literal["fix_site"] = "fix_site"
    sites: tuple[Site, ...] = Field(min_length=1)

    @property
    def digest(self) -> str:
        return content_digest(self.model_dump_json().encode())


class Dropped(DataModel):
    id: str
    reason: str


class Catalog(DataModel):
    version: Literal[1] = 1
    cases: tuple[Case, ...]
    summaries: dict[str, str] = Field(description="What its advisory says of each case.")
    fixes: tuple[Commit, ...] = Field(description="All that were named, so that none is drawn as ordinary.")
    passed_over: tuple[Dropped, ...]
    not_cloned: int = Field(description="Repositories that were named, and have no clone.")

    def cases_named(self, names: Sequence[str]) -> list[Case]:
        known = {case.id: case for case in self.cases}
        if unknown := next((name for name in names if name not in known), None):
            raise ConfigurationError(f'the catalog has no case "{unknown}"; {suggest(unknown, known)}')
        return [known[name] for name in names]


def change_id(repository: str, commit: str) -> str:
    return f"{short_name(repository)}@{commit[:SHORT_COMMIT]}"


def make_catalog(leads: Iterable[Lead], clones: Clones) -> Catalog:
    """Leads to one commit make one case. So do the commits of one advisory, which are mostly backports."""
    named: dict[str, list[Lead]] = {}
    not_cloned, passed_over = set(), {}
    for lead in leads:
        if (clone := clones.find(lead.repository)) is None:
            not_cloned.add(lead.repository)
        elif fix := clone.git.commit_named(lead.commit):
            named.setdefault(fix, []).append(lead)
        else:
            passed_over[change_id(lead.repository, lead.commit)] = "the clone lacks this commit"
    cases, summaries = [], {}
    taken: dict[str, str] = {}
    for fix, its_leads in named.items():
        repository = its_leads[0].repository
        name, advisories = change_id(repository, fix), [lead.advisory for lead in its_leads if lead.advisory]
        earlier = next((taken[advisory] for advisory in advisories if advisory in taken), None)
        sites = f"its advisory has the case {earlier}" if earlier else _place(clones.need(repository), fix)
        if isinstance(sites, str):
            passed_over[name] = sites
            continue
        taken |= dict.fromkeys(advisories, name)
        summaries[name] = next((lead.summary for lead in its_leads if lead.summary), "")
        cases.append(
            Case(
                id=name,
                advisory=next(iter(advisories), ""),
                repository=repository,
                fix=fix,
                language=Counter(str(language_of(site.before.path)) for site in sites).most_common(1)[0][0],
                cwe=next((lead.cwe for lead in its_leads if lead.cwe), None),
                sites=sites,
            )
        )
    return Catalog(
        cases=tuple(sorted(cases, key=lambda case: case.id)),
        summaries=summaries,
        fixes=tuple(sorted(named)),
        passed_over=tuple(Dropped(id=name, reason=reason) for name, reason in sorted(passed_over.items())),
        not_cloned=len(not_cloned),
    )


def _place(clone: Clone, fix: str) -> tuple[Site, ...] | str:
    """The sites of a fix, or else why it has none."""
    if not clone.git.commit_named(f"{fix}^"):
        return "the clone has no commit before it"
    try:
        sites = tuple(fix_sites(clone.git, fix))
    except GitError as error:
        return f"git cannot show it: {error}"
    if len(sites) > MAX_SITES:
        return f"it changes {len(sites)} functions, and over {MAX_SITES} do not place a flaw"
    return sites or "it changes no readable function in Python, JavaScript or TypeScript source"
