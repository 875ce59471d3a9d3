"""What the handling of one route does: its operations, its replies, and the tests that it makes."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from domains.security.surface.checks import NOTHING_PROVED, Checks, Lapse, Proof, Site, on_all, proves
from domains.security.taint.referents import ClassRef


class Source(enum.Enum):
    CALLER = enum.auto()
    INPUT = enum.auto()
    RECORD = enum.auto()
    SETTING = enum.auto()
    FAST_DIGEST = enum.auto()


class Origin(NamedTuple):
    """Something that a value comes from. It is `intact` if the value is that very thing.

    `name` is the key or field in snake case, and is empty for a whole body or record.
    """

    source: Source
    name: str = ""
    channel: str = ""
    intact: bool = True
    record: Operation | None = None
    site: Site | None = None


Origins: TypeAlias = frozenset[Origin]


def inputs_in(origins: Origins) -> list[Origin]:
    return [origin for origin in origins if origin.source is Source.INPUT]


def input_names(origins: Origins) -> frozenset[str]:
    return frozenset([f"{origin.channel} {origin.name}" for origin in inputs_in(origins)])


def comes_from(origins: Origins, source: Source) -> bool:
    return any([origin.source is source for origin in origins])


class Action(enum.StrEnum):
    READ = "read"
    CREATE = "create"
    UPDATE = "update"
    DELETE = "delete"
    RUN = "run"
    WRITE_FILE = "write file"


class Column(NamedTuple):
    """A field and the value that it is matched with or set to. The name is empty where it is not known."""

    name: str
    origins: Origins
    claimed: bool = False


@dataclass(eq=False, slots=True)
class Operation:
    """`site` is the operation itself, and `entry` the handler's own line that leads to it.

    For a read, `proved` holds where the record is sent to the client. A change has the `lookup` that found
    its record.
    """

    action: Action
    subject: str
    site: Site
    entry: Site
    proved: Checks = NOTHING_PROVED
    model: ClassRef | None = None
    keys: list[Column] = field(default_factory=list)
    values: list[Column] = field(default_factory=list)
    lookup: Operation | None = None
    in_handler: bool = True
    is_sent: bool = False
    # Whether only some fields are fetched, or kept.
    is_narrowed: bool = False

    @property
    def key_origins(self) -> Origins:
        return frozenset([origin for key in self.keys for origin in key.origins])

    @property
    def is_tied(self) -> bool:
        """Whether the caller's identity helps to pick the record."""
        return comes_from(self.key_origins, Source.CALLER)

    @property
    def is_sensitive(self) -> bool:
        return self.in_handler and (self.is_sent or self.action is not Action.READ)


class Reply(NamedTuple):
    """`whole` has the records that go out with all their fields."""

    site: Site
    origins: Origins
    proved: Checks
    whole: tuple[Operation, ...] = ()

    @property
    def refuses(self) -> bool:
        return proves(self.proved, Proof.REFUSED)


class Comparison(NamedTuple):
    """A test of equality or membership, or with nothing on the right, of truth."""

    site: Site
    left: Origins
    right: Origins
    constants: tuple[str, ...]
    proved: Checks
    may_both_be_absent: bool = False


class Message(NamedTuple):
    """A text or status that is chosen where a login has failed for the reason `proof`."""

    proof: Proof
    text: str
    site: Site


class Caching(NamedTuple):
    site: Site
    key: Origins
    value: Origins


@dataclass(eq=False, slots=True)
class Trace:
    operations: list[Operation] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    lapses: list[Lapse] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    # The places of the tests that have a refusal on one side.
    gates: set[Site] = field(default_factory=set)
    password_checks: list[Comparison] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    cachings: list[Caching] = field(default_factory=list)
    # What is proved when the handler starts, and where it uses the caller's identity.
    on_entry: Checks = NOTHING_PROVED
    caller_uses: list[tuple[Site, Checks]] = field(default_factory=list)
    # The sorts of thing, by the framework data's names for them, that were met on the way.
    marks: dict[str, Site] = field(default_factory=dict)
    methods: tuple[str, ...] = ()
    is_cut_short: bool = False

    @property
    def sensitive(self) -> list[Operation]:
        return [operation for operation in self.operations if operation.is_sensitive]

    @property
    def proved(self) -> Checks:
        """What holds at every sensitive operation, or at every reply that is no refusal."""
        return (
            self.on_entry
            | on_all(operation.proved for operation in self.sensitive)
            | on_all(reply.proved for reply in self.replies if not reply.refuses)
        )

    def settle_reads(self) -> None:
        """A read does no harm until its record is sent, so what guards it is what holds by then."""
        sendings: dict[Operation, list[Checks]] = {}
        for reply in self.replies:
            for origin in () if reply.refuses else reply.origins:
                if origin.record and origin.record.action is Action.READ:
                    sendings.setdefault(origin.record, []).append(reply.proved)
        for operation, paths in sendings.items():
            operation.is_sent, operation.proved = True, on_all(paths)
