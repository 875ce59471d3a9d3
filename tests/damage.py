"""Seeded damage to the corpus's files and a team's own, as half an edit or a bad merge would leave them."""

import random
import re
from collections import defaultdict
from functools import cache
from pathlib import Path

from contract.errors import ConfigurationError
from contract.scan.options import Options
from contract.scan.run import scan_folder
from tests.team_files import NAMES, read_team_project, team_files, write_team_project

CORPUS = Path(__file__).parents[1] / "domains/security/corpus"
FILES_OF_EACH_KIND = 4
STRAYS = [*"()[]{}<>,.:;*=\"'`\\\n\t\0é@#$%", "null", "-1", "1e999", "[]", "{}", '""', "...", "\n=======\n"]


@cache
def twins_by_kind():
    kinds = defaultdict(list)
    for twin in sorted(CORPUS.glob("*/*/vuln*")):
        files = sorted(file for file in (twin, *twin.rglob("*")) if file.is_file())
        for suffix in dict.fromkeys(file.suffix for file in files):
            kinds[suffix].append((twin, files))
    return kinds


def damaged(text, chance):
    tokens = re.findall(r'"[^"\n]*"|\w+|\s+|.', text) or [""]
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(tokens))
        other = chance.randrange(len(tokens))
        replacements = [[""], [chance.choice(STRAYS)], [tokens[other]], tokens[other : other + 8]]
        tokens[start : start + chance.choice([0, 1, 1, 1, 3, 12])] = chance.choice(replacements)
    return "".join(tokens)


def write_damaged_project(root, seed):
    """Return the number of files that were damaged."""
    chance, total = random.Random(seed), 0
    for kind, (suffix, twins) in enumerate(twins_by_kind().items()):
        for number, (twin, files) in enumerate(
            chance.choices(twins, k=FILES_OF_EACH_KIND + len(twins) // 20)
        ):
            for file in files:
                name = file.relative_to(twin if twin.is_dir() else twin.parent)
                # Workflows are read only at the root.
                folder = root if ".github" in name.parts else root / f"app{kind}_{number}"
                text = file.read_text(errors="replace")
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(damaged(text, chance) if file.suffix == suffix else text)
                total += file.suffix == suffix
    return total


def crashes(root):
    return _crashes_in(scan_folder(root, Options(jobs=1)).report)


def crashes_on_team_files(root, seed):
    """Damages each file in turn, and leaves the first that is neither read nor refused with a reason."""
    chance = random.Random(seed)
    for name in NAMES:
        write_team_project(root, team_files() | {name: damaged(team_files()[name], chance)})
        try:
            found = _crashes_in(read_team_project(root)[0])
        except ConfigurationError:
            found = []
        except Exception as error:  # noqa: BLE001 - This is what is looked for.
            found = [repr(error)]
        if found:
            return [f"{name}: {crash}" for crash in found]
    return []


def _crashes_in(report):
    coverage = report.manifest.coverage
    failures = [f"{gap.subject}: {gap.reason}" for gap in coverage.gaps if gap.kind == "failed-detector"]
    return failures + [f"{skip.path}: {skip.reason}" for skip in coverage.skips if "Error" in skip.reason]
