"""Turn what the wiring registered into handlers with their paths and guards."""

from __future__ import annotations

import re
from collections.abc import Iterator

from contract.code import ir
from domains.security.surface.checks import Form, Guard, Site
from domains.security.surface.conventions import Conventions
from domains.security.surface.defaults import Defaults
from domains.security.surface.endpoint import Endpoint
from domains.security.surface.leads import last_name
from domains.security.surface.routers import Routers, Stage, joined, named_options, scope_of
from domains.security.surface.routes import Unresolved
from domains.security.surface.views import Views
from domains.security.surface.walk.globals import Globals, class_of
from domains.security.surface.walk.meanings import UNKNOWN, Meaning, Routine
from domains.security.surface.wiring import Attachment, Registration, making_of
from domains.security.taint import values
from domains.security.taint.referents import ClassRef, FunctionRef, Registrar
from domains.security.taint.schema import Entry
from domains.security.taint.statements import Interpreter

_ROUTED_FOLDER = re.compile(
    r"(?:^|.*/)(?:app|pages|routes|functions)(|/.*?)(?:/(?:route|page|index|\+[\w.]+))?\.\w+$"
)
_OUT_OF_SIGHT = "its handler is not code of this project, or is worked out at run time"
_GROUP = re.compile(r"/\([^/]*\)")


