"""What typed languages add: declared types, errors as results, arguments to fill in, and accessors."""

from __future__ import annotations

import re

from msgspec.structs import replace

from contract.code import ir
from domains.security.surface.checks import NOTHING_PROVED, Checks, Form, Guard, Proof, proves
from domains.security.surface.trace import Origin, Source, input_names, inputs_in
from domains.security.surface.walk import conditions, members, queries, replies
from domains.security.surface.walk.globals import class_of
from domains.security.surface.walk.meanings import (
    RECORD,
    RESPONSE,
    STORE,
    UNKNOWN,
    Meaning,
    Routine,
    Scope,
    altered,
    origins_of,
)
from domains.security.surface.walk.state import Arguments, Walk
from domains.security.taint.referents import FunctionRef, Instance
from domains.security.taint.values import Value

_ACCESSOR = re.compile(r"(get|is|set)([A-Z]\w*)")
_MOST_IMPLEMENTATIONS = 4
_FEW_INPUTS = 8
_DIGEST = "%digest"
_KEYLESS = Origin(Source.KEYLESS_DIGEST, intact=False)


def declared(walk: Walk, annotation: ir.Expression | None) -> Meaning | None:
    """What a value is, going by its type alone."""
    while isinstance(annotation, ir.Item | ir.Sequence):
        annotation = annotation.key if isinstance(annotation, ir.Item) else next(iter(annotation.items), None)
    if not isinstance(annotation, ir.Name | ir.Member):
        return None
    kind = members.recognised(walk, walk.globals.evaluate(Scope(walk.scope.path), annotation))
    if own := kind.code and class_of(kind.code):
        return Meaning(own.definition.name, code=Value(referents=(Instance(own),)))
    return kind if kind.name.startswith("%") else None


def implementations(walk: Walk, owner: Meaning, name: str) -> tuple[Routine, ...]:
    """The methods that a call through an interface may run, if they are few. Stand-ins do not count."""
    own = owner.code and class_of(owner.code)
    if not own or owner.name in (STORE, RECORD):
        return ()
    heirs = [
        Meaning(heir.definition.name, owner.origins, code=Value(referents=(Instance(heir, exact=True),)))
        for heir in walk.engine.classes.overrides(own, name, _MOST_IMPLEMENTATIONS)
        if "stand-in" not in walk.vocabulary.of_word(heir.definition.name)
    ]
    return tuple([routine for heir in heirs for routine in members.read(walk, heir, name).routines])


def overload(walk: Walk, routine: Routine, count: int) -> Routine:
    """The method of the same name that takes so many arguments, if this one does not."""
    function = routine.function
    if function is None or routine.is_bare or function.function.nested or _takes(function) == count:
        return routine
    own, name = walk.engine.classes.owner_of(function), function.function.name
    for ancestor in walk.globals.ancestors(own) if own and function != walk.handler else ():
        for other in (walk.engine.classes.attribute(ancestor, name) or Value()).referents:
            if isinstance(other, FunctionRef) and _takes(other) == count:
                return replace(routine, function=other)
    return routine


def _takes(function: FunctionRef) -> int:
    return len(function.function.parameters) - bool(function.function.receiver)


def set_property(walk: Walk, callee: ir.Member, owner: Meaning, arguments: Arguments) -> None:
    """Keep what a setter is given in the variable that holds its plain object."""
    match = _ACCESSOR.fullmatch(callee.name)
    if not (match and match[1] == "set" and len(arguments.all) == 1 and owner.code) or owner.query:
        return
    if isinstance(callee.owner, ir.Name) and (scope := walk.scope.holding(callee.owner.name)):
        fields = {**(owner.fields or {}), match[2][0].lower() + match[2][1:]: arguments.all[0]}
        origins = owner.origins | altered(arguments.all[0].origins)
        scope.variables[callee.owner.name] = replace(owner, origins=origins, fields=fields)


def verdict_of_helper(walk: Walk, helper: ir.Function, arguments: Arguments) -> Checks:
    """A team's way to reply may keep the status in an object. Its name or its arguments still tell."""
    words = walk.vocabulary.of_word(helper.name)
    if "question" in words or not any(each.name == RESPONSE or each.fields for each in arguments.all):
        return NOTHING_PROVED
    for status in arguments.all:
        if status.name.rpartition(".")[2].startswith("Status"):
            return replies.verdict_of_status(walk, status)
    is_reply = arguments.positions and arguments.positions[0].name == RESPONSE
    return replies.verdict_of(walk, helper.name, arguments) if is_reply else NOTHING_PROVED


