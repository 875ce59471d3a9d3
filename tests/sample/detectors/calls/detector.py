"""Calls of dangerous functions, by name.

A call is reachable in a decorated function, inferred in a public one, and of unknown reach elsewhere.
"""

import ast

from contract.datafiles import DataModel
from contract.errors import UnreadableFileError
from contract.finding import Place, Reachability, Step
from contract.hooks import Claims, hookimpl
from contract.outcome import Match, Outcome, Skip, SkipKind


class Pattern(DataModel):
    call: str


@hookimpl
def claims():
    return Claims(band=3, languages=("python",))


@hookimpl
def applies_to(target):
    return any(file.language == "python" for file in target.files.values())


@hookimpl
def check(target, rules):
    wanted = [(rule.parse_pattern(Pattern).call, rule.id) for rule in rules]
    paths = [
        path for path, file in target.files.items() if (file.language, file.role) == ("python", "source")
    ]
    matches, examined, skips = [], [], []
    for done, outcome in enumerate(target.workers.map(check_file, (target, wanted), paths), 1):
        matches += outcome.matches
        examined += outcome.examined
        skips += outcome.skips
        target.progress("Reading calls", done, len(paths))
    return Outcome(matches, examined, skips)


def check_file(shared, path):
    target, wanted = shared
    try:
        text = target.text(path)
        module = ast.parse(text)
    except UnreadableFileError as error:
        return Outcome(skips=[Skip(path, SkipKind.UNREADABLE, str(error))])
    except SyntaxError as error:
        skip = Skip(path, SkipKind.PARTLY_PARSED, f"syntax error on line {error.lineno}")
        return Outcome(examined=[path], skips=[skip])

    def place(node):
        def column(line, offset):
            return len(text.split("\n")[line - 1].encode()[:offset].decode()) + 1

        start, end = column(node.lineno, node.col_offset), column(node.end_lineno, node.end_col_offset)
        return Place(path, node.lineno, start, node.end_lineno, end)

    def match(rule, call, statement):
        if not isinstance(statement, ast.FunctionDef):
            return Match(rule, place(call), tokens=ast.unparse(call))
        trace = [Step(place(parameter), f"{parameter.arg} comes in") for parameter in statement.args.args]
        return Match(
            rule,
            place(call),
            symbol=statement.name,
            tokens=ast.unparse(call),
            message=f"{statement.name} calls {ast.unparse(call)}",
            trace=(*trace, Step(place(call), "and is used here")),
            reachability=reachability(statement),
            confidence=1.0 if trace else 0.5,
        )

    matches = [
        match(rule, node, statement)
        for statement in module.body
        for node in ast.walk(statement)
        for name, rule in wanted
        if isinstance(node, ast.Call) and ast.unparse(node.func) == name
    ]
    return Outcome(matches, [path])


def reachability(function):
    if function.decorator_list:
        return Reachability.REACHABLE
    return Reachability.UNKNOWN if function.name.startswith("_") else Reachability.INFERRED
