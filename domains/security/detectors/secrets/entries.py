"""Find credentials in settings files, and in code that has no IR, by the names that they are given."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from contract.lines import Lines
from contract.search import compile_expression
from contract.target import SourceFile
from domains.security.detectors.secrets.names import Bar, Kind, credential_named
from domains.security.detectors.secrets.secret import Secret
from domains.security.detectors.secrets.values import MAX_LENGTH, clears, looks_generated

_NAME = r"([\w.-]*(?i:pass|pwd|secret|token|authorization|key)[\w.-]*)"
_VALUE = r"""("(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s"'*&!|>{\[(=:#]\S*)"""
_ENTRIES = [
    compile_expression(source)
    for source in (
        rf"""{_NAME}["']?\]?[ \t]*(?:=>|:=|[:=])[ \t]*{_VALUE}""",
        rf"""(?m)^ENV[ \t]+{_NAME}[ \t]+{_VALUE}""",
        rf"""define\(\s*["']{_NAME}["']\s*,\s*{_VALUE}""",
        rf"""(?:name|key)[:=][ \t]*["']?{_NAME}["']?\s+value[:=][ \t]*{_VALUE}""",
        rf"<{_NAME}>([^<\s]+)</",
    )
]
_FALLBACK = compile_expression(r"\$\{([\w.]+):[-=]?([^}\s?+$][^}\s]*)\}")
_ADDRESS = compile_expression(r"""\w://([^\s:/@"'`]*):([^\s/@"'`]+)@([\w.-]+)""")
_CONNECTION = compile_expression(
    r"""(?i)(?:(?:jdbc|sql|postgres|mongodb):[^\s"'`]*[?&;]|\w=[^\s=;&]+[; ] ?)"""
    r"""(?:password|pwd)=([^\s&;"'`]+)"""
)
ADDRESS_HINT = r"://[^\s/@]*:[^\s/@]+@"

_DATA = re.compile(r"\.(json[c5]?|ya?ml|toml|xml|tf|hcl|gradle)$")
_FLAT_SETTINGS = re.compile(
    r"(^|\.)env(\.|rc$|$)|\.(ini|cfg|cnf|conf|config|properties|tfvars)$|^\.\w+rc$|^credentials$"
)
_SETTINGS_PATH = re.compile(
    r"conf|setting|secret|credential|application|values|database|deploy|k8s|kube|prod|wrangler"
)
_SCAFFOLDING = re.compile(r"compose|dockerfile|containerfile|makefile|procfile")
_CI_PATH = re.compile(r"\.(github|circleci|travis|gitlab-ci)")
_LOCK = re.compile(r"[.-]lock\b")
_COMMENT = re.compile(r"[ \t]*(#|;|//|/?\*|--|<!--)")
_EXAMPLE_HOST = re.compile(r"(^|\.)(example\.\w+|example|invalid|test)$|^host(name)?$")


def least_bar(file: SourceFile) -> Bar | None:
    """What a value must clear in this file, or None if the file holds no settings."""
    name = posixpath.basename(file.path).lower()
    # Scripts and containers wire up services of their own with throw-away passwords.
    if _SCAFFOLDING.search(name) or file.language in ("shell", "template"):
        return Bar.GENERATED
    if file.language:
        return Bar.MIXED
    if _FLAT_SETTINGS.search(name):
        return Bar.WORD
    if _DATA.search(name) and not _LOCK.search(name):
        return Bar.WORD if _SETTINGS_PATH.search(file.path.lower()) else Bar.GENERATED
    return None


def named_secrets(file: SourceFile, text: str, lines: Lines, least: Bar) -> Iterator[Secret]:
    needs_quotes = file.language not in (None, "shell") or file.path.endswith((".tf", ".hcl", ".gradle"))
    is_for_firebase = "firebaseapp.com" in text
    for expression in (*_ENTRIES, _FALLBACK):
        for found in expression.finditer(text):
            name, written = found.group(1, 2)
            credential = credential_named(name)
            is_quoted = written[0] in "\"'"
            if credential is None or (needs_quotes and not is_quoted) or _is_commented(text, found.start()):
                continue
            start, end = found.span(2)
            if not is_quoted and written[-1] in "\"',":
                # The whole entry is quoted, as in - "NAME=value".
                written = written.rstrip("\"',")
                end = start + len(written)
            value = written[1:-1] if is_quoted else written
            is_for_tests = credential.kind == Kind.KEY and _CI_PATH.search(file.path)
            is_public = is_for_firebase and value.startswith("AIza")
            if clears(value, credential.at_least(least).bar) and not (is_for_tests or is_public):
                is_default = expression is _FALLBACK
                use = f"the default of {name}" if is_default else f"set as {name}"
                yield Secret(credential.kind, value, lines.place(start, end), use, is_default)


def address_secrets(text: str, lines: Lines, least: Bar) -> Iterator[Secret]:
    for value, start, end in address_passwords(text, least):
        if not _is_commented(text, start):
            yield Secret(Kind.PASSWORD, value, lines.place(start, end), "the credential in an address")


def address_passwords(text: str, least: Bar) -> Iterator[tuple[str, int, int]]:
    """The passwords in URLs and connection strings, with their offsets."""
    for found in _ADDRESS.finditer(text):
        user, value, host = found.group(1), unquote(found.group(2)), found.group(3)
        if clears(value, max(Bar.WORD, least)) and not _is_stand_in(user, value, host):
            yield value, found.start(2), found.end(2)
    for found in _CONNECTION.finditer(text):
        if clears(found.group(1), max(Bar.MIXED, least)):
            yield found.group(1), found.start(1), found.end(1)


def _is_stand_in(user: str, password: str, host: str) -> bool:
    is_local = "." not in host or host == "127.0.0.1"
    return (is_local and user == password) or bool(
        _EXAMPLE_HOST.search(host) and not looks_generated(password)
    )


def _is_commented(text: str, offset: int) -> bool:
    line_start = text.rfind("\n", max(0, offset - MAX_LENGTH), offset) + 1
    return _COMMENT.match(text, line_start, offset) is not None
