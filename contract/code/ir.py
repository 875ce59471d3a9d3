"""The intermediate representation that every language is lowered to.

It is a tree with structured control flow. It keeps what decides where values go and drops the rest.
"""

from __future__ import annotations

import enum
from typing import Final, TypeAlias

import msgspec

# A byte range of a file's UTF-8 text in one integer: lines and columns are worked out only for findings.
Span: TypeAlias = int
Literal: TypeAlias = str | int | float | bool | None

# The binding that stands for a module as a whole, as CommonJS's `module.exports` does.
EXPORTS: Final = "%exports"
# What a class holds its options under, as in Python's `class A(B, extra="allow")`.
CLASS_OPTIONS: Final = "%options"
# What a class holds its own annotations under, and, before a field's name, that field's.
ANNOTATIONS: Final = "%annotations "
# What a class holds the first type argument of its bases under.
TYPE_ARGUMENT: Final = "%type argument"
# Before the name of a method with no body: the function that stands for it, and calls whatever defines it.
DECLARED: Final = "%declared "


def span(start: int, end: int) -> Span:
    return start << 32 | end


def offsets(at: Span) -> tuple[int, int]:
    return at >> 32, at & 0xFFFFFFFF


class Node(msgspec.Struct, eq=False, array_like=True, tag=True, gc=False):
    """Nodes compare and hash by identity, so they make cheap keys."""


class Constant(Node):
    """Byte strings are text here, and integers must fit in 64 bits."""

    value: Literal


class Name(Node):
    name: str
    at: Span


class Import(Node):
    """A module, by the specifier that the source gives."""

    specifier: str


class Member(Node):
    """`owner.name`."""

    owner: Expression
    name: str
    at: Span


class Item(Node):
    """`owner[key]`."""

    owner: Expression
    key: Expression
    at: Span


class Spread(Node):
    """Every element of `value`, among arguments, items or unpacking targets."""

    value: Expression


class Call(Node):
    """A call or a construction. A keyword of None spreads a mapping."""

    callee: Expression
    arguments: list[Expression]
    keywords: list[tuple[str | None, Expression]]
    at: Span


class Operation(Node):
    """An operator other than the logical ones.

    Spelt as Python spells it: `+`, `==`, `<`, `in` and so on, with `neg`, and `slice` for the operands
    (value, start, stop). `!=` and `not in` are a `Not` round their opposites; identity is `==`.
    """

    operator: str
    operands: list[Expression]
    at: Span


class Interpolation(Node):
    """Text put together from parts."""

    parts: list[Expression]
    at: Span


class Not(Node):
    value: Expression


class Logical(Node):
    """`left and right`, or `left or right`, each with its short circuit."""

    conjunction: bool
    left: Expression
    right: Expression


class Conditional(Node):
    test: Expression
    then: Expression
    otherwise: Expression


class Sequence(Node):
    """A list, tuple or set. As a target, it unpacks."""

    items: list[Expression]


class Mapping(Node):
    """A dictionary or object literal. A key of None spreads a mapping."""

    entries: list[tuple[Expression | None, Expression]]
    at: Span


class Closure(Node):
    """The function at this index of `Module.functions`."""

    function: int


class ClassValue(Node):
    """The class at this index of `Module.classes`."""

    index: int


class Super(Node):
    """The running method's receiver, with lookups starting at the bases of the method's class."""


class Typed(Node):
    """A value with a declared type or a cast."""

    value: Expression
    annotation: Expression


class Await(Node):
    value: Expression


class Yield(Node):
    """Adds `value` to the sequence that the running function produces."""

    value: Expression


class Block(Node):
    """Statements inside an expression: comprehensions, assignment expressions, comma operators."""

    body: list[Statement]
    result: Expression


class Opaque(Node):
    """Something unmodelled whose value may come from any of its parts."""

    parts: list[Expression]


class Assign(Node):
    """The target is a Name, Member, Item or Sequence."""

    target: Expression
    value: Expression
    at: Span


class Append(Node):
    """Adds an element to the sequence in a variable that the lowering made."""

    name: str
    value: Expression


class Decorate(Node):
    """Applies decorators, outermost first. The definition's name stays bound to the plain definition."""

    decorators: list[Expression]
    subject: Expression
    at: Span


class If(Node):
    test: Expression
    then: list[Statement]
    otherwise: list[Statement]


class While(Node):
    test: Expression
    body: list[Statement]


