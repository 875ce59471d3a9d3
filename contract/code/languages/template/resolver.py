"""Find the file that a template's name stands for."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from contract.code.language import Resolver

if TYPE_CHECKING:
    from contract.target import Target

_TEMPLATE_FOLDERS = frozenset({"templates", "jinja2", "views", "partials"})
_INCLUDE_RELATIVELY = (".ejs", ".pug", ".jade", ".jsp", ".jspf")


class TemplateResolver(Resolver):
    """A loader's search path is set at run time, so a name is matched against the ends of paths.

    As in Express, a name may leave out the suffix, or stand for a folder's `index`.
    """

    def __init__(self, target: Target) -> None:
        self._beside: dict[str, list[str]] = {}
        conventional: dict[str, list[str]] = {}
        others: dict[str, list[str]] = {}
        for path in (path for path, file in target.files.items() if file.language in ("template", "jsp")):
            stem = posixpath.splitext(path)[0]
            for name in {path, stem, stem.removesuffix("/index")}:
                self._beside.setdefault(name, []).append(path)
                parts = name.split("/")
                for cut in range(len(parts)):
                    index = conventional if cut and parts[cut - 1] in _TEMPLATE_FOLDERS else others
                    index.setdefault("/".join(parts[cut:]), []).append(path)
        self._candidates = others | conventional

    def resolve(self, specifier: str, importer: str) -> str | None:
        candidates = None
        if specifier.startswith(("./", "../")) or importer.endswith(_INCLUDE_RELATIVELY):
            beside = posixpath.join(posixpath.dirname(importer), specifier)
            candidates = self._beside.get(posixpath.normpath(beside))
        candidates = candidates or self._candidates.get(posixpath.normpath(specifier).lstrip("/"), [])
        return min(candidates, key=lambda path: _distance(path, importer), default=None)


def _distance(path: str, importer: str) -> tuple[int, int, str]:
    shared_folders = posixpath.commonprefix([path, importer]).count("/")
    return -shared_folders, path.count("/"), path
