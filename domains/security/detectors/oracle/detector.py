"""The hooks of the `oracle` detector."""

from collections.abc import Callable, Sequence

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.rules import Rule
from contract.target import Target
from domains.security.settings import SecuritySettings

_LANGUAGES = ("python", "javascript", "typescript", "go", "java")


@hookimpl
def claims() -> Claims:
    return Claims(band=3, languages=_LANGUAGES, is_indivisible=True)


@hookimpl
def applies_to(target: Target) -> bool:
    return any(file.language in _LANGUAGES for file in target.files.values())


@hookimpl
def check(target: Target, rules: Sequence[Rule], settings: SecuritySettings) -> Callable[[], Outcome]:
    # Their questions are asked again, even if nothing else is imported.
    import domains.security.surface.leads
    import domains.security.taint.project  # noqa: F401
    from contract.code.recall import recalled_outcome
    from domains.security.program import program_of

    def analyse() -> Outcome:
        from domains.security.detectors.oracle import analysis

        return analysis.analyse(target, rules, settings)

    program = program_of(target)
    basis = [
        [(file.path, file.language, file.role) for file in target.files.values()],
        sorted(program.outlines),
        sorted(program.skips),
        [rule.id for rule in rules],
        settings.access.model_dump_json(),
        [path.read_bytes() for path in settings.models],
    ]
    return target.workers.aside(
        lambda: recalled_outcome(program, "oracle", basis, analyse), len(program.outlines)
    )