class Registrations:
    def __init__(self, known: Globals, views: Views, defaults: Defaults) -> None:
        self._globals = known
        self._engine = known.engine
        self._views = views
        self._defaults = defaults
        self._routers = Routers(known)
        self._conventions = Conventions(known, views, self._routers)
        self.unresolved: list[Unresolved] = []

    def find(self) -> list[Endpoint]:
        """A view is one endpoint, whatever handlers it has."""
        registrations = self._routing()
        serving = self._attach(registrations)
        registrations = [
            each for each in registrations if not self._hands_to_router(each.frame, each.call, serving)
        ]
        found = [each for registration in registrations for each in self._registered(registration)]
        found += self._left_over(registrations, serving)
        # A registration with no path, such as a decorator that only adapts a view, yields to one with a path.
        placed = {each.function for each in found if each.path is not None}
        found = [each for each in found if each.path is not None or each.function not in placed]
        taken: set[object] = {each.function for each in found} | {
            each.view for each in found if each.path and not each.function
        }
        found += self._conventions.find(taken)
        served = [each for each in found if each.view and not each.function]
        found = [each for endpoint in found for each in self._conventions.in_heirs(endpoint, served, taken)]
        for each in served:
            assert each.view is not None
            each.is_view_set = self._routers.is_mounted(Site(each.view.path, each.view.definition.at))
        return found

    def _routing(self) -> list[Registration]:
        """One registration for each call and handler, preferring those whose router is known."""
        kept: dict[object, Registration] = {}
        for each in self._engine.registrations:
            of_name = self._engine.vocabulary(each.frame.path).of_name
            sorts = of_name(last_name(each.call)) if each.call else None
            is_hook = (
                self._is_hook_file(each.frame.path)
                if sorts is None
                else sorts & {"guards-router", "no-route"}
            )
            if is_hook or "no-route" in of_name(f"%style.{each.registrar.entry.style}"):
                continue
            key = (
                each.call or (each.frame.path, each.handler.referents),
                each.decoration,
                each.registrar.route,
            )
            if key not in kept or (each.call and _is_made(each.frame, each.call)):
                kept[key] = each
        with_path = {each.call for each in kept.values() if each.registrar.route is not None}
        return [
            each
            for each in kept.values()
            if each.registrar.route is not None or each.call not in with_path - {None}
        ]

    def _hands_to_router(self, frame: Interpreter, call: ir.Call | None, serving: set[Site]) -> bool:
        return bool(call and frame.language.is_typed and self._routers.hands_on(frame, call, serving))

    def _is_hook_file(self, path: str) -> bool:
        return any(hook.file.search(path) for hook in self._engine.vocabulary(path).hooks)

    def _router(self, frame: Interpreter, callee: ir.Expression | None) -> Site | None:
        return self._routers.router_of(frame, callee.owner) if isinstance(callee, ir.Member) else None

    def _attach(self, registrations: list[Registration]) -> set[Site]:
        """Put the routers together, and give those that serve anything.

        A call whose handler the engine did not find joins the registrations, since a walk may find it.
        """
        kept: dict[object, Attachment] = {}
        for each in self._engine.attachments:
            key = each.frame.path, each.at, each.callee
            if key not in kept or not each.frame.language.is_typed or _is_made(each.frame, each.callee):
                kept[key] = each
            if each.frame.language.is_typed:
                self._routers.branch(each)
        attachments = list(kept.values())
        callees = [(each.frame, each.call and each.call.callee) for each in registrations]
        callees += [(each.frame, each.callee) for each in attachments]
        serving = {router for frame, callee in callees if (router := self._router(frame, callee))}
        for attachment in attachments:
            sorts = self._engine.vocabulary(attachment.frame.path).of_name(last_name(attachment.callee))
            if "protects-application" in sorts:
                self._defaults.attach(attachment)
            else:
                self._routers.attach(attachment, serving)
        for call, (frame, inside) in list(self._engine.wrappings.items()):
            self._routers.wrap(frame, call, inside)
        used = {each.call for each in self._engine.registrations}
        # Copied, as looking into a call can run code that holds more of them.
        for registrar, frame, call in list(self._engine.idle_calls.values()):
            if call in used or not isinstance(registrar.entry, Entry):
                continue
            used.add(call)
            route = registrar.route or _first_text(frame, call)
            is_given_handler = registrar.entry.handlers and registrar.entry.route and len(call.arguments) > 1
            if is_given_handler and not (
                self._routers.include(frame, call, route) or self._hands_to_router(frame, call, serving)
            ):
                registrations.append(
                    Registration(Registrar(registrar.entry, route, None), values.UNKNOWN, frame, call, None)
                )
        return serving

    def _left_over(self, registrations: list[Registration], serving: set[Site]) -> Iterator[Endpoint]:
        """The calls on a router that were given no code of the project. A library's login is a route."""
        styles = {
            self._router(each.frame, each.call and each.call.callee): each.registrar.entry
            for each in registrations
        }
        settled = {each.call for each in self._engine.registrations} | {
            each[2] for each in self._engine.idle_calls.values()
        }
        for call, frame in self._engine.verb_calls.items():
            route = None if call in settled else _first_text(frame, call)
            router = self._router(frame, call.callee) if route and route.startswith("/") else None
            if router is None or router not in serving or router not in styles:
                continue
            site = Site(frame.path, call.at)
            path, stages, root = self._routers.position(router, site, route)
            stages += [
                stage
                for node in call.arguments[1:]
                for stage in self._routers.stages(frame, node, Form.MIDDLEWARE)
            ]
            vocabulary, name = self._engine.vocabulary(frame.path), stages[-1].guard.name if stages else ""
            if "by-password" in vocabulary.of_name(name):
                methods = (vocabulary.methods[last_name(call)],)
                yield Endpoint(styles[router].style, site, name, UNKNOWN, path, methods, root, stages)
            else:
                self.unresolved.append(Unresolved(site, path, _OUT_OF_SIGHT))

    def _registered(self, registration: Registration) -> Iterator[Endpoint]:
        registrar, value, frame, call, decoration = registration
        if registrar.route is None and (paths := _listed_paths(frame, call, decoration)):
            for path in paths:
                one = Registrar(registrar.entry, path, registrar.template)
                yield from self._registered(registration._replace(registrar=one))
            return
        site = Site(frame.path, call.at if call else 0)
        endpoint = Endpoint(
            registrar.entry.style, site, "", self._globals.meaning(value, ""), registrar.route
        )
        if call:
            self._read_call(endpoint, registration, call)
        elif not decoration:
            self._read_export(endpoint, registration)
        if decoration and isinstance(function := next(iter(value.referents), None), FunctionRef):
            self._read_decoration(endpoint, registration, function)
        if not self._name(endpoint):
            if call or endpoint.methods:
                self.unresolved.append(Unresolved(site, endpoint.path, _OUT_OF_SIGHT))
            return
        is_in_view = endpoint.view and endpoint.function
        if endpoint.view and is_in_view:
            self._place_in_view(endpoint, endpoint.view, call)
        router = (
            None if self._is_chained(endpoint.style, frame) else self._router(frame, call and call.callee)
        )
        anchor = (
            Site(endpoint.view.path, endpoint.view.definition.at) if endpoint.view and is_in_view else site
        )
        endpoint.path, stages, endpoint.router = self._routers.position(router, anchor, endpoint.path)
        endpoint.stages[:0] = stages
        yield endpoint

    def _is_chained(self, style: str, frame: Interpreter) -> bool:
        return "chained" in self._engine.vocabulary(frame.path).of_name(f"%style.{style}")

    def _read_call(self, endpoint: Endpoint, registration: Registration, call: ir.Call) -> None:
        frame, vocabulary = registration.frame, self._engine.vocabulary(registration.frame.path)
        options = dict(named_options(call.arguments, call.keywords))
        method = vocabulary.methods.get(last_name(call)) or vocabulary.methods.get(
            last_name(call).removeprefix("add_")
        )
        listed = [options.get("methods"), options.get("method"), *([] if method else call.arguments[:1])]
        listed += [node for link in _links(call) for node in self._engine.method_lists.get(link, ())]
        items = [item for node in filter(None, listed) for item in self._evaluate(frame, node).items()]
        texts = [item.text.lower() if item.text else item.name.rpartition(".")[2] for item in items]
        if endpoint.path and (first := endpoint.path.partition(" "))[0] in vocabulary.methods.values():
            texts, endpoint.path = [first[0].lower()], first[2].strip()
        endpoint.methods = tuple(
            dict.fromkeys(vocabulary.methods[text] for text in texts if text in vocabulary.methods)
        )
        if not endpoint.methods and (method or "gets-by-default" in vocabulary.of_name(last_name(call))):
            endpoint.methods = (method or "GET",)
        if endpoint.path and frame.language.is_typed:
            # A path that is joined from parts may have a slash on both sides of a seam.
            endpoint.path = endpoint.path.replace("//", "/")
        if endpoint.path is None and isinstance(call.callee, ir.Member):
            is_in_router = "takes-router-path" in vocabulary.of_name(last_name(call))
            endpoint.path = "" if is_in_router else _path_in_chain(frame, call.callee.owner)
        endpoint.has_reply_schema = any(
            "shape-option" in vocabulary.of_name(f"%option.{name}") for name in options
        )
        form = Form.DEPENDENCY if registration.decoration else Form.MIDDLEWARE
        endpoint.stages = self._routers.options(frame, call.arguments, call.keywords, form)[1]
        if self._is_chained(endpoint.style, frame):
            endpoint.stages[:0] = self._chain(frame, call)
        if registration.decoration:
            return
        nodes: list[ir.Expression] = [
            node
            for node in call.arguments[_first_handler(registration) :]
            if not isinstance(node, ir.Mapping | ir.Constant)
        ]
        nodes += [
            node
            for name, node in options.items()
            if "handler-option" in vocabulary.of_name(f"%option.{name}")
        ]
        given = [stage for node in nodes for stage in self._routers.stages(frame, node, Form.MIDDLEWARE)]
        given = [Stage(stage.credit, item) for stage in given for item in stage.guard.items()]
        last = next((stage for stage in reversed(given) if stage.guard.routines or stage.guard.code), None)
        # A function that cannot pass the request on ends the chain, wherever it stands.
        ending = [stage for stage in given if self._cannot_pass_on(stage.guard, endpoint.style, frame)]
        last = ending[0] if ending else last
        if given and self._routers.is_on(frame, call.callee, "handler-first"):
            given = [*given[1:], last := given[0]]
        if not ending and given and "by-password" in vocabulary.of_name(given[-1].guard.name):
            endpoint.handler, endpoint.name = UNKNOWN, given[-1].guard.name
            endpoint.stages += given
        elif last:
            endpoint.handler, endpoint.alias = last.guard, last.credit.name
            if frame.language.is_typed and nodes:
                endpoint.alias = self._inner_name(frame, nodes[-1], last.guard) or endpoint.alias
            endpoint.stages += given[: given.index(last)]
            endpoint.misplaced = given[given.index(last) + 1 :] if ending else []

    def _inner_name(self, frame: Interpreter, node: ir.Expression, handler: Meaning) -> str | None:
        """What the handler is called inside the adapters that it is handed to."""
        given = (
            self._evaluate(frame, node).routines if isinstance(node, ir.Name | ir.Member | ir.Call) else ()
        )
        if not given or not handler.routines:
            return None
        if given[0].innermost.function != handler.routines[0].innermost.function:
            return None
        arguments = node.arguments if isinstance(node, ir.Call) else []
        inner = (self._inner_name(frame, each, handler) for each in arguments)
        return next(filter(None, inner), last_name(node))

    def _cannot_pass_on(self, given: Meaning, style: str, frame: Interpreter) -> bool:
        function = given.routines[0].function if given.routines else None
        parameters = frame.catalog.styles[style].parameters
        return bool(
            function
            and parameters
            and 0 < len(function.function.parameters) <= len(parameters)
            and "chains" in self._engine.vocabulary(frame.path).of_name(f"%style.{style}")
        )

    def _evaluate(self, frame: Interpreter, node: ir.Expression) -> Meaning:
        return self._globals.evaluate(scope_of(frame), node)

    def _chain(self, frame: Interpreter, node: ir.Expression) -> list[Stage]:
        """The middleware of a builder, each of whose steps makes a new one."""
        if isinstance(node, ir.Call) and isinstance(node.callee, ir.Member):
            is_use = self._engine.attaches(frame.path, node.callee)
            own = [
                each
                for given in node.arguments
                if is_use
                for each in self._routers.stages(frame, given, Form.MIDDLEWARE)
            ]
            return [*self._chain(frame, node.callee.owner), *own]
        making = isinstance(node, ir.Name | ir.Member) and making_of(frame.evaluate(node))
        return self._chain(making.frame, making.node) if making else []

    def _read_export(self, endpoint: Endpoint, registration: Registration) -> None:
        frame = registration.frame
        exported = getattr(registration.registrar.entry, "exports", ())
        for name in exported:
            value = self._engine.names.in_module(frame.path, name)
            if (
                value
                and value.referents == registration.handler.referents
                and self._exports(frame.path, name)
            ):
                method = self._engine.vocabulary(frame.path).methods.get(name)
                endpoint.methods = (*endpoint.methods, method) if method else endpoint.methods
                endpoint.handler, endpoint.name = self._globals.named(frame.path, name), name
        if exported and not endpoint.name and "." not in "".join(exported):
            endpoint.handler = UNKNOWN
        elif exported and (match := _ROUTED_FOLDER.match(frame.path)):
            endpoint.path = _GROUP.sub("", match[1]) or "/"

    def _exports(self, path: str, name: str) -> bool:
        """A module that imports another's handler, in order to call it, does not serve it."""
        if not self._globals.imported_as(path, name):
            return True
        return (
            re.search(rf"export\s*\{{[^}}]*\b{name}\b".encode(), self._engine.project.places.source(path))
            is not None
        )

    def _read_decoration(self, endpoint: Endpoint, registration: Registration, function: FunctionRef) -> None:
        """Only the decorators below the one that registers are part of the handler, if they wrap it."""
        assert registration.decoration is not None
        frame, decorators = registration.frame, registration.decoration.decorators
        wraps = frame.language.explicit_receiver and registration.registrar.route is not None
        position = decorators.index(registration.call) if wraps and registration.call in decorators else 0
        endpoint.decorators = (
            [node for node in decorators[position:] if node is not registration.call or not wraps],
            scope_of(frame),
        )
        endpoint.handler = Meaning(routines=(Routine(function, scope_of(frame)),))
        for node in decorators[:position]:
            endpoint.misplaced += self._routers.stages(frame, node, Form.DECORATOR)
        for node in decorators if endpoint.path is None else ():
            if isinstance(node, ir.Call) and "prefixes" in self._engine.vocabulary(frame.path).of_name(
                last_name(node)
            ):
                endpoint.path = _first_text(frame, node)
        if function.function.receiver:
            endpoint.view = self._engine.classes.owner_of(function)

    def _name(self, endpoint: Endpoint) -> bool:
        """Name the handler and find its definition. False if there is none."""
        inner = endpoint.handler.routines[0].innermost if endpoint.handler.routines else None
        holder = inner.wraps if inner else endpoint.handler
        if inner and inner.function:
            definition = inner.function.function
            is_anonymous = definition.name.startswith("<")
            endpoint.name = endpoint.name or (endpoint.alias if is_anonymous else definition.symbol)
            endpoint.site = Site(inner.function.path, definition.at)
        elif holder and holder.code and (own := class_of(holder.code)):
            if inner:
                endpoint.stages.append(Stage(Guard(Form.WRAPPER, "", endpoint.site), endpoint.handler))
            endpoint.view, endpoint.handler = own, UNKNOWN
            # Elsewhere, the names of the class's methods say which requests it serves.
            endpoint.methods = endpoint.methods if self._engine.unit(own.path)[1].is_typed else ()
        return bool(endpoint.view or endpoint.function or (endpoint.name and endpoint.stages))

    def _place_in_view(self, endpoint: Endpoint, view: ClassRef, call: ir.Call | None) -> None:
        """A method that registers itself hangs under its class's path."""
        prefix = self._views.protection(view).prefix
        if prefix is not None:
            endpoint.path = joined(f"/{prefix.lstrip('/')}", endpoint.path or "")
        elif endpoint.function and self._routers.is_mounted(Site(view.path, view.definition.at)):
            endpoint.path = f"{endpoint.function.function.name}/"


