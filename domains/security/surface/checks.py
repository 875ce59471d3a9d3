"""What has been proved about a request at one point in its handling, and how two paths' proofs combine."""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable
from typing import Final, NamedTuple, TypeAlias

from contract.code import ir


class Site(NamedTuple):
    path: str
    at: ir.Span


class Proof(enum.StrEnum):
    AUTHENTICATED = "authentication"
    # Any check of what the caller may do: a role, a permission, or a tie to the object.
    AUTHORIZED = "authorization"
    ROLE = "role"
    # The rest do not guard access. They say which path a request took.
    ANONYMOUS = enum.auto()
    LINKED = enum.auto()
    CLAIMED_ROLE = enum.auto()
    NO_ACCOUNT = enum.auto()
    WRONG_PASSWORD = enum.auto()
    PRESENT = enum.auto()
    SAME_ORIGIN = enum.auto()
    FILE_TYPE = enum.auto()
    WITHIN_LIMIT = enum.auto()
    READING_METHOD = enum.auto()
    WRITING_METHOD = enum.auto()
    ABORTED = enum.auto()
    REFUSED = enum.auto()
    DENIED = enum.auto()


GUARDING: Final = (Proof.AUTHENTICATED, Proof.AUTHORIZED, Proof.ROLE)
READING_METHODS: Final = frozenset({"GET", "HEAD", "OPTIONS"})


class Form(enum.StrEnum):
    """How a guard is attached to a route."""

    DECORATOR = "decorator"
    WRAPPER = "wrapper"
    MIDDLEWARE = "middleware"
    MIXIN = "mixin"
    DEPENDENCY = "dependency"
    ROUTER = "router default"
    PROJECT = "project default"
    # One whose paths are set somewhere out of sight.
    FILTER = "filter"
    INLINE = "inline check"


class Guard(NamedTuple):
    form: Form
    name: str
    site: Site


class Check(NamedTuple):
    """`about` names the inputs that were checked. `channel` is how the caller's identity arrived."""

    proof: Proof
    guard: Guard
    about: frozenset[str] = frozenset()
    channel: str = ""


Checks: TypeAlias = frozenset[Check]

NOTHING_PROVED: Final[Checks] = frozenset()


class Fault(enum.StrEnum):
    """Why a guard that is there does not protect. Each value finishes a sentence about the guard."""

    INVERTED = "turns away those who pass it and lets in those who fail it"
    NOT_AWAITED = "is not awaited, so its answer is never seen"
    IGNORED = "is called, and its answer is ignored"
    NOT_FINAL = "sends a refusal, and the handler carries on"
    MISPLACED = "stands where the framework never runs it"
    LATE = "runs only after the operation"


class Lapse(NamedTuple):
    fault: Fault
    check: Check


def proves(checks: Checks, proof: Proof) -> bool:
    return any([check.proof is proof for check in checks])


def either(left: Checks, right: Checks) -> Checks:
    """What holds whichever path was taken. Each path may prove it in its own way."""
    if left is right or left == right:
        return left
    shared = left & right
    own_ways = {check.proof for check in left} & {check.proof for check in right}
    own_ways -= {check.proof for check in shared}
    return shared.union([check for check in left ^ right if check.proof in own_ways])


def on_all(paths: Iterable[Checks]) -> Checks:
    each = list(paths)
    return functools.reduce(either, each) if each else NOTHING_PROVED
