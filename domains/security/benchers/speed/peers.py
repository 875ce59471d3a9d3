"""Find the other scanners that are installed, and call each offline, for a report in a file."""

import json
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from contract.datafiles import read_text
from contract.errors import ConfigurationError

ARGUMENTS = {
    "semgrep": "scan --metrics=off --disable-version-check --quiet --config {rules}"
    " --sarif --output {report} {target}",
    "bandit": "--recursive --quiet --format json --output {report} {target}",
    "foxguard": "--format sarif --output {report} {target}",
}

# The folders of a checkout of semgrep-rules, where they are not just the language's name.
_RULE_FOLDERS = {
    "javascript": ("javascript", "typescript"),
    "typescript": ("javascript", "typescript"),
    "template": ("html", "generic/html-templates"),
}


@dataclass(frozen=True, slots=True)
class Peer:
    name: str
    program: Path
    rules: Path

    def command(self, target: str, report: Path) -> list[str]:
        words = ARGUMENTS[self.name].split()
        return [str(self.program), *(w.format(rules=self.rules, report=report, target=target) for w in words)]


def find_peers(
    languages: Collection[str], semgrep_rules: Path | None, scratch: Path
) -> tuple[list[Peer], dict[str, str]]:
    """Those that can run, and why each of the others cannot."""
    peers, absent, rules = [], {}, scratch / "rules.json"
    for name in ARGUMENTS:
        if not (program := shutil.which(name)):
            absent[name] = "not on PATH"
        elif name == "bandit" and "python" not in languages:
            absent[name] = "it reads only Python"
        elif name == "semgrep" and not semgrep_rules:
            absent[name] = "give --semgrep-rules"
        else:
            if name == "semgrep" and semgrep_rules:
                _merge_rules(semgrep_rules, languages, rules)
            peers.append(Peer(name, Path(program).absolute(), rules))
    return peers, absent


def _merge_rules(checkout: Path, languages: Collection[str], merged: Path) -> None:
    """Semgrep is quickest with one file, which holds only the rules that it needs."""
    folders = {folder for language in languages for folder in _RULE_FOLDERS.get(language, (language,))}
    files = sorted(file for folder in folders for file in (checkout / folder).rglob("*.y*ml"))
    rules = [rule for file in files if ".test." not in file.name for rule in _security_rules(file)]
    if not rules:
        raise ConfigurationError(
            f"{checkout}: no security rules for {', '.join(sorted(languages))}; name a clone of semgrep-rules"
        )
    # Ids repeat between files.
    numbered = [rule | {"id": f"{rule.get('id')}-{number}"} for number, rule in enumerate(rules)]
    merged.write_text(json.dumps({"rules": numbered}, default=str), encoding="utf-8")


def _security_rules(file: Path) -> Iterator[dict[str, Any]]:
    try:
        for rule in yaml.safe_load(read_text(file))["rules"]:
            if rule.get("metadata", {}).get("category") == "security":
                yield rule
    except (yaml.YAMLError, LookupError, TypeError, AttributeError):
        raise ConfigurationError(f"{file}: not a file of Semgrep rules; mend or remove it") from None
