"""Java. A type is a Member of its package's Import, and `new T(a)` is a Call of it."""

import re

from contract.code import ir
from contract.code.language import Language
from contract.code.languages.c_family.packages import PackageResolver


def _lower(path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    # Imported here, so that a scan whose files are all cached never loads the grammar.
    if path.lower().endswith(".xml"):
        from contract.code.languages.java.mappers import lower_mapper

        return lower_mapper(source)
    from contract.code.languages.java.classes import lower_java, lower_page

    return (lower_page if path.lower().endswith((".jsp", ".jspx", ".jspf")) else lower_java)(source)


LANGUAGE = Language(
    name="java",
    lower=_lower,
    resolver=lambda _target: PackageResolver("java"),
    constructor="<init>",
    empty_is_false=False,
    test_marks=re.compile(r"^import (?:static )?org\.(?:junit|testng)\.", re.MULTILINE),
    package_of=lambda _path, outline: f"java:{outline.package}",
    is_typed=True,
)
