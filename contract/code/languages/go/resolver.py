"""Find the folder that a Go import path stands for."""

from __future__ import annotations

import contextlib
import posixpath
import re
from typing import TYPE_CHECKING, Final

from contract.code.languages.c_family.packages import PackageResolver
from contract.errors import UnreadableFileError

if TYPE_CHECKING:
    from contract.target import Target

OWN_PACKAGE: Final = "%package"

_MODULE = re.compile(r'^\ufeff?[ \t]*module[ \t]+"?([^\s"]+)', re.MULTILINE)
_VERSION = re.compile(r"[/.]v\d+(?=/|$)")


def without_version(import_path: str) -> str:
    return _VERSION.sub("", import_path)


class GoResolver(PackageResolver):
    def __init__(self, target: Target) -> None:
        super().__init__("go")
        self._modules: dict[str, list[str]] = {}
        self._folders = {posixpath.dirname(path) for path in target.files if path.endswith(".go")}
        for path in (path for path in target.files if posixpath.basename(path) == "go.mod"):
            with contextlib.suppress(UnreadableFileError):
                if declared := _MODULE.search(target.text(path)):
                    self._modules.setdefault(declared[1], []).append(posixpath.dirname(path))

    def resolve(self, specifier: str, importer: str) -> str | None:
        if specifier == OWN_PACKAGE:
            return f"go:{posixpath.dirname(importer)}"
        steps = specifier.split("/")
        for cut in range(len(steps), 0, -1):
            if roots := self._modules.get("/".join(steps[:cut])):
                root = max(roots, key=lambda root: len(posixpath.commonprefix([f"{root}/", importer])))
                return "go:" + "/".join(filter(None, [root, *steps[cut:]]))
        # With no go.mod in sight, the end of the path has to tell.
        tails = ("/".join(steps[cut:]) for cut in range(1, len(steps)) if not self._modules)
        return next((f"go:{tail}" for tail in tails if tail in self._folders), None)

    def external_name(self, specifier: str) -> str:
        return without_version(specifier)
