"""Tell from a name what kind of credential it holds."""

import functools
import re
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    PASSWORD = "password"
    KEY = "key"
    TOKEN = "token"


class Bar(IntEnum):
    """How much a value must look like a secret. The less its setting says, the higher the bar."""

    ANYTHING = 0
    """A key in force is a flaw even if it reads "change me"."""
    LOGIN = 1
    """Where it is surely a password, it may be the very word "password"."""
    WORD = 2
    MIXED = 3
    GENERATED = 4


class Credential(NamedTuple):
    kind: Kind
    bar: Bar

    def at_least(self, bar: Bar) -> "Credential":
        return Credential(self.kind, max(self.bar, bar))


# Every name of a credential holds one of these, in any case. Vague names count only with a generated value.
VAGUE_STEMS = "token|authorization"
STEMS = (
    r"pass(?:w|phrase|code)|(?:\B|[.-])pass\d*\b|\bpass\d*[\"'\] ]*[:=]|pwd|secret"
    r"|(?:api|access|auth)[_.-]?token|auth ?= ?\("
    r"|(?:api|access|auth|master|private|jwt|hmac|signing|encrypt|encryption|aes|fernet|crypto|cipher)[_.-]?key"
)

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SIGNED = "jwt|hmac|sign|signing|session|cookie|csrf|app|auth|nextauth|token|flask|django|encryption|crypto"
_MEANINGS = [
    (re.compile(pattern), Credential(kind, bar))
    for pattern, kind, bar in (
        (
            rf"(^|^default_|({_SIGNED})_)secret_?(({_SIGNED})_)?key(_({_SIGNED}|base))?$",
            Kind.KEY,
            Bar.ANYTHING,
        ),
        (rf"(^|_)({_SIGNED})_?secret$", Kind.KEY, Bar.ANYTHING),
        (r"(^|_)(jwt|hmac|signing|encryption|encrypt|aes|fernet|crypto|cipher)_?key$", Kind.KEY, Bar.WORD),
        (r"^(the_|my_|shared_)?secret$", Kind.KEY, Bar.WORD),
        (r"(password|passwd|passphrase|passcode|_pwd|_pass)$", Kind.PASSWORD, Bar.WORD),
        (r"^(pwd|pass)$", Kind.PASSWORD, Bar.MIXED),
        (
            r"(secret|(api|access|auth|secret|master|private)_?key|(api|auth|access)_?token)$",
            Kind.TOKEN,
            Bar.MIXED,
        ),
        (r"(token|authorization)$", Kind.TOKEN, Bar.GENERATED),
    )
]
# With one of these, a name is about a credential: a page, a message, a switch or a public value.
_ABOUT = re.compile(
    r"""(^|_)(change|reset|forgot|forgotten|recover|show|hide|confirm|repeat|enter|ask|use|has|is|no|allow|require
    |invalid|wrong|bad|incorrect|missing|weak|empty|err|error|msg|label|field|header|route|url|hashed|existing
    |public|publishable|verification|page|render|first_pass|second_pass|test|fake|dummy|mock|example|sample)(_|$)""",
    re.VERBOSE,
)
_ACCOUNT = re.compile(r"(^|_)(user|username|user_name|login|email|account|uid)$")
_SERVER = re.compile(r"(^|_)(host|hostname|server|database|dbname|db|port|engine)$")


def words_of(text: str) -> str:
    """`dbPassword2`, `DB-PASSWORD` and `db.password` are all `db_password`."""
    return "_".join(_WORD.findall(text)).lower()


@functools.lru_cache(maxsize=4096)
def credential_named(name: str) -> Credential | None:
    if " " in name or "/" in name:
        return None
    words = words_of(name)
    found = next((credential for pattern, credential in _MEANINGS if pattern.search(words)), None)
    return None if found is None or _ABOUT.search(words) else found


def names_an_account(name: str) -> bool:
    return _ACCOUNT.search(words_of(name)) is not None


def names_a_server(name: str) -> bool:
    return _SERVER.search(words_of(name)) is not None
