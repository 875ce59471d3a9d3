"""C and C++. All files are one package, whose members are the names that are not `static`.

No preprocessor runs: a macro that is a literal is a constant, any other is an unknown name, and each branch
of a conditional may be the one that is compiled.
"""

from contract.code import ir
from contract.code.language import Language
from contract.code.languages.c_family.packages import PackageResolver


def _lower(path: str, source: bytes) -> tuple[ir.Outline, ir.Module]:
    # Imported here, so that a scan whose files are all cached never loads the grammars.
    from contract.code.languages.c.declarations import lower_c

    return lower_c(path, source)


LANGUAGE = Language(
    name="c",
    lower=_lower,
    resolver=lambda _target: PackageResolver("c"),
    constructor="<init>",
    lists_fields=True,
    empty_is_false=False,
    passes_data_to_callbacks=False,
    package_of=lambda _path, _outline: "c:%program",
)
