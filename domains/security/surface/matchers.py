"""Say which requests a guard is for."""

from typing import NamedTuple

from domains.security.surface.routers import is_under


class Matcher(NamedTuple):
    """A path that is not `exact` covers those below it."""

    path: str
    method: str = ""
    exact: bool = False

    def covers(self, path: str, methods: tuple[str, ...]) -> bool:
        if self.method and methods and self.method not in methods:
            return False
        if self.path.startswith("/((?!"):
            return not path.lstrip("/").startswith(tuple(self.path[5:].partition(")")[0].split("|")))
        is_as_long = self.path.strip("/").count("/") == path.strip("/").count("/") or "*" in self.path
        return is_under(path, self.path) and (is_as_long or not self.exact)