def note_doubtful_guard(walk: Walk, definition: ir.Function, answer: Meaning) -> None:
    """A function that is named as a guard, and that identifies the caller on only some of its paths."""
    is_guard = "guard" in walk.vocabulary.of_word(definition.name) and answer.truth is None
    if is_guard and walk.in_handler and not answer.routines and not proves(walk.proved, Proof.AUTHENTICATED):
        walk.trace.partial_guards.add(Guard(Form.INLINE, definition.name, walk.site))


def is_beside_the_point(walk: Walk, function: FunctionRef, given: list[Meaning]) -> bool:
    """Whether a function deep in a handler only logs, or only works on something made of many inputs."""
    if "logging" in walk.vocabulary.of_word(function.function.name):
        return True
    if len(input_names(origins_of(given))) <= _FEW_INPUTS or any(
        each.name.startswith("%s") for each in given
    ):
        return False
    classes = [own for each in given if each.code and (own := class_of(each.code))]
    fields = [name for own in classes for name in walk.globals.model_of(own).fields]
    return not any("store" in walk.vocabulary.of_name(name) for name in fields)


def result(whole: Meaning, position: Meaning, is_error: bool) -> Meaning:
    """One of a call's several results. A library's first is its value, and the rest say if there is one."""
    assert isinstance(position.constant, int)
    if results := whole.field("%results"):
        return results.field(position.constant) or UNKNOWN
    if is_error:
        return as_error(whole)
    return conditions.truth_of(whole) if position.constant else whole


def as_error(value: Meaning) -> Meaning:
    """The error that is there just when the value is not."""
    return Meaning("error", if_true=value.if_false, if_false=value.if_true)


def fill(walk: Walk, node: ir.Call, sorts: frozenset[str], data: Meaning) -> Meaning:
    """Put what a call has read into the variables that it was handed."""
    only = int("fills-second" in sorts)
    if data.query and len(node.arguments) > only:
        data = _as_declared(walk, data, node.arguments[only])
    for target in node.arguments if "fills-all" in sorts else node.arguments[only : only + 1]:
        if isinstance(target, ir.Name) and (scope := walk.scope.holding(target.name)):
            is_one_column = len(node.arguments) > 1 and "fills-all" in sorts
            scope.variables[target.name] = members.read(walk, data, target.name) if is_one_column else data
        elif isinstance(target, ir.Member) and isinstance(target.owner, ir.Name):
            walk.scope.variables[target.owner.name] = data
    return data


def _as_declared(walk: Walk, record: Meaning, target: ir.Expression) -> Meaning:
    """The type of the variable that a row is read into tells its fields, and whether it hides any."""
    assert record.query is not None
    holder = target.owner if isinstance(target, ir.Member) else target
    code = walk.evaluate(holder).code if isinstance(holder, ir.Name) else None
    own = code and class_of(code)
    if not own:
        record.query.is_narrowed = True
        return record
    record.query.model = record.query.model or walk.globals.model_of(own)
    texts = [walk.engine.program.text_of(each.path, each.definition) for each in walk.globals.ancestors(own)]
    signs = walk.vocabulary.signs["type-hides-fields"]
    record.query.is_narrowed |= any(
        walk.globals.home_of(own, name) for name in walk.vocabulary.listed("shapes-itself")
    )
    record.query.is_narrowed |= any(re.search(sign.encode(), text) for sign in signs for text in texts)
    return replace(record, code=code)


def digest(walk: Walk, node: ir.Call, sorts: frozenset[str], owner: Meaning, arguments: Arguments) -> Meaning:
    """Make a digest, or feed one. Whatever is not plainly the client's may be its key."""
    origins = altered(origins_of([owner, *arguments.all]))
    if "digests" in sorts:
        origins |= {_KEYLESS}
    if "fast-digest" in sorts:
        origins |= {Origin(Source.FAST_DIGEST, site=walk.site)}
    if any(each.subject or each.fields or not inputs_in(each.origins) for each in arguments.all):
        origins -= {_KEYLESS}
    made = Meaning(_DIGEST, origins)
    match node.callee:
        case ir.Member(owner=ir.Name(name=name)) if scope := walk.scope.holding(name):
            scope.variables[name] = made
    return made


def accessor(walk: Walk, owner: Meaning, name: str, arguments: Arguments) -> Meaning | None:
    """A getter or a setter that no source shows: one that is generated, or a record's."""
    match = _ACCESSOR.fullmatch(name)
    if match is None and not arguments.all and _is_whole_body(owner):
        return members.read(walk, owner, name)
    if match is None or not owner.origins or len(arguments.positions) != (match[1] == "set"):
        return None
    if match[1] != "set":
        return members.read(walk, owner, name if match[1] == "is" else match[2])
    if owner.query:
        queries.set_field(walk, owner, match[2], arguments.positions[0])
    return UNKNOWN


def _is_whole_body(value: Meaning) -> bool:
    return bool(value.origins) and all(
        each.channel == "body" and each.intact and not each.name for each in value.origins
    )
