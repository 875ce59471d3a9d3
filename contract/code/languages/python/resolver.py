"""Resolve a Python import to the file that defines it, without knowing `sys.path`."""

from __future__ import annotations

import posixpath
import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from contract.target import Target

_PACKAGE_FILE = "__init__.py"
_BUILDS_A_PACKAGE = re.compile(
    r"^\[(?:build-system|tool\.(?:poetry|flit|setuptools)|metadata)\b", re.MULTILINE
)


class PythonResolver:
    """Any folder may be on the path, so an absolute import takes the likeliest module of its name.

    That includes a sibling inside a package, which Python 2 and scripts import by its bare name. Such a
    module may instead share its name with a library, as `app/celery.py` does; callers keep both in mind.
    """

    def __init__(self, target: Target) -> None:
        self._target = target
        self._files = {path for path, file in target.files.items() if file.language == "python"}
        one_of_each = {path.rpartition("/")[0]: path for path in self._files}
        self._folders = {folder for path in one_of_each.values() for folder in _folders_above(path)}
        # For each name that could start an import, the folders that hold a module or package of that name.
        self._homes: dict[str, list[str]] = {}
        for path in sorted(self._files | self._folders):
            home, _, name = path.removesuffix(".py").rpartition("/")
            self._homes.setdefault(name, []).append(home)
        self._resolved: dict[tuple[str, str], str | None] = {}

    def resolve(self, specifier: str, importer: str) -> str | None:
        key = specifier, posixpath.dirname(importer)
        if key not in self._resolved:
            self._resolved[key] = self._find(*key)
        return self._resolved[key]

    def submodule(self, module: str, name: str) -> str | None:
        if module.endswith(("/", _PACKAGE_FILE)):
            return self._module_at(posixpath.join(posixpath.dirname(module).lstrip("/"), name))
        return None

    def starting_with(self, prefix: str, importer: str) -> Iterable[str]:
        package, _, start = prefix.rpartition(".")
        if not package or not (module := self.resolve(package, importer)):
            return []
        folder = posixpath.dirname(module)
        names = (name for name, homes in self._homes.items() if name.startswith(start) and folder in homes)
        return [found for name in names if name != "__init__" and (found := self.submodule(module, name))]

    def external_name(self, specifier: str) -> str:
        return specifier

    def exposes(self, module: str) -> str | None:
        folders = _folders_above(module)
        package = next((folder for folder in reversed(folders) if self._is_package(folder)), module)
        inside = module.removeprefix(posixpath.dirname(package)).removesuffix(_PACKAGE_FILE)
        home = posixpath.dirname(package)
        if any(part.startswith("_") for part in inside.split("/")) or module.endswith("setup.py"):
            return None
        project = posixpath.dirname(home) if posixpath.basename(home) in ("src", "lib") else home
        return package if self._is_packaged(project) else None

    def _is_packaged(self, folder: str) -> bool:
        manifests = (posixpath.join(folder, name) for name in ("pyproject.toml", "setup.cfg"))
        return posixpath.join(folder, "setup.py") in self._files or any(
            path in self._target.files and _BUILDS_A_PACKAGE.search(self._target.text(path))
            for path in manifests
        )

    def _find(self, specifier: str, folder: str) -> str | None:
        relative = specifier.lstrip(".")
        path = relative.replace(".", "/")
        if dots := len(specifier) - len(relative):
            for _ in range(dots - 1):
                folder = posixpath.dirname(folder)
            return self._module_at(posixpath.join(folder, path).rstrip("/"))
        first = relative.partition(".")[0]
        if first in sys.stdlib_module_names:
            return None
        homes = [home for home in self._homes.get(first, ()) if self._may_be_on_path(home, first, folder)]
        homes.sort(
            key=lambda home: (self._is_package(home), -len(posixpath.commonpath([home, folder])), len(home))
        )
        found = next(filter(None, (self._module_at(posixpath.join(home, path)) for home in homes)), None)
        # The scanned folder may itself be the package, and import itself by name.
        if found is None and first == self._target.root.name:
            return self._module_at(path.partition("/")[2])
        return found

    def _may_be_on_path(self, home: str, name: str, importer_folder: str) -> bool:
        if not home or f"{importer_folder}/".startswith(f"{home}/"):
            return True
        is_package = self._is_package(posixpath.join(home, name))
        return not self._is_package(home) and (is_package or home in ("src", "lib"))

    def _is_package(self, folder: str) -> bool:
        return posixpath.join(folder, _PACKAGE_FILE) in self._files

    def _module_at(self, path: str) -> str | None:
        if self._is_package(path):
            return posixpath.join(path, _PACKAGE_FILE)
        if f"{path}.py" in self._files:
            return f"{path}.py"
        return f"{path}/" if not path or path in self._folders else None


def _folders_above(path: str) -> list[str]:
    """The folders that hold `path`, innermost first and without the root."""
    folders = []
    while path := posixpath.dirname(path):
        folders.append(path)
    return folders
