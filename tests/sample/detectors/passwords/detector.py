"""Assignments to a password, in Python and in .env files."""

import re

from contract.errors import UnreadableFileError
from contract.finding import Place
from contract.hooks import Claims, hookimpl
from contract.outcome import Match, Outcome, Skip, SkipKind

ASSIGNMENT = re.compile(r"""password = ".*"|(?<=^PASSWORD=).+""")


@hookimpl
def claims():
    return Claims(band=3)


@hookimpl
def applies_to(target):
    return bool(target.files)


@hookimpl
def check(target, rules):
    matches, examined, skips = [], [], []
    for path in target.files:
        if not path.endswith((".py", ".env")):
            continue
        try:
            lines = target.text(path).split("\n")
        except UnreadableFileError as error:
            skips.append(Skip(path, SkipKind.UNREADABLE, str(error)))
            continue
        examined.append(path)
        for number, line in enumerate(lines, 1):
            if found := ASSIGNMENT.search(line):
                place = Place(path, number, found.start() + 1, number, found.end() + 1)
                matches.append(Match(rules[0].id, place, tokens=found[0], message=f"Found {found[0]}"))
    return Outcome(matches, examined, skips)
