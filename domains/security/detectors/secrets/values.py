"""Tell a secret from the placeholders, labels and references that stand in the same places."""

import re
from itertools import pairwise

from domains.security.detectors.secrets.names import Bar, words_of

MAX_LENGTH = 1000
GENERATED_LENGTH = 16
MIXED_LENGTH = 6
WORD_LENGTH = 3
# With this many words it is a name, such as that of a model or a message.
MIXED_WORDS = 4
# Random letters and digits change between digit, capital and small letter about every second character.
CHANGES_PER_CHARACTER = 0.25

_REFERENCE = re.compile(
    r"""\$[{(] | \{\{ | <% | \{[\w.]*\}                             # Interpolation.
    | ^(\$\w+ | %(\(\w+\)s|s|\w+%) | <.*> | \[.*\] | @.*@ | __\w+__)$  # A blank to fill in.
    | ^[\s*•]*$                                                      # Nothing, or a mask.
    | ^(\.{0,2}|~)(/[a-z_.-][a-z\d_.-]*)+/?$ | ^\w[\w+]*://          # Where the secret is kept.
    | \.(pem|key|txt|json|ya?ml|html?|env|p12|jks)$
    | ^(ENC[(\[]|vault:|arn:|env:|file:|-----)
    | \[(\\w|A-Z|a-z|0-9) | \{\d+,\d*\}                              # A regular expression.
    | ^(?=.*(PASS|SECRET|KEY|TOKEN))[A-Z]+(_[A-Z]+)+$                # The name of a variable.
    """,
    re.VERBOSE,
)
_PASSWORD_HASH = re.compile(r"\$(2[abxy]?|argon2\w*|scrypt|pbkdf2[\w-]*|apr1|[156y])\$|(pbkdf2|scrypt)[_:]")
_TEST_WORDS = re.compile(r"(^|_)(test|testing|dummy|fake|mock|example|sample)(_|$)")
_PLACEHOLDER = re.compile(
    r"""change_?(me|this|it)|replace|placeholder|redacted|example|xxx|^test|^your|^my_?(pass|secret|token|api)
    |(^|_)(your|here|todo|fixme|tbd|insert|enter|some|not|unused|foo|bar)(_|$)""",
    re.VERBOSE,
)
_RUNS = re.compile(r"(.)\1{5}|1234567|abcdefg|\.\.\.|\*\*\*", re.IGNORECASE)
_CREDENTIAL_WORD = re.compile(r"passw|passphrase|passcode|secret|(^|_)(pass|pwd|pw|token|key|apikey)s?(_|$)")
_VOCABULARY = re.compile(
    r"""true|false|yes|no|on|off|none|null|nil|undefined|str|string|text|number|object|function|bool|boolean
    |required|optional|hidden|masked|unset|unknown|empty|auto|disabled|enabled|inherit|read|write""",
    re.VERBOSE | re.IGNORECASE,
)
_MESSAGE_ID = re.compile(r"[a-z]+(\.[a-z][A-Za-z_]+){2,}")
_SCHEME = re.compile(r"^(bearer|basic|token) ", re.IGNORECASE)


def clears(value: str, bar: Bar) -> bool:
    """Whether a value looks enough like a secret."""
    value = _SCHEME.sub("", value)
    if len(value) > MAX_LENGTH or _REFERENCE.search(value) or _PASSWORD_HASH.match(value):
        return False
    words = words_of(value)
    if _TEST_WORDS.search(words) or _VOCABULARY.fullmatch(value):
        return False
    if bar == Bar.ANYTHING:
        return True
    if looks_generated(value):
        return not is_filler(value)
    if bar == Bar.GENERATED or _PLACEHOLDER.search(words) or _MESSAGE_ID.fullmatch(value):
        return False
    if len(value) < WORD_LENGTH or not any(character.isalnum() for character in value):
        return False
    if bar == Bar.LOGIN:
        return value.count(" ") <= 1
    if not value.isascii() or len(value.split()) > 1:
        return False
    if not any(character.isdigit() for character in value):
        return bar == Bar.WORD and not _CREDENTIAL_WORD.search(words)
    return bar == Bar.WORD or (len(value) >= MIXED_LENGTH and bool(words) and words.count("_") < MIXED_WORDS)


def looks_generated(value: str) -> bool:
    if len(value) < GENERATED_LENGTH or " " in value or not value.isascii():
        return False
    classes = [(each.isdigit(), each.isupper()) for each in value if each.isalnum()]
    changes = sum(before != after for before, after in pairwise(classes))
    has_digit = any(is_digit for is_digit, _ in classes)
    return has_digit and changes >= CHANGES_PER_CHARACTER * len(classes)


def is_filler(token: str) -> bool:
    """Whether a value of the right shape was typed to show that shape."""
    return bool(
        _RUNS.search(token) or re.search("example|your|xxxx|placeholder|redacted", token, re.IGNORECASE)
    )


def is_digest(value: str) -> bool:
    return len(value) in (32, 40, 64, 128) and re.fullmatch("[0-9a-f]+", value) is not None
