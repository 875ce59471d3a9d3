"""Find where code treats a value as a credential."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from contract.code import ir
from contract.code.definitions import Definitions
from contract.code.terms import Term, last_name, text_of
from domains.security.detectors.secrets.names import (
    Bar,
    Credential,
    Kind,
    credential_named,
    names_a_server,
    names_an_account,
    words_of,
)
from domains.security.detectors.secrets.sinks import sinks_named
from domains.security.detectors.secrets.values import is_digest

# A user, a password, a host and a database may be one word. With more, the table only sorts its keys.
MAX_SAME_VALUES = 4

_LOOK_UP = re.compile(r"(^|_)(env|getenv|environ|config|setting|property)|^(get|setdefault|str)$")
_STORE = re.compile(r"set|put|set_(header|property|request_header)|add_header")
_EQUALITY = re.compile(
    r"equals?|compare_digest|constant_time_compare|timing_safe_equal|strn?cmp|safe_str_cmp"
)
# The keys that Firebase and Algolia give out beside these are meant for every visitor's browser.
_BROWSER_SETTINGS = frozenset({"authDomain", "indexName"})
_PASSWORD = Credential(Kind.PASSWORD, Bar.LOGIN)


class Use(NamedTuple):
    value: Term
    credential: Credential
    name: str
    """What the value is written after."""
    words: str
    is_default: bool = False


def uses_at(term: Term, definitions: Definitions) -> Iterator[Use]:
    match term.node:
        case ir.Assign(target=target, value=value):
            credential = credential_named(name := last_name(target))
            if credential and not (isinstance(target, ir.Name) and _is_own_name(name, text_of(value))):
                yield Use(term.part(value), credential, name, f"assigned to {name}")
        case ir.Parameter(name=name, default=default) if default is not None:
            if credential := credential_named(name):
                yield _default(term.part(default), credential.at_least(Bar.WORD), name)
        case ir.Logical(conjunction=False, left=left, right=right):
            if credential := credential_named(name := read_name(left)):
                yield _default(term.part(right), credential, name)
        case ir.Operation(operator="==", operands=[left, right]):
            yield from _compared(term, left, right)
        case ir.Operation(operator="in", operands=[left, ir.Sequence(items=items)]):
            for item in items:
                yield from _compared(term, left, item, Bar.WORD)
        case ir.Mapping():
            yield from _entries(term)
        case ir.Call():
            yield from _entries(term)
            yield from _well_known_call(term, term.node)
            yield from _arguments(term, term.node, definitions)


def read_name(node: ir.Node) -> str:
    """The name under which a value is read: that of `a.b`, `a["b"]`, `a.get("b")` or `b.strip()`."""
    match node:
        case ir.Call(arguments=[ir.Constant(value=str(key)), *_], callee=callee):
            return key if re.match("get|header", last_name(callee), re.IGNORECASE) or is_look_up(node) else ""
        case ir.Call(arguments=[], callee=ir.Member(owner=owner, name=name)):
            return name if name.startswith("get") else read_name(owner) if name in ("strip", "trim") else ""
        case ir.Typed(value=value):
            return read_name(value)
    return last_name(node)


def is_look_up(call: ir.Call) -> bool:
    return _LOOK_UP.search(words_of(last_name(call.callee))) is not None


def fallback_of(term: Term) -> Term | None:
    """What an expression gives when the setting that it reads is absent."""
    match term.node:
        case ir.Logical(conjunction=False, right=right):
            return term.part(right)
        case ir.Call() as call:
            position = 1 if is_look_up(call) and not _names_section_and_option(call) else None
            return term.argument(position, "default", "fallback")
    return None


def _names_section_and_option(call: ir.Call) -> bool:
    """As in an INI file's `get("database", "password")`, whose second argument is no default."""
    section, option, *_ = (*map(text_of, call.arguments), None, None)
    if last_name(call.callee) != "get" or not section or not option or section.isupper():
        return False
    has_fallback = any(name == "fallback" for name, _ in call.keywords)
    return has_fallback or (credential_named(option) is not None and credential_named(section) is None)


def _default(value: Term, credential: Credential, name: str) -> Use:
    if credential.kind == Kind.PASSWORD and name.isupper():
        # The default of a variable of the environment is in force, even if it reads "changeme".
        credential = Credential(Kind.PASSWORD, Bar.ANYTHING)
    return Use(value, credential, name, f"the default of {name}", is_default=True)


