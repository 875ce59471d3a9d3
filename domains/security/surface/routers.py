"""Work out which routers a route hangs under, and so its whole path and the guards before it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from contract.code import ir
from domains.security.surface.checks import Form, Guard, Site
from domains.security.surface.leads import last_name
from domains.security.surface.walk.globals import Globals, class_of
from domains.security.surface.walk.meanings import Meaning, Scope
from domains.security.surface.wiring import Attachment, Making, making_of, makings_of, routers_inside
from domains.security.taint.catalog import Api
from domains.security.taint.referents import FunctionRef, ModuleRef
from domains.security.taint.statements import Interpreter

_WHOLE_FILE = ir.span(0, 0xFFFFFFFF)
_MOST_NESTING = 8
_UNKNOWN_PREFIX = "/*"


class Stage(NamedTuple):
    """A guard to run before the handler, and whom to credit with what it proves."""

    credit: Guard
    guard: Meaning


class _Use(NamedTuple):
    stage: Stage
    under: str
    # The code in which the routes that come before it go without it.
    ordered_in: ir.Span = 0


class _Mount(NamedTuple):
    parent: Site | None
    prefix: str
    stages: list[Stage]
    site: Site


class Position(NamedTuple):
    path: str | None
    stages: list[Stage]
    root: Site | None


def scope_of(frame: Interpreter) -> Scope:
    return Scope(frame.path, wired=frame.variables if frame.function else {})


class Routers:
    """A router is known by the call that made it. A list of routes or a function that adds them is known
    by the text that it covers, and a view set by its class."""

    def __init__(self, known: Globals) -> None:
        self._globals = known
        self._engine = known.engine
        self._prefixes: dict[Site, str] = {}
        self._uses: dict[Site, list[_Use]] = {}
        self._mounts: dict[Site, _Mount] = {}
        self._regions: dict[str, list[Site]] = {}
        self._made: set[Site] = set()
        self.mounting_calls: set[Site] = set()

    def router_of(self, frame: Interpreter, node: ir.Expression, depth: int = 0) -> Site | None:
        """The router that an expression stands for, at the start of whatever chain of calls."""
        if isinstance(node, ir.Call) and "branches" in self._engine.vocabulary(frame.path).of_name(
            last_name(node)
        ):
            return self._branch(frame, node.callee, node.arguments, node.at, depth)
        if isinstance(node, ir.Call):
            inner = isinstance(node.callee, ir.Member) and self.router_of(frame, node.callee.owner, depth)
            return inner or self._introduce(frame, node)
        if not isinstance(node, ir.Name | ir.Member | ir.Import) or depth == _MOST_NESTING:
            return None
        making = making_of(frame.evaluate(node))
        if making:
            return self.router_of(making.frame, making.node, depth + 1)
        if isinstance(node, ir.Member):
            return self.router_of(frame, node.owner, depth)
        is_parameter = frame.function and any(
            each.name == last_name(node) for each in frame.function.parameters
        )
        return Site(frame.path, frame.function.at) if frame.function and is_parameter else None

    def _branch(
        self,
        frame: Interpreter,
        callee: ir.Expression,
        arguments: list[ir.Expression],
        at: ir.Span,
        depth: int = 0,
    ) -> Site:
        """A router that is made from another, with a prefix and guards. A closure that is given fills it."""
        site = Site(frame.path, at)
        known = self._mounts.get(site)
        # A function that is handed a router is also run by itself, and then knows nothing above it.
        if site not in self._made or (known and known.parent not in self._made):
            self._made.add(site)
            parent = self.router_of(frame, callee.owner, depth) if isinstance(callee, ir.Member) else None
            if known and parent not in self._made:
                return site
            prefix = "".join(
                frame.evaluate(node).text or "" for node in arguments[:1] if not isinstance(node, ir.Closure)
            )
            if not prefix and "takes-prefix" in self._engine.vocabulary(frame.path).of_name(
                last_name(callee)
            ):
                prefix = "" if arguments and isinstance(arguments[0], ir.Constant) else _UNKNOWN_PREFIX
            fillers = self._engine.fillers(frame, arguments)
            given = [
                node
                for node in arguments[bool(prefix) :]
                if not isinstance(node, ir.Constant) and node not in fillers
            ]
            stages = [stage for node in given for stage in self.stages(frame, node, Form.ROUTER)]
            closures = [frame.module.functions[node.function] for node in fillers]
            for child in (site, *(Site(frame.path, each.at) for each in closures)):
                self._mounts[child] = _Mount(parent, prefix, stages, site)
        return site

    def _inside(self, frame: Interpreter, node: ir.Expression, serving: set[Site]) -> list[Site]:
        """The routers that an expression is, or that it wraps in middleware."""
        routers = self._children(Attachment(frame, ir.UNKNOWN, [], [], 0), node, serving)
        wrapped = node.arguments[-1:] if isinstance(node, ir.Call) and not routers else []
        return routers or [child for given in wrapped for child in self._inside(frame, given, serving)]

    def _made_by(self, makings: list[Making]) -> list[Site]:
        return [router for each in makings if (router := self.router_of(each.frame, each.node))]

    def wrap(self, frame: Interpreter, call: ir.Call, inside: list[Making]) -> None:
        """Middleware that is given a whole router as its next handler guards all of its routes."""
        for stage in self.stages(frame, call.callee, Form.ROUTER):
            function = stage.guard.routines[0].function if stage.guard.routines else None
            if len(call.arguments) == 1 and (function is None or self._takes_next(function)):
                for router in self._made_by(inside):
                    self._uses.setdefault(router, []).insert(0, _Use(stage, ""))

    def _takes_next(self, function: FunctionRef) -> bool:
        of_name = self._engine.vocabulary(function.path).of_name
        return any(
            "next" in of_name(self._globals.type_name(function.path, each.annotation))
            for each in function.function.parameters
        )

    def hands_on(self, frame: Interpreter, call: ir.Call, serving: set[Site]) -> bool:
        """Whether the handler that a call registers is a router, which then serves its own routes."""
        children = [child for node in call.arguments[1:] for child in self._inside(frame, node, serving)]
        parent = self.router_of(frame, call.callee.owner) if isinstance(call.callee, ir.Member) else None
        children = [child for child in children if child != parent]
        for child in children:
            mount = _Mount(parent, self._stripped(frame, call.arguments[-1]), [], Site(frame.path, call.at))
            self._mounts.setdefault(child, mount)
        return bool(children)

    def _stripped(self, frame: Interpreter, node: ir.Expression) -> str:
        """The prefix that is taken off the path before it gets to the router inside."""
        if not isinstance(node, ir.Call) or not node.arguments:
            return ""
        if "strips-prefix" in self._engine.vocabulary(frame.path).of_name(last_name(node)):
            return frame.evaluate(node.arguments[0]).text or ""
        return self._stripped(frame, node.arguments[-1])

    def _introduce(self, frame: Interpreter, node: ir.Call) -> Site:
        site = Site(frame.path, node.at)
        if site not in self._made:
            self._made.add(site)
            self._prefixes[site], stages = self.options(frame, node.arguments, node.keywords, Form.ROUTER)
            self._uses.setdefault(site, []).extend(_Use(stage, "") for stage in stages)
        return site

    def options(
        self,
        frame: Interpreter,
        arguments: list[ir.Expression],
        keywords: list[tuple[str | None, ir.Expression]],
        form: Form,
    ) -> tuple[str, list[Stage]]:
        """The prefix and the guards among a call's keywords and objects of options."""
        of_name = self._engine.vocabulary(frame.path).of_name
        prefix = ""
        stages: list[Stage] = []
        for name, node in named_options(arguments, keywords):
            if "prefix-option" in of_name(f"%option.{name}"):
                prefix = frame.evaluate(node).text or ""
            elif "guard-option" in of_name(f"%option.{name}"):
                stages += self.stages(frame, node, form)
        return prefix, stages

    def stages(self, frame: Interpreter, node: ir.Expression, form: Form) -> Iterator[Stage]:
        if isinstance(node, ir.Sequence):
            for item in node.items:
                yield from self.stages(frame, item, form)
            return
        if isinstance(node, ir.Call) and "includes" in self._engine.vocabulary(frame.path).of_name(
            last_name(node)
        ):
            return
        guard = self._globals.evaluate(scope_of(frame), node)
        is_listed = guard.arguments and "injects" in self._engine.vocabulary(frame.path).of_name(guard.name)
        named = node.arguments[0] if is_listed and isinstance(node, ir.Call) and node.arguments else node
        function = guard.routines[0].function if guard.routines else None
        at = getattr(node, "at", 0) or (function.function.at if function else 0)
        name = last_name(named)
        if (
            function
            and frame.language.is_typed
            and "adapter" in self._engine.vocabulary(frame.path).of_word(name)
        ):
            name = function.function.symbol.partition(".<")[0]
        yield Stage(Guard(form, name, Site(frame.path, at)), guard)

    def attach(self, attachment: Attachment, serving: set[Site]) -> None:
        """`serving` has the routers that have routes, or that something is attached to."""
        frame, callee, site = attachment.frame, attachment.callee, Site(attachment.frame.path, attachment.at)
        if self.branch(attachment):
            return
        parent = self.router_of(frame, callee.owner) if isinstance(callee, ir.Member) else None
        prefix, stages = self.options(frame, attachment.arguments, attachment.keywords, Form.ROUTER)
        children = []
        for node in attachment.arguments:
            is_text = isinstance(node, ir.Constant | ir.Interpolation | ir.Name) and frame.evaluate(node).text
            if is_text:
                prefix = (
                    is_text if is_text[:1] == "/" or "mounts-views" in self._sorts(attachment) else prefix
                )
            elif found := self._children(attachment, node, serving):
                children += found
            elif node is attachment.arguments[0] and _is_data(frame, node) and attachment.arguments[1:]:
                prefix = _UNKNOWN_PREFIX
            elif not isinstance(node, ir.Mapping) and "guards-router" in self._sorts(attachment):
                stages += self.stages(frame, node, Form.ROUTER)
        for child in children:
            if child != parent:
                self._mount(child, _Mount(parent, prefix, stages, site))
        if parent and not children:
            ordered_in = self._ordered_in(attachment)
            self._uses.setdefault(parent, []).extend(_Use(stage, prefix, ordered_in) for stage in stages)

    def _ordered_in(self, attachment: Attachment) -> ir.Span:
        frame = attachment.frame
        if "in-order" not in self._sorts(attachment) or self.is_on(frame, attachment.callee, "unordered"):
            return 0
        return frame.function.at if frame.function and frame.language.is_typed else _WHOLE_FILE

    def is_on(self, frame: Interpreter, callee: ir.Expression, sort: str) -> bool:
        """Whether it is a method of a router whose type is of this sort."""
        if not frame.language.is_typed or not isinstance(callee, ir.Member):
            return False
        of_name = self._engine.vocabulary(frame.path).of_name
        owners = frame.evaluate(callee.owner).referents
        return any(isinstance(each, Api) and sort in of_name(each.name) for each in owners)

    def branch(self, attachment: Attachment) -> Site | None:
        if "branches" not in self._sorts(attachment):
            return None
        return self._branch(attachment.frame, attachment.callee, attachment.arguments, attachment.at)

    def _sorts(self, attachment: Attachment) -> frozenset[str]:
        return self._engine.vocabulary(attachment.frame.path).of_name(last_name(attachment.callee))

    def _children(self, attachment: Attachment, node: ir.Expression, serving: set[Site]) -> list[Site]:
        """The routers that an argument may be: one that a factory returns, or each that a loop goes over."""
        frame = attachment.frame
        if isinstance(node, ir.Mapping | ir.Sequence | ir.Constant | ir.Closure):
            return []
        value = frame.evaluate(node)
        if "mounts-views" in self._sorts(attachment):
            if own := class_of(value):
                return [Site(own.path, own.definition.at)]
            for referent in value.referents:
                if isinstance(referent, FunctionRef):
                    return [Site(referent.path, referent.function.at)]
        made = self._made_by([*makings_of(value), *routers_inside(value)])
        return [
            each for each in dict.fromkeys([self.router_of(frame, node), *made]) if each and each in serving
        ]

    def include(self, frame: Interpreter, call: ir.Call, prefix: str | None) -> bool:
        """Mount the routes that a call such as `path(prefix, include(...))` lists, if there are any."""
        for node in call.arguments:
            if isinstance(node, ir.Call) and "includes" in self._engine.vocabulary(frame.path).of_name(
                last_name(node)
            ):
                regions = list(self._regions_of(frame, node.arguments[0])) if node.arguments else []
                for region in regions:
                    self._mount(region, _Mount(None, prefix or "", [], Site(frame.path, call.at)))
                return bool(regions)
        return False

    def _regions_of(self, frame: Interpreter, node: ir.Expression) -> Iterator[Site]:
        match node:
            case ir.Constant(value=str(specifier)):
                for referent in frame.evaluate(ir.Import(specifier)).referents:
                    if isinstance(referent, ModuleRef):
                        yield Site(referent.path, _WHOLE_FILE)
            case ir.Sequence(items=[ir.Call(), *_] as items):
                spans = [ir.offsets(item.at) for item in items if isinstance(item, ir.Call)]
                yield Site(frame.path, ir.span(spans[0][0], spans[-1][1]))
            case ir.Sequence(items=[first, *_]):
                yield from self._regions_of(frame, first)
            case ir.Member(owner=ir.Name() as owner) if router := self.router_of(frame, owner):
                yield router
            case ir.Name(name=name):
                namespace = frame.module.namespace
                for position in namespace.bindings.get(name, ()):
                    if isinstance(statement := namespace.body[position], ir.Assign) and statement.at:
                        yield Site(frame.path, statement.at)

    def _mount(self, child: Site, mount: _Mount) -> None:
        self.mounting_calls.add(mount.site)
        if self._mounts.setdefault(child, mount) is mount:
            self._regions.setdefault(child.path, []).append(child)

    def is_mounted(self, site: Site) -> bool:
        return site in self._mounts

    def position(self, router: Site | None, site: Site, path: str | None) -> Position:
        """Climb from a registration to the application. The outermost guards come first."""
        stages: list[Stage] = []
        root = router
        for _ in range(_MOST_NESTING):
            if router:
                root, local = router, path
                path = joined(self._prefixes.get(router), path)
                uses = self._uses.get(router, ())
                stages[:0] = [use.stage for use in uses if _applies(use, site, local)]
            mount = self._mounts.get(router) if router else None
            mount = mount or self._mount_round(router or site)
            if mount is None:
                break
            stages[:0] = mount.stages
            router, site, path = mount.parent, mount.site, joined(mount.prefix, path)
        return Position(path and f"/{path.lstrip('/^')}" if path != "" else "/", stages, root)

    def _mount_round(self, site: Site) -> _Mount | None:
        start, end = ir.offsets(site.at)
        holding = [
            (last - first, region)
            for region in self._regions.get(site.path, ())
            for first, last in [ir.offsets(region.at)]
            if first <= start and end <= last
        ]
        return self._mounts[min(holding)[1]] if holding else None


