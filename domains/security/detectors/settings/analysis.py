"""Hold the settings that apply in production against the known hazards."""

import functools
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from contract.datafiles import DataModel, load_toml
from contract.errors import UnreadableFileError
from contract.finding import Reachability
from contract.lines import Lines
from contract.outcome import Match, Outcome, Skip, SkipKind
from contract.search import files_matching
from contract.target import Target
from domains.security.detectors.settings.documents import Setting, documents_of
from domains.security.program import program_of
from domains.security.purpose import Purpose, purpose_of

_PROFILE_KEYS = ("spring.config.activate.onprofile", "spring.profiles")
_DEVELOPMENT_PROFILE = re.compile(r"(?<!!)\b(?:dev|development|local|test|demo)\b")
_WITH_DEFAULT = re.compile(r"\$\{[^:}]*:(.*)\}")
_BUILD_FILES = ("pom.xml", ".gradle", ".gradle.kts")
_SECURITY = r"org\.springframework\.security|starter-(?:security|oauth2)"
_OPENED = r"""(?:"/actuator/\*\*"[^)]*|toAnyEndpoint\(\)\s*)\)\s*\.permitAll"""


class Hazard(DataModel):
    rule: str
    key: re.Pattern[str]
    value: re.Pattern[str]
    message: str
    # A key that takes the hazard out of strangers' reach.
    unless_set: re.Pattern[str] | None = None
    # Whether Spring Security covers it, if the project has that.
    unless_secured: bool = False


class _Hazards(DataModel):
    version: Literal[1]
    hazard: tuple[Hazard, ...]


def analyse(target: Target, paths: Sequence[str]) -> Outcome:
    in_force: dict[str, list[Setting]] = {}
    skips = []
    for path in (path for path in paths if purpose_of(target.files[path]) == Purpose.PRODUCTION):
        try:
            documents = documents_of(path, target.text(path))
        except UnreadableFileError as error:
            skips.append(Skip(path, SkipKind.NOT_CHECKED, f"its settings were not checked: {error}"))
        else:
            in_force[path] = [each for found in documents if not _is_for_development(found) for each in found]
    return Outcome(list(_matches(target, in_force)), list(in_force), skips)


def _is_for_development(document: list[Setting]) -> bool:
    return any(each.key in _PROFILE_KEYS and _DEVELOPMENT_PROFILE.search(each.value) for each in document)


def _matches(target: Target, in_force: dict[str, list[Setting]]) -> Iterator[Match]:
    is_secured = functools.cache(lambda: _is_secured(target))
    for hazard in load_toml(Path(__file__).with_name("hazards.toml"), _Hazards).hazard:
        for path, settings in in_force.items():
            setting = next((each for each in settings if _is_hazard(each, hazard)), None)
            if setting is None or (hazard.unless_secured and is_secured()):
                continue
            folder = path.rpartition("/")[0]
            beside = (
                each for other in in_force if other.rpartition("/")[0] == folder for each in in_force[other]
            )
            if not (hazard.unless_set and any(hazard.unless_set.fullmatch(each.key) for each in beside)):
                place = Lines(path, target.text(path)).place(setting.start, setting.end)
                yield Match(
                    hazard.rule, place, "", setting.key, hazard.message, reachability=Reachability.INFERRED
                )


def _is_hazard(setting: Setting, hazard: Hazard) -> bool:
    return bool(
        hazard.key.fullmatch(setting.key) and hazard.value.search(_WITH_DEFAULT.sub(r"\1", setting.value))
    )


def _is_secured(target: Target) -> bool:
    program = program_of(target)
    paths = [
        path
        for path, file in target.files.items()
        if file.role == "source" and (file.language in ("java", "kotlin") or path.endswith(_BUILD_FILES))
    ]
    securing = files_matching(program, paths, _SECURITY)
    return bool(securing) and not files_matching(program, securing, _OPENED)