def _is_own_name(name: str, value: str | None) -> bool:
    """Constants and tables of field names spell the name again, as in SECRET_KEY = "secretKey"."""
    # `TokenSecretKey = "TokenSecret"` is the key under which that secret is stored.
    is_label = value is not None and "_" in words_of(value) and name == f"{value}Key"
    return is_label or (value is not None and words_of(value) == words_of(name))


def _compared(term: Term, one: ir.Node, other: ir.Node, least: Bar = Bar.LOGIN) -> Iterator[Use]:
    for side, value in ((one, other), (other, one)):
        if credential := credential_named(name := read_name(side)):
            # A key is compared with a word to refuse a default, and a token to parse a language.
            bar = least if credential.kind == Kind.PASSWORD else max(credential.bar, Bar.MIXED)
            yield Use(term.part(value), Credential(credential.kind, bar), "", f"compared with {name}")


def _entries(term: Term) -> Iterator[Use]:
    entries = term.entries()
    credentials = {name: credential for name in entries if (credential := credential_named(name))}
    if not credentials or not _BROWSER_SETTINGS.isdisjoint(entries):
        return
    is_connection = any(map(names_a_server, entries))
    company = {
        name: text_of(entries[name].node)
        for name in entries
        if names_an_account(name) or names_a_server(name)
    }
    is_login = bool(company) and not any(_is_label(name, text) for name, text in company.items())
    uses = Counter(text_of(entry.node) for entry in entries.values())
    for name, named in credentials.items():
        credential, text = named, text_of(entries[name].node)
        if text and uses[text] > MAX_SAME_VALUES:
            continue
        if named.kind == Kind.PASSWORD and text and is_digest(text) and company and not is_connection:
            continue
        if named.kind == Kind.PASSWORD and is_login:
            credential = _PASSWORD
        elif _is_own_name(name, text):
            continue
        elif isinstance(term.node, ir.Mapping) and named.bar > Bar.ANYTHING and not name.isupper():
            # Most tables that have such a key hold labels, types or messages.
            credential = named.at_least(Bar.MIXED)
        yield Use(entries[name], credential, name, f"given as {name}")


def _is_label(name: str, text: str | None) -> bool:
    """As in `username: "Username"`, which shows that a table describes a form."""
    if text is None or "@" in text or any(character.isdigit() for character in text):
        return False
    return " " in text or words_of(text).endswith(("name", "mail")) or words_of(text).split("_")[-1] == name


def _well_known_call(term: Term, call: ir.Call) -> Iterator[Use]:
    callee = words_of(last_name(call.callee))
    name = text_of(call.arguments[0]) if call.arguments else None
    if name and (credential := credential_named(name)):
        if fallback := fallback_of(term):
            yield _default(fallback, credential, name)
        elif _STORE.fullmatch(callee) and (value := term.argument(1)):
            yield Use(value, credential.at_least(Bar.WORD), name, f"stored as {name}")
    if _EQUALITY.fullmatch(callee) and call.arguments:
        receiver = [call.callee.owner] if isinstance(call.callee, ir.Member) else []
        operands = call.arguments if len(call.arguments) > 1 else [*receiver, *call.arguments]
        if len(operands) > 1:
            yield from _compared(term, operands[0], operands[1])
    if (pair := term.argument(None, "auth", "http_auth", "basic_auth")) and isinstance(
        pair.node, ir.Sequence
    ):
        yield from (
            Use(pair.part(item), _PASSWORD, "auth", "sent to log in") for item in pair.node.items[1:2]
        )


def _arguments(term: Term, call: ir.Call, definitions: Definitions) -> Iterator[Use]:
    if not (call.arguments or call.keywords):
        return
    callee = term.part(call.callee)
    if own := definitions.function(callee):
        function, _ = own
        parameters = function.parameters[1:] if function.receiver else function.parameters
        for parameter, argument in zip(parameters, call.arguments, strict=False):
            if credential := credential_named(parameter.name):
                words = f"passed to {function.name} as {parameter.name}"
                yield Use(term.part(argument), credential.at_least(Bar.WORD), "", words)
        return
    name = definitions.qualified_name(callee)
    for sink in sinks_named(name):
        value = term.argument(sink.position, *sink.keywords)
        if value and sink.option:
            value = definitions.follow(value).entries().get(sink.option)
        if value:
            credential = _PASSWORD if sink.kind == Kind.PASSWORD else Credential(sink.kind, Bar.ANYTHING)
            yield Use(value, credential, sink.option or "", f"passed to {name}")
