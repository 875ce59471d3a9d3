"""What the handling of one route does: its operations, its replies, and the tests that it makes."""

from __future__ import annotations

import enum
import functools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from domains.security.surface.checks import (
    GUARDING,
    NOTHING_PROVED,
    Checks,
    Form,
    Guard,
    Lapse,
    Proof,
    Site,
    on_all,
    proves,
)

if TYPE_CHECKING:
    from domains.security.taint.referents import ClassRef

_OF_ONE_STAGE = ("location", "settles-path", "asks-method")


class Source(enum.Enum):
    CALLER = enum.auto()
    INPUT = enum.auto()
    RECORD = enum.auto()
    SETTING = enum.auto()
    FAST_DIGEST = enum.auto()
    # A digest of nothing but what the client sent, which the client can work out too.
    KEYLESS_DIGEST = enum.auto()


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
    return frozenset([origin.name for origin in origins if origin.source is Source.INPUT])


def comes_from(origins: Origins, source: Source) -> bool:
    return any([origin.source is source for origin in origins])


class Action(enum.StrEnum):
    READ = "read"
    CREATE = "create"
    UPDATE = "update"
    DELETE = "delete"
    RUN = "run"
    WRITE_FILE = "write file"


class Model(NamedTuple):
    """A class of the project that stands for a table. Only a walk has the class itself."""

    own: ClassRef | None
    fields: tuple[str, ...]
    hashes_on_save: bool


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
    model: Model | None = None
    keys: list[Column] = field(default_factory=list)
    values: list[Column] = field(default_factory=list)
    lookup: Operation | None = None
    in_handler: bool = True
    is_sent: bool = False
    # Whether only some fields are fetched, or kept.
    is_narrowed: bool = False

    fields_read: set[str] = field(default_factory=set)

    @property
    def phrase(self) -> str:
        """What it does, to follow the name of a route."""
        if self.action is Action.WRITE_FILE:
            return "writes a file"
        thing = f"`{self.subject}`" if self.subject.isidentifier() else self.subject or "a record"
        return f"{self.action}s {thing}"

    @property
    def chosen_by(self) -> frozenset[str]:
        """The names of the inputs that pick its records, other than through another record."""
        direct = [key.origins for key in self.keys if not comes_from(key.origins, Source.RECORD)]
        return frozenset().union(*map(input_names, direct)) - {""}

    @property
    def is_directed(self) -> bool:
        """Whether the request has any say in what it works on, or in what it stores."""
        return any([comes_from(column.origins, Source.INPUT) for column in (*self.keys, *self.values)])

    @property
    def involves_caller(self) -> bool:
        return self.is_tied or any([comes_from(column.origins, Source.CALLER) for column in self.values])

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
    """`verbatim` has the records, and fields of records, that go out as they are."""

    site: Site
    origins: Origins
    proved: Checks
    verbatim: tuple[Origin, ...] = ()

    @property
    def refuses(self) -> bool:
        return proves(self.proved, Proof.REFUSED)


class Comparison(NamedTuple):
    """A test of equality or membership. `entry` is the handler's own line that leads to it."""

    site: Site
    left: Origins
    right: Origins
    constants: tuple[str, ...]
    proved: Checks
    entry: Site | None = None


class Claim(NamedTuple):
    """A place where an input is taken for the caller's role or identity."""

    site: Site
    origin: Origin
    is_identity: bool = False


class Message(NamedTuple):
    """A text or status that is chosen where a login has failed for the reason `proof`."""

    proof: Proof
    text: str
    site: Site
    says_absent: bool


class Caching(NamedTuple):
    site: Site
    key: Origins
    value: Origins
    has_known_key: bool


@dataclass(eq=False)
class Trace:
    operations: list[Operation] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    lapses: list[Lapse] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    # Comparisons of one thing that the client chose with another, and guards that two absent values pass.
    comparisons: list[Comparison] = field(default_factory=list)
    loose_comparisons: list[Comparison] = field(default_factory=list)
    # What the side that goes on has proved, at each test that has a denial on its other side.
    gates: list[Checks] = field(default_factory=list)
    password_checks: list[Comparison] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    cachings: list[Caching] = field(default_factory=list)
    # What is proved when the handler starts, and where it uses the caller's identity.
    on_entry: Checks = NOTHING_PROVED
    caller_uses: list[tuple[Site, Checks]] = field(default_factory=list)
    # Guards that turn strangers away on some paths, which may or may not be this route's.
    partial_guards: set[Guard] = field(default_factory=set)
    # What comes before the handler and denies some requests, on grounds that are not understood.
    unread_guards: set[Guard] = field(default_factory=set)
    # What the handler reads from the request, and nothing put there; and what guards did put there.
    expected: dict[str, Site] = field(default_factory=dict)
    provided: set[str] = field(default_factory=set)
    # The sorts of thing, by the framework data's names for them, that were met on the way.
    marks: dict[str, Site] = field(default_factory=dict)
    methods: tuple[str, ...] = ()
    is_cut_short: bool = False

    def resumed(self) -> Trace:
        """A copy for the next stage to add to, with what bears on the rest of the request."""
        return Trace(
            lapses=list(self.lapses),
            claims=list(self.claims),
            loose_comparisons=list(self.loose_comparisons),
            gates=list(self.gates),
            password_checks=[check for check in self.password_checks if not check.left],
            provided=set(self.provided),
            partial_guards=set(self.partial_guards),
            unread_guards=set(self.unread_guards),
            marks={sort: site for sort, site in self.marks.items() if sort not in _OF_ONE_STAGE},
            methods=self.methods,
        )

    @functools.cached_property
    def sensitive(self) -> list[Operation]:
        return [operation for operation in self.operations if operation.is_sensitive]

    @functools.cached_property
    def proved(self) -> Checks:
        """What holds at every change of data, or at every reply that is no refusal."""
        return (
            self.on_entry
            | on_all(operation.proved for operation in self.sensitive if operation.action is not Action.READ)
            | on_all(reply.proved for reply in self.replies if not reply.refuses)
        )

    @functools.cached_property
    def guards(self) -> dict[Guard, set[Proof]]:
        """The guards that hold on every path to an effect, with what each proves."""
        found: dict[Guard, set[Proof]] = {}
        for check in sorted(self.proved, key=lambda check: check.guard):
            if check.proof in GUARDING and (
                check.channel != "password" or check.guard.form is not Form.INLINE
            ):
                found.setdefault(check.guard, set()).add(check.proof)
        # Behind a guard, a look at who the caller is protects nothing more.
        is_behind_guard = any(guard.form is not Form.INLINE for guard in found)
        return {
            guard: proofs
            for guard, proofs in found.items()
            if not (is_behind_guard and guard.form is Form.INLINE and proofs == {Proof.AUTHENTICATED})
        }

    def secrets_sent(self, read: Operation, of_word: Callable[[str], frozenset[str]]) -> list[str]:
        """The private fields of a record that go out in some reply."""

        sent = {origin.name for reply in self.replies for origin in reply.verbatim if origin.record is read}
        return sorted(name for name in sent if of_word(name) & {"private", "password", "secret"})

    def settle_reads(self) -> None:
        """A read does no harm until its record is sent, so what guards it is what holds by then."""
        sendings: dict[Operation, list[Checks]] = {}
        for reply in self.replies:
            for origin in () if reply.refuses else reply.origins:
                if origin.record and origin.record.action is Action.READ:
                    sendings.setdefault(origin.record, []).append(reply.proved)
        for operation, paths in sendings.items():
            operation.is_sent, operation.proved = True, operation.proved | on_all(paths)
