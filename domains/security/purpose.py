"""Tell from a path whether a file describes the system that runs, or only shows, tests or builds it."""

import re
from enum import Enum

from contract.target import SourceFile


class Purpose(Enum):
    PRODUCTION = "production"
    DEVELOPMENT = "development"
    ILLUSTRATION = "illustration"


def _words(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{alternatives})(?![a-z])", re.IGNORECASE | re.VERBOSE)


_ILLUSTRATION = _words(
    r"""(smoke|unit|load|py)?tests?|testing|testutils?|e2e|cypress|playwright|specs?|fixtures?|mocks?|stories|examples?|samples?|docs?(?=/)
    |(?<=\.)(dist|template|tmpl|tpl)|locales?|i18n|l10n|lang(?=/)|translations?|openapi|swagger
    |[a-z]*(messages|resources|labels|bundle)(?=(_[a-z]{2,3}){0,2}\.properties$)"""
)
_DEVELOPMENT = _words(r"dev|development|devcontainer|local|demo|ci|circleci|travis|(?<=\.)github|benchmarks?")
# The folders of a package's name, such as com/example/demo, say nothing of the code in them.
_PACKAGE_FOLDERS = re.compile(r"(?<=/main/)(java|kotlin|scala)/.*/")


def purpose_of(file: SourceFile) -> Purpose:
    path = _PACKAGE_FOLDERS.sub("", f"/{file.path}")
    if file.role in ("test", "vendored") or _ILLUSTRATION.search(path):
        return Purpose.ILLUSTRATION
    return Purpose.DEVELOPMENT if _DEVELOPMENT.search(path) else Purpose.PRODUCTION
