"""Find the project round the paths that the user named."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec

from contract.configuration import find_configuration
from contract.errors import ConfigurationError
from contract.git import top_level

PROJECT_MARKERS = ("pyproject.toml", "setup.py", "manage.py", "package.json", "go.mod", "pom.xml")

IsConfigured = Callable[[Path], object]


class Scope(msgspec.Struct, frozen=True):
    """Analysis sees all of `root`. The report keeps to `paths` from it, where "" is the root itself."""

    root: Path
    paths: tuple[str, ...] = ("",)

    @property
    def is_whole(self) -> bool:
        return self.paths == ("",)

    def __contains__(self, path: str) -> bool:
        return "" in self.paths or any(is_under(path, named) for named in self.paths)


def is_under(path: str, folder: str) -> bool:
    return not folder or path == folder or path.startswith(f"{folder}/")


def find_scope(
    paths: Sequence[Path], is_configured: IsConfigured = find_configuration, ceiling: Path | None = None
) -> Scope:
    """A `ceiling`, which holds all the paths, is the root whatever lies above or below it."""
    named = [existing(path) for path in paths]
    folders = [path if path.is_dir() else path.parent for path in named]
    roots = {ceiling or find_root(folder, is_configured) for folder in folders}
    common = Path(os.path.commonpath(list(roots)))
    if len(roots) > 1 and any(is_configured(root) or top_level(root) == root for root in roots):
        first, second, *_ = sorted(roots)
        raise ConfigurationError(f"{first} and {second} are separate projects; scan each on its own")
    relative = {"/".join(path.relative_to(common).parts) for path in named}
    return Scope(common, tuple(sorted(relative)))


def find_root(folder: Path, is_configured: IsConfigured = find_configuration) -> Path:
    """The nearest configured folder, else the git top level, else the nearest package, else `folder`."""
    top = top_level(folder)
    ancestry = [folder]
    for parent in folder.parents:
        if ancestry[-1] == top or _holds_many_projects(parent):
            break
        ancestry.append(parent)
    configured = (parent for parent in ancestry if is_configured(parent))
    packaged = (parent for parent in ancestry if any((parent / name).is_file() for name in PROJECT_MARKERS))
    return next(configured, None) or (top if top in ancestry else None) or next(packaged, folder)


def _holds_many_projects(folder: Path) -> bool:
    """A stray marker in a home folder, or one planted in /tmp, must not claim everything below it."""
    sticky_and_open_to_all = 0o1002
    is_shared = folder.stat().st_mode & sticky_and_open_to_all == sticky_and_open_to_all
    return is_shared or folder in (folder.parent, Path("~").expanduser())


def existing(path: Path) -> Path:
    try:
        return Path(os.path.realpath(path, strict=True))
    except OSError as error:
        raise ConfigurationError(f"{path}: {error.strerror}; name a file or folder to scan") from None