def _first_handler(registration: Registration) -> int:
    """Where no argument can be left out, those before the handlers are the method and the path."""
    entry = registration.registrar.entry
    if registration.frame.language.is_typed and isinstance(entry, Entry) and entry.handlers:
        return entry.handlers[0].position or 0
    return 0


def _links(node: ir.Expression) -> Iterator[ir.Expression]:
    """Each part of a chain of calls, from its end to its start."""
    yield node
    if isinstance(node, ir.Member | ir.Call):
        yield from _links(node.owner if isinstance(node, ir.Member) else node.callee)


def _is_made(frame: Interpreter, node: ir.Expression) -> bool:
    """Whether the router that a chain of calls starts from is known."""
    *_, start = _links(node)
    return isinstance(start, ir.Name) and making_of(frame.evaluate(start)) is not None


def _listed_paths(frame: Interpreter, call: ir.Call | None, decoration: ir.Decorate | None) -> list[str]:
    """Those of a decorator that is given several."""
    given = [*call.arguments[:1], dict(call.keywords).get("path")] if call and decoration else []
    items = [item for node in given if isinstance(node, ir.Sequence) for item in node.items]
    return [text for item in items if (text := frame.evaluate(item).text) is not None]


def _first_text(frame: Interpreter, call: ir.Call) -> str | None:
    return frame.evaluate(call.arguments[0]).text if call.arguments else None


def _path_in_chain(frame: Interpreter, node: ir.Expression) -> str | None:
    """The path in `router.route(path).get(handler)`."""
    while isinstance(node, ir.Call) and isinstance(node.callee, ir.Member):
        if node.callee.name == "route":
            return _first_text(frame, node)
        node = node.callee.owner
    return None
