"""Tell which parts of a change are risky."""

from collections.abc import Mapping, Sequence

from pathspec import GitIgnoreSpec

from contract.finding import Finding
from contract.remedy.settings import USUAL_RISKS, ReviewSettings
from contract.selection.roles import role_by_path

MAX_AREA_FILES = 5


def risky_paths(paths: Sequence[str], settings: ReviewSettings) -> dict[str, list[str]]:
    code = [path for path in paths if _is_product(path)]
    specs = {risk: GitIgnoreSpec.from_lines(lines) for risk, lines in (USUAL_RISKS | settings.risks).items()}
    return {risk: found for risk, spec in specs.items() if (found := list(filter(spec.match_file, code)))}


def risks_of_repair(repaired: Sequence[str], reviewed: Sequence[str], settings: ReviewSettings) -> set[str]:
    is_wider = any(map(_is_product, set(repaired).difference(reviewed)))
    return {*risky_paths(repaired, settings), *(["scope"] if is_wider else [])}


def riskiest_areas(
    sizes: Mapping[str, int], findings: Sequence[Finding], settings: ReviewSettings
) -> dict[str, list[str]]:
    """One for each challenger, with no file in two. `sizes` holds the lines changed in each file."""
    largest = sorted(sizes, key=lambda path: (not _is_product(path), -sizes[path]))
    flawed = [place.path for each in findings for place in (each.place, *(step.place for step in each.trace))]
    candidates = {"scan findings": flawed, **risky_paths(largest, settings), "largest edits": largest}
    areas: dict[str, list[str]] = {}
    taken: set[str] = set()
    for name, paths in candidates.items():
        free = [path for path in dict.fromkeys(paths) if path not in taken][:MAX_AREA_FILES]
        if free and len(areas) < settings.challengers:
            areas[name] = free
            taken.update(free)
    return areas


def _is_product(path: str) -> bool:
    is_prose = path.endswith((".md", ".rst")) or path.startswith(".audit/plans/")
    return role_by_path(path) != "test" and not is_prose
