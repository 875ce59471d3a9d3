"""Tell which repository an address names, however it is spelt."""

import re
from urllib.parse import unquote

from contract.errors import ConfigurationError

DEFAULT_HOST = "github.com"

_SCHEME = re.compile(r"^[a-z+]+://")
_AUTHORITY = re.compile(r"(?:[^@/]+@)?(?P<host>[^/:]*\.[^/:]*|[^/:]+(?=:))(?::\d+(?=/))?[:/]+")
_NAME = re.compile(r"[\w.~-]*\w[\w.~-]*")
_SHORT_HOSTS = {"github": DEFAULT_HOST, "gitlab": "gitlab.com", "bitbucket": "bitbucket.org"}
# On these, a repository has two names, and whatever follows them is a page of it.
_FLAT_HOSTS = (DEFAULT_HOST, "bitbucket.org", "codeberg.org")
_PAGE = re.compile(r"/(?:-|commits?|tree|blob)/.*")


def normalise(address: str) -> str:
    """As `host/owner/name`, in lower case."""
    rest = _SCHEME.sub("", unquote(re.split(r"[#?]", address.strip())[0]).lower())
    host = DEFAULT_HOST
    if authority := _AUTHORITY.match(rest):
        host = _SHORT_HOSTS.get(authority["host"], authority["host"].rstrip("."))
        host, rest = host.removeprefix("www.").removeprefix("ssh."), rest[authority.end() :]
    names = [name for name in rest.partition("@")[0].split("/") if name]
    names = names[:2] if host in _FLAT_HOSTS else _PAGE.sub("", "/".join(names)).split("/")
    if len(names) < 2 or not all(map(_NAME.fullmatch, names)):
        raise ConfigurationError(f'"{address:.100}" names no repository; write its URL, or OWNER/NAME')
    return "/".join((host, *names)).removesuffix(".git")


def short_name(repository: str) -> str:
    """Without its host."""
    return repository.partition("/")[2]