def _is_data(frame: Interpreter, node: ir.Expression) -> bool:
    """Whether it is a member of the project's own data, which may be a path and is no guard."""
    return (
        isinstance(node, ir.Member) and node.name in ("path", "prefix") and not frame.evaluate(node).referents
    )


def named_options(
    arguments: list[ir.Expression], keywords: list[tuple[str | None, ir.Expression]]
) -> Iterator[tuple[str, ir.Expression]]:
    yield from ((name, node) for name, node in keywords if name)
    for argument in arguments:
        for key, node in argument.entries if isinstance(argument, ir.Mapping) else ():
            if isinstance(key, ir.Constant) and isinstance(key.value, str):
                yield key.value, node


def _applies(use: _Use, site: Site, path: str | None) -> bool:
    added = use.stage.credit.site
    is_earlier = added.path == site.path and ir.offsets(site.at)[1] <= ir.offsets(added.at)[0]
    if use.ordered_in and is_earlier and ir.offsets(use.ordered_in)[0] <= ir.offsets(site.at)[0]:
        return False
    return path is None or is_under(path, use.under)


def is_under(path: str, pattern: str) -> bool:
    """Whether a path is at or below one that may have placeholders, or end in a wildcard."""
    wanted = [part for part in pattern.split("/") if part and not part.endswith(("*", "*)"))]
    parts = [part for part in path.split("/") if part]
    return len(parts) >= len(wanted) and all(
        part in (other, "*") or other[0] in ":{<" for part, other in zip(parts, wanted, strict=False)
    )


def joined(prefix: str | None, path: str | None) -> str | None:
    if not prefix or path is None:
        return path
    return f"{prefix.rstrip('/')}/{path.lstrip('/^')}" if path else prefix
