"""The things that a value can be, other than data: code, classes, objects and modules."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING, TypeAlias

import msgspec

from contract.code import ir

if TYPE_CHECKING:
    from domains.security.taint.catalog import Api
    from domains.security.taint.schema import Convention, Entry


class FunctionRef(msgspec.Struct, frozen=True, gc=False):
    path: str
    function: ir.Function


class ClassRef(msgspec.Struct, frozen=True, gc=False):
    path: str
    definition: ir.Class


class Instance(msgspec.Struct, frozen=True, gc=False):
    """An object of a project's class. Unless `exact`, it may be of a subclass."""

    of: ClassRef
    exact: bool = False


class ModuleRef(msgspec.Struct, frozen=True, gc=False):
    path: str


class Origin(msgspec.Struct, frozen=True, gc=False):
    """Where a value was made."""

    path: str
    at: ir.Span


class Registrar(msgspec.Struct, frozen=True, gc=False):
    """A decorator, such as the result of `app.route("/")`, that will make a function an entry point."""

    entry: Entry | Convention
    route: str | None
    template: str | None


class Foreign(enum.Enum):
    """Something from a library that the models do not describe."""

    CODE = enum.auto()
    OBJECT = enum.auto()


Referent: TypeAlias = "FunctionRef | ClassRef | Instance | ModuleRef | Origin | Registrar | Foreign | Api"
