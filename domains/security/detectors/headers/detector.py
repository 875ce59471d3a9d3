"""The hooks of the `headers` detector."""

from collections.abc import Sequence

from contract.hooks import Claims, hookimpl
from contract.outcome import Outcome
from contract.rules import Rule
from contract.target import Target


@hookimpl
def claims() -> Claims:
    return Claims(band=3)


@hookimpl
def applies_to(target: Target) -> bool:
    return bool(target.files)


@hookimpl
def check(target: Target, rules: Sequence[Rule]) -> Outcome:
    import contract.search  # noqa: F401 - Its question is asked again, even if nothing else is imported.
    from contract.code.recall import recalled_outcome
    from domains.security.program import program_of

    def analyse() -> Outcome:
        from domains.security.detectors.headers import analysis

        return analysis.analyse(target, rules)

    program = program_of(target)
    return recalled_outcome(program, "headers", [program.shape, [rule.id for rule in rules]], analyse)
