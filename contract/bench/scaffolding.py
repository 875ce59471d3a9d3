"""Start a domain, a detector or a cell. It loads at once, and fails conformance until it is finished."""

import itertools
import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from string import Template

import tomli
from pydantic import ValidationError

from contract.bench.corpus import LABEL_FILE, Twin, part_of
from contract.bench.request import Part
from contract.bench.taxonomy import CLASSES_FILE, NAME_PATTERN, classes_file, load_taxonomy
from contract.configuration import Settings
from contract.discovery import Domain, discover
from contract.errors import ConfigurationError, suggest
from contract.installation import INSTALLATION
from contract.selection.languages import language_of

_TEMPLATES = Path(__file__).parent / "templates"
_MODULE_NAME = r"^[a-z][a-z0-9_]*$"
_PLACEHOLDERS = {
    Twin.VULN: "Replace this with application code that has the flaw.",
    Twin.SAFE: "Replace this with the same code, changed only by the fix.",
    Twin.FLIPPED: "Replace this with the safe twin, its guard turned round.",
    Twin.NOOP: "Replace this with the safe twin, its guard left without effect.",
}


@dataclass(frozen=True)
class Scaffold:
    """Made whole before anything is written, so that a refusal leaves nothing behind."""

    folders: Sequence[Path]
    """None of them may exist."""
    files: Mapping[Path, str]
    next_step: str
    appended: Mapping[Path, str] = field(default_factory=dict)

    def write(self) -> None:
        for folder in self.folders:
            if folder.exists():
                raise ConfigurationError(f"{folder}: exists already; choose another name")
        for path, text in (*self.files.items(), *self.appended.items()):
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                with path.open("a" if path in self.appended else "x", encoding="utf-8") as file:
                    file.write(text)
            except OSError as error:
                raise ConfigurationError(f"{path}: {error.strerror}; choose a writable folder") from None


def new_domain(folder: Path) -> Scaffold:
    name = folder.resolve().name
    _check_module_name(name, taken=[*(domain.name for domain in discover()), *Settings.model_fields])
    is_installed = folder.resolve().parent == INSTALLATION / "domains"
    taxonomy = INSTALLATION / "taxonomy" / name if is_installed else folder / "taxonomy"
    files = {
        folder / "plugin.py": _fill("plugin.py", domain=name),
        taxonomy / CLASSES_FILE: _fill(CLASSES_FILE, domain=name),
    }
    return Scaffold([folder], files, f"Add a detector: audit-bench new detector {folder} NAME --class CLASS")


def new_detector(where: str, name: str, class_: str, suffix: str, own_keys: Sequence[str]) -> Scaffold:
    """`own_keys` are the `key=value` pairs that the domain asks of a rule, beyond those of every domain."""
    domain = _find_domain(where)
    detectors = [detector for loaded in discover(domain.folder) for detector in loaded.detectors]
    _check_module_name(name, taken=[detector.name for detector in detectors])
    if (language := language_of(f"file.{suffix}")) is None:
        raise ConfigurationError(f'--suffix: "{suffix}" is of no known language; use one such as py or ts')
    is_taken = any(rule.id == class_ for detector in detectors for rule in detector.rules)
    rule = f"{name}-{class_}" if is_taken else class_
    ids = (f"{rule}-{number}" for number in itertools.count(1))
    cell_id = next(cell_id for cell_id in ids if part_of(cell_id) == Part.TUNING)
    cell = _cell(domain.folder / "corpus", class_, cell_id, rule, suffix, guarded=False)
    words = {"class_": class_, "title": class_.replace("-", " ").capitalize()}
    rules = _fill("rules.toml", rule=rule, own_keys="".join(f"{pair}\n" for pair in own_keys), **words)
    _check_rule(domain, rules)
    folder = domain.folder / "detectors" / name
    files = {
        folder / "detector.py": _fill("detector.py", detector=name, language=language),
        folder / "rules.toml": rules,
    }
    is_listed = class_ in load_taxonomy(domain).by_id
    return Scaffold(
        [folder, *cell.folders],
        {**files, **cell.files},
        "Write the twins and the rule, until audit-bench conform passes.",
        {} if is_listed else {classes_file(domain): _fill("class.toml", **words)},
    )


def new_cell(
    where: str, name: str, *, rule: str | None, suffix: str, guarded: bool, corpus: Path | None
) -> Scaffold:
    domain = _find_domain(where)
    class_, _, cell_id = name.partition("/")
    if class_ not in (classes := load_taxonomy(domain).by_id):
        fix = suggest(class_, classes)
        raise ConfigurationError(f'"{class_}" is not in {classes_file(domain)}; add it, or {fix}')
    return _cell(corpus or domain.folder / "corpus", class_, cell_id, rule, suffix, guarded=guarded)


def _cell(
    corpus: Path, class_: str, cell_id: str, rule: str | None, suffix: str, *, guarded: bool
) -> Scaffold:
    for name in (class_, cell_id, suffix):
        if not re.fullmatch(NAME_PATTERN, name):
            raise ConfigurationError(
                f'"{name}" is no name; a cell is CLASS/ID, each of letters, digits, dots and hyphens'
            )
    folder = corpus / class_ / cell_id
    label = {
        "id": cell_id,
        "class": class_,
        "rule": rule,
        "language": None if language_of(f"file.{suffix}") else suffix,
        "file": f"{Twin.VULN}.{suffix}",
        "line": 1,
        "why": "Say what the flaw is.",
        "guarded": guarded,
    }
    twins = list(Twin) if guarded else [Twin.VULN, Twin.SAFE]
    files = {folder / f"{twin}.{suffix}": f'"{_PLACEHOLDERS[twin]}"\n' for twin in twins}
    files[folder / LABEL_FILE] = json.dumps({k: v for k, v in label.items() if v}, indent=2) + "\n"
    held_out = " It is held out, so tune no rule on it." if part_of(cell_id) == Part.HELD_OUT else ""
    return Scaffold(
        [folder], files, f"Write the twins, and set the line and the reason in its label.{held_out}"
    )


def _find_domain(where: str) -> Domain:
    """By its name if it is loaded already, or else by its folder."""
    loaded = {domain.name: domain for domain in discover()}
    if where in loaded:
        return loaded[where]
    if not Path(where).is_dir():
        raise ConfigurationError(f'"{where}" is neither a domain nor its folder; {suggest(where, loaded)}')
    return next(domain for domain in discover(Path(where)) if domain.folder == Path(where).resolve())


def _check_module_name(name: str, taken: Sequence[str]) -> None:
    if not re.fullmatch(_MODULE_NAME, name):
        raise ConfigurationError(f'"{name}" cannot be imported; use small letters, digits and underscores')
    if name in taken:
        raise ConfigurationError(f'the name "{name}" is taken; choose another')


def _check_rule(domain: Domain, rules: str) -> None:
    """A rule that cannot be loaded would stop every scan."""
    try:
        domain.formats.rule.model_validate(tomli.loads(rules)["rule"][0])
    except tomli.TOMLDecodeError:
        raise ConfigurationError("--set: write each as KEY=VALUE in TOML, with text in quotes") from None
    except ValidationError as error:
        problem = error.errors()[0]
        key = ".".join(map(str, problem["loc"])) or "KEY"
        raise ConfigurationError(
            f"a rule of {domain.name}: {key}: {problem['msg'].lower()}; see to it with --set {key}=VALUE"
        ) from None


def _fill(template: str, **words: str) -> str:
    return Template((_TEMPLATES / f"{template}.in").read_text(encoding="utf-8")).substitute(words)
