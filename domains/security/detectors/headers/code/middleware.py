"""Work out what a library's middleware sends, from the options that it is given."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import tomli

from contract.code import ir
from contract.code.terms import Term, last_name
from domains.security.detectors.headers import layers
from domains.security.detectors.headers.code.reader import Reader
from domains.security.detectors.headers.layers import ECHO, UNKNOWN, Header

Options = Mapping[str, Term]

ANY_ORIGIN_PATTERNS = (".*", "^.*$", ".+", "^.+$", "https?://.*", "^https?://.*$", "https://.*")
_INSTALLERS = ("add_middleware", "Middleware", "register")


class _Sent(msgspec.Struct):
    header: str
    options: list[str]
    default: str = ""


class _Protective(msgspec.Struct):
    names: list[str]
    sends: list[_Sent]
    nonce_option: str = ""


class _Cors(msgspec.Struct):
    names: list[str]
    origins: list[str]
    credentials: str
    default: str = ""
    echoes: bool = False
    setting: str = ""


class _Libraries(msgspec.Struct):
    unread: list[str]
    frameworks: dict[str, str]
    protective: list[_Protective]
    cors: list[_Cors]


LIBRARIES = msgspec.convert(tomli.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), _Libraries)
_PROTECTIVE = {name: row for row in LIBRARIES.protective for name in row.names}
_CORS = {name: row for row in LIBRARIES.cors for name in row.names}
NAMES = (*_PROTECTIVE, *_CORS)


def middleware_headers(call: Term, reader: Reader) -> list[Header]:
    assert isinstance(call.node, ir.Call)
    arguments = call.node.arguments
    is_installed = last_name(call.node.callee) in _INSTALLERS and bool(arguments)
    name = reader.definitions.qualified_name(call.part(arguments[0] if is_installed else call.node.callee))
    library, _, part = name.rpartition(".")
    if name not in _PROTECTIVE and name not in _CORS and library not in _PROTECTIVE:
        return []
    options = _options(call, call.node, is_installed, reader)
    if name in _CORS:
        values = _cors(_CORS[name], options, reader) if options is not None else {}
    elif name in _PROTECTIVE:
        row = _PROTECTIVE[name]
        values = {
            sent.header: UNKNOWN if options is None else _sent(row, sent, options, reader)
            for sent in row.sends
        }
    else:
        # One part of helmet on its own, as in helmet.hsts({ maxAge: 0 }).
        given = call.argument(0)
        sends = (sent for sent in _PROTECTIVE[library].sends if part in sent.options)
        values = {sent.header: _value(sent, given, reader) if given else sent.default for sent in sends}
    return [reader.header(header, value, call) for header, value in values.items() if value]


def cors_values(origin: str, has_credentials: bool) -> dict[str, str]:
    return {layers.ALLOW_ORIGIN: origin, layers.ALLOW_CREDENTIALS: "true" if has_credentials else ""}


def _options(term: Term, call: ir.Call, is_installed: bool, reader: Reader) -> Options | None:
    """Keywords in Python, and an object in JavaScript. None if some of them cannot be seen."""
    if reader.program.language(term.path).name == "python":
        return term.entries() if all(name for name, _ in call.keywords) else None
    given = term.argument(int(is_installed))
    if given is None:
        return {}
    given = reader.definitions.follow(given)
    is_plain = isinstance(given.node, ir.Mapping) and len(given.entries()) == len(given.node.entries)
    return given.entries() if is_plain else None


def _sent(row: _Protective, sent: _Sent, options: Options, reader: Reader) -> str:
    if sent.header == layers.CSP and row.nonce_option in options:
        return UNKNOWN
    values = [_value(sent, options[name], reader) for name in sent.options if name in options]
    return (values[-1] if all(values) else "") if values else sent.default


def _value(sent: _Sent, option: Term, reader: Reader) -> str:
    """The header that an option asks for, or nothing if it switches the header off."""
    constant = reader.constant(option)
    if constant is None or isinstance(constant, bool):
        return sent.default if constant else ""
    table = reader.definitions.follow(option).entries()
    if sent.header != layers.CSP:
        text = reader.text(
            next((table[key] for key in ("maxAge", "action", "policy") if key in table), option)
        )
        return f"max-age={text}" if text.isdigit() else text
    if reader.constant(table.get("reportOnly")) is True:
        return ""
    if "directives" not in table:
        return UNKNOWN if "useDefaults" in table else reader.policy(option)
    policy = reader.policy(table["directives"])
    stands_alone = policy == UNKNOWN or reader.constant(table.get("useDefaults")) is False
    return policy if stands_alone else f"{policy}; {sent.default}"


def _cors(row: _Cors, options: Options, reader: Reader) -> dict[str, str]:
    policies = [options]
    if "resources" in options:
        resources = reader.definitions.follow(options["resources"]).entries().values()
        policies = [
            {**options, **reader.definitions.follow(each).entries()} for each in resources
        ] or policies
    for policy in policies:
        if reader.constant(policy.get(row.credentials)) is not True:
            continue
        given = [item for name in row.origins if name in policy for item in reader.items(policy[name])]
        origins = {_origin(item, reader) for item in given}
        if not policy.keys() & row.origins and not (row.setting and reader.is_mentioned(row.setting)):
            origins = {row.default}
        if ECHO in origins or (row.echoes and "*" in origins):
            return cors_values(ECHO, has_credentials=True)
        if wide := origins & {"*", "null"}:
            return cors_values(max(wide), has_credentials=True)
    return {}


def _origin(term: Term, reader: Reader) -> str:
    if found := reader.definitions.function(term):
        return ECHO if _accepts_all(found[0]) else UNKNOWN
    text = reader.text(term)
    return ECHO if text == "true" or text in ANY_ORIGIN_PATTERNS else text


def _accepts_all(function: ir.Function) -> bool:
    """Whether all that a callback does is to return its origin, or to call back with a yes."""
    if len(function.body) != 1 or not function.parameters:
        return False
    (statement,) = function.body
    answer = statement.value if isinstance(statement, ir.Return) else statement
    if (
        isinstance(answer, ir.Call)
        and len(answer.arguments) == 2
        and last_name(answer.callee) == function.parameters[-1].name
    ):
        answer = answer.arguments[1]
    if isinstance(answer, ir.Name):
        return answer.name == function.parameters[0].name
    return isinstance(answer, ir.Constant) and answer.value is True