class ForEach(Node):
    target: Expression
    items: Expression
    body: list[Statement]
    at: Span


class Handler(Node):
    """One `except` or `catch` clause. With no `caught` types it catches everything."""

    caught: list[Expression]
    name: str | None
    body: list[Statement]
    at: Span


class Try(Node):
    body: list[Statement]
    handlers: list[Handler]
    otherwise: list[Statement]
    cleanup: list[Statement]


class Return(Node):
    value: Expression
    at: Span


class Raise(Node):
    value: Expression


class Jump(Node):
    """`break` if it leaves the loop, else `continue`."""

    leaves_loop: bool


Expression: TypeAlias = (
    Constant
    | Name
    | Import
    | Member
    | Item
    | Spread
    | Call
    | Operation
    | Interpolation
    | Not
    | Logical
    | Conditional
    | Sequence
    | Mapping
    | Closure
    | ClassValue
    | Super
    | Typed
    | Await
    | Yield
    | Block
    | Opaque
)
Statement: TypeAlias = (
    Expression | Assign | Append | Decorate | If | While | ForEach | Try | Return | Raise | Jump
)

NOTHING: Final = Constant(None)
UNKNOWN: Final = Opaque([])


class Collects(enum.IntEnum):
    """Which arguments a parameter takes."""

    ONE = 0
    KEYWORD = 1
    OTHER_POSITIONS = 2
    OTHER_KEYWORDS = 3


class Parameter(Node):
    """Types and defaults are evaluated in the module's scope. Decorators come before the annotation."""

    name: str
    at: Span
    collects: Collects = Collects.ONE
    annotation: Expression | None = None
    default: Expression | None = None
    decorators: list[Expression] = []


class Receiver(enum.IntEnum):
    """What a function's first parameter is bound to when it is read from an object."""

    NONE = 0
    INSTANCE = 1
    CLASS = 2
    # Bound like INSTANCE, and called by reading it.
    PROPERTY = 3


class Function(Node):
    """`captured` names the variables of enclosing functions that it, or a function in it, uses."""

    name: str
    symbol: str
    at: Span
    parameters: list[Parameter]
    body: list[Statement]
    receiver: Receiver
    owner: int | None
    nested: bool
    captured: list[str]
    returns: Expression | None


class Namespace(Node):
    """The body of a module or class, with the positions of the statements that bind or alter each name."""

    body: list[Statement]
    bindings: dict[str, list[int]]


class Class(Node):
    """`fields` has the declared types in order; `writers` has the methods that assign each field.

    A class that is `part_of` another holds methods that are defined away from it. Any class that has all
    the methods that an interface `requires` counts as its heir.
    """

    name: str
    symbol: str
    at: Span
    bases: list[Expression]
    namespace: Namespace
    fields: dict[str, Expression]
    writers: dict[str, list[int]]
    part_of: Expression | None = None
    requires: list[str] = []


class Module(Node):
    """`wildcards` are the specifiers whose every name it imports; `rebound` has, for each variable that is
    set from a function inside its own scope, the functions that set it. `stored` has, for the name of a
    field, the closures and outer names that the module puts into such a field of any object."""

    namespace: Namespace
    functions: list[Function]
    classes: list[Class]
    wildcards: list[str]
    rebound: dict[str, list[int]]
    stored: dict[str, list[Expression]] = {}


class Faults(msgspec.Struct, array_like=True, gc=False):
    """The lines where parsing had to recover, and how many of the file's calls it lost there."""

    lines: list[int] = []
    lost_calls: int = 0
    calls: int = 0
    is_left_open: bool = False

    @property
    def hide_much(self) -> bool:
        """Unless a quote or bracket is left open, what seems lost is often a macro and no code."""
        if self.is_left_open:
            return self.lost_calls >= min(20, max(3, self.calls / 10))
        return self.lost_calls >= max(10, self.calls / 2)


class Outline(Node):
    """What the rest of a program needs to know about a module without decoding it.

    `imports` pairs a specifier with a name taken from it, or with "". `methods` maps a method's name to
    the indexes of the classes that define it. `defines` has the names that it shares with the other files of
    its `package`, and `stores` the keys of its `Module.stored`.
    """

    imports: list[tuple[str, str]]
    methods: dict[str, list[int]]
    faults: Faults
    package: str = ""
    defines: list[str] = []
    stores: list[str] = []
