"""Tell a lockfile's format from its name."""

import re
from dataclasses import dataclass

from contract.target import Target
from domains.security.detectors.deps.ecosystems import Ecosystem


@dataclass(frozen=True, slots=True)
class Format:
    names: str
    """A regular expression for the end of the path."""
    ecosystem: Ecosystem
    reader: str
    """The module beside this one that reads it."""


@dataclass(frozen=True, slots=True)
class Manifest:
    """A file that declares dependencies, but whose versions are not read."""

    names: str
    ecosystem: Ecosystem | None = None
    """A lockfile of this ecosystem speaks for it."""
    declares: str = ""
    """A regular expression that its text matches if it has any dependency."""
    problem: str = "it has no lockfile, so the versions of its dependencies are not known"


_KINDS: tuple[Format | Manifest, ...] = (
    Format(r"package-lock\.json|npm-shrinkwrap\.json", Ecosystem.NPM, "npm"),
    Format(r"pnpm-lock\.yaml", Ecosystem.NPM, "pnpm"),
    Format(r"yarn\.lock", Ecosystem.NPM, "yarn"),
    Format(r"bun\.lock", Ecosystem.NPM, "bun"),
    Format(r"uv\.lock", Ecosystem.PYPI, "uv"),
    Format(r"poetry\.lock", Ecosystem.PYPI, "poetry"),
    Format(r"Pipfile\.lock", Ecosystem.PYPI, "pipenv"),
    Format(r"pylock(?:\.[^/.]+)?\.toml", Ecosystem.PYPI, "pylock"),
    Format(
        r"(?:[^/]*[-_.])?requirements(?:[-_.][^/]*)?\.(?:txt|lock)|requirements/[^/]+\.txt",
        Ecosystem.PYPI,
        "requirements",
    ),
    Format(r"go\.mod", Ecosystem.GO, "go"),
    Format(r"Cargo\.lock", Ecosystem.CRATES, "cargo"),
    Format(r"pom\.xml", Ecosystem.MAVEN, "maven"),
    Format(r"(?:buildscript-|settings-)?gradle\.lockfile", Ecosystem.MAVEN, "gradle"),
    Manifest(r"package\.json", Ecosystem.NPM, r'"(?:d|devD|optionalD)ependencies"\s*:\s*\{\s*"'),
    Manifest(r"pyproject\.toml", Ecosystem.PYPI, r"(?m)^dependencies\s*=\s*\[\s*[^\s\]]|\.dependencies\]"),
    Manifest(r"setup\.(?:py|cfg)", Ecosystem.PYPI, "install_requires"),
    Manifest(r"Pipfile", Ecosystem.PYPI),
    Manifest(r"Cargo\.toml", Ecosystem.CRATES, r"dependencies[\].]"),
    Manifest(r"build\.gradle(?:\.kts)?", Ecosystem.MAVEN, r"dependencies\s*\{"),
    Manifest(
        r"bun\.lockb", Ecosystem.NPM, problem="it is binary; bun install --save-text-lockfile mends that"
    ),
    Manifest(
        r"(?:Gemfile|composer|pdm|deno|pubspec|mix|conan|renv|pixi|Podfile)\.lock|packages\.lock\.json",
        problem="lockfiles of this format are not read",
    ),
)
_PATH = re.compile("/(?:{})$".format("|".join(f"({kind.names})" for kind in _KINDS)), re.IGNORECASE)


def dependency_files(target: Target) -> dict[str, Format | Manifest]:
    matches = ((path, _PATH.search(f"/{path}")) for path in target.files)
    return {path: _KINDS[match.lastindex - 1] for path, match in matches if match and match.lastindex}


def needed_ecosystems(target: Target) -> list[Ecosystem]:
    files = target.shared(dependency_files).items()
    own = (kind for path, kind in files if target.files[path].role == "source")
    return sorted({kind.ecosystem for kind in own if isinstance(kind, Format)})
