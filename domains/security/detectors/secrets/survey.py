"""Search each text file once, and remember the result by the file's content."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from contract.code.language import language_named
from contract.errors import UnreadableFileError
from contract.lines import Lines
from contract.outcome import Match, Skip, SkipKind
from contract.scan.cache import content_digest
from contract.scan.facts import facts_of_files
from contract.search import compile_expression, searchable_bytes
from contract.selection.probes import HEAD_BYTES
from contract.target import SourceFile, Target, read_regular_file
from domains.security.detectors.secrets import entries
from domains.security.detectors.secrets.names import STEMS, VAGUE_STEMS, Bar
from domains.security.detectors.secrets.secret import matches_of
from domains.security.detectors.secrets.shapes import Shapes
from domains.security.detectors.secrets.sinks import SINK_HINT
from domains.security.purpose import Purpose, purpose_of

FILES_WORTH_WORKERS = 1000

_HINT = compile_expression(f"(?i){STEMS}|{entries.ADDRESS_HINT}".encode())
_ANY_HINT = compile_expression(f"(?i){STEMS}|{VAGUE_STEMS}|{entries.ADDRESS_HINT}".encode())
_GENERATED_HINT = compile_expression(
    rb"""[A-Za-z]\d+[A-Za-z-]+\d[^\s"'`]*["'`]|\d[A-Za-z]+\d*[A-Z][^\s"'`]*["'`]"""
)
_SINK_HINT = compile_expression(SINK_HINT.encode())


class Survey(msgspec.Struct, array_like=True):
    """It is cached, so it holds places and never values."""

    matches: list[Match] = []
    hints: list[int] = []
    """The offsets at which code speaks of a credential. Only the IR round them is worth reading."""
    names_a_sink: bool = False


class Surveys(NamedTuple):
    by_path: dict[str, Survey]
    skips: list[Skip]


def survey_files(target: Target, shapes: Shapes) -> Surveys:
    skips = list(_unread_text(target))

    def survey(paths: list[str]) -> dict[str, Survey]:
        results = list(target.workers.map(_attempt, (target, shapes), paths, min_items=FILES_WORTH_WORKERS))
        skips.extend(result for result in results if isinstance(result, Skip))
        return {path: each for path, each in zip(paths, results, strict=True) if isinstance(each, Survey)}

    rules = content_digest(msgspec.msgpack.encode(shapes.sources))
    texts = [path for path, file in target.files.items() if file.digest]
    return Surveys(facts_of_files(target, "secrets", texts, survey, Survey, rules), skips)


def least_bar(file: SourceFile) -> Bar | None:
    """What a value that is known only by its name must clear, or None where such values are made up."""
    purpose = purpose_of(file)
    if purpose == Purpose.ILLUSTRATION or file.role == "minified":
        return None
    return Bar.GENERATED if purpose == Purpose.DEVELOPMENT else Bar.ANYTHING


def _attempt(shared: tuple[Target, Shapes], path: str) -> Survey | Skip:
    target, shapes = shared
    try:
        return _survey(target, target.files[path], shapes)
    except UnreadableFileError as error:
        return Skip(path, SkipKind.UNREADABLE, str(error))


def _survey(target: Target, file: SourceFile, shapes: Shapes) -> Survey:
    content = searchable_bytes(target, file.path)
    survey = Survey(list(shapes.matches(file, target.text(file.path))) if shapes.occur_in(content) else [])
    least = least_bar(file)
    if least is None:
        return survey
    if file.is_code and language_named(file.language):
        survey.names_a_sink = _SINK_HINT.search(content) is not None
        hint = _ANY_HINT if _GENERATED_HINT.search(content) else _HINT
        if hint.search(content):
            survey.hints = [found.start() for found in hint.finditer(target.text(file.path).encode())]
    elif (bar := entries.least_bar(file)) is not None and _ANY_HINT.search(content):
        text, bar = target.text(file.path), max(bar, least)
        lines = Lines(file.path, text)
        found = [*entries.address_secrets(text, lines, bar), *entries.named_secrets(file, text, lines, bar)]
        survey.matches += matches_of(found)
    return survey


def _unread_text(target: Target) -> Iterator[Skip]:
    """A file has no digest if it is binary, which is no loss, or if it could not be read."""
    for path, file in target.files.items():
        if file.digest is None and not file.is_code:
            try:
                if b"\0" not in read_regular_file(target.root / path, HEAD_BYTES):
                    target.read(path)
            except UnreadableFileError as error:
                yield Skip(path, SkipKind.NOT_CHECKED, f"not searched for secrets: {error}")
