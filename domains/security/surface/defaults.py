"""Find the guards that an application puts before all its routes, in settings, modules and hook files."""

from __future__ import annotations

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from contract.code import ir
from domains.security.surface import chains
from domains.security.surface.checks import Form, Guard, Site
from domains.security.surface.leads import application_of, last_name
from domains.security.surface.matchers import Matcher
from domains.security.surface.routers import Stage, named_options, scope_of
from domains.security.surface.views import Views
from domains.security.surface.walk.globals import Globals, binding_in, class_of
from domains.security.surface.walk.meanings import UNKNOWN, Meaning, Scope
from domains.security.surface.wiring import Attachment


class Defaults:
    def __init__(self, known: Globals, views: Views, settings: dict[str, list[str]]) -> None:
        """`settings` has the files to read, with the names that each is known to hold."""
        self._views = views
        self._globals = known
        self._engine = known.engine
        # By application and protection, where that is turned on.
        self.marks: dict[tuple[str, str], Site] = {}
        self.has_wired_stages = False
        # By application and language. Each stage has the paths that it is limited to, if any.
        self._stages: dict[tuple[str, str], list[tuple[Stage, list[Matcher]]]] = defaultdict(list)
        # Rules of access, of which the first that covers a request decides.
        self._rules: dict[tuple[str, str], list[tuple[Stage, list[Matcher]]]] = defaultdict(list)
        self.permissions: dict[str, list[Stage]] = defaultdict(list)
        for path, names in settings.items():
            self._engine.memo.begin_root()
            self._read_file(path, names)

    def application_of(self, path: str) -> str:
        return application_of(self._engine.program, path)

    def stages(self, file: str, path: str | None, methods: tuple[str, ...]) -> list[Stage]:
        def covering(entries: dict[tuple[str, str], list[tuple[Stage, list[Matcher]]]]) -> list[Stage]:
            return [
                stage
                for key in self._keys_over(file)
                for stage, matchers in entries.get(key, ())
                if not matchers or path is None or any(matcher.covers(path, methods) for matcher in matchers)
            ]

        return [*covering(self._rules)[:1], *covering(self._stages)]

    def _keys_over(self, path: str) -> list[tuple[str, str]]:
        """A Java build's libraries, which count as its root, are part of each of its applications."""
        own = application, language = self._key(path)
        if not self._engine.vocabulary(path).listed("opens-rules"):
            return [own]
        others = sorted(key for key in {*self._rules, *self._stages} - {own} if key[1] == language)
        return [own, *(key for key in others if not (application and key[0]))]

    def _key(self, path: str) -> tuple[str, str]:
        return self.application_of(path), self._engine.program.language(path).name

    def attach(self, attachment: Attachment) -> None:
        """A call that protects the whole application, or gives it guards."""
        frame, name = attachment.frame, last_name(attachment.callee)
        sorts, site = self._engine.vocabulary(frame.path).of_name(name), Site(frame.path, attachment.at)
        options = dict(named_options(attachment.arguments, attachment.keywords))
        if "csrf-protection" in sorts or ("throttle" in sorts and "default_limits" in options):
            mark = "throttle" if "throttle" in sorts else "csrf-protection"
            self.marks[self.application_of(frame.path), mark] = site
        nodes = attachment.arguments if "guards-application" in sorts else _provided_guards(options)
        matchers = []
        if "limits-guards" in sorts:
            nodes = _first_arguments(attachment.callee)
            matchers = [
                self._matcher(self._globals.evaluate(scope_of(frame), each)) for each in attachment.arguments
            ]
        for node in nodes:
            guard = self._globals.evaluate(scope_of(frame), node)
            stage = Stage(Guard(Form.PROJECT, last_name(node), site), guard)
            self._stages[self._key(frame.path)].append((stage, matchers))
            self.has_wired_stages = True

    def _matcher(self, routes: Meaning) -> Matcher:
        """Routes are named by a path, by a path and a method, or by their class."""
        if own := routes.code and class_of(routes.code):
            return Matcher(self._views.protection(own).prefix or "")
        path, method = routes.field("path"), (routes.field("method") or UNKNOWN).name.rpartition(".")[2]
        return Matcher((path or routes).text or "", "" if method == "ALL" else method, exact=bool(path))

    def _read_file(self, path: str, names: list[str]) -> None:
        vocabulary = self._engine.vocabulary(path)
        if any(name in names for name in vocabulary.listed("opens-rules")):
            self._read_rules(path)
        if any(name in names for name in vocabulary.listed("filter")):
            self._read_filters(path)
        for name in vocabulary.listed("middleware-setting"):
            if name in names:
                self._read_middleware(path, name)
        for hook in vocabulary.hooks:
            if hook.file.search(path):
                self._read_hook(path, hook.exports)
        for name in vocabulary.listed("permission-setting"):
            table, _, key = name.partition(".")
            if key in names:
                self._read_permissions(path, table, key)

    def _read_rules(self, path: str) -> None:
        for chain in chains.chains_in(self._globals, path):
            self._rules[self._key(path)] += chain.rules
            self._stages[self._key(path)] += chain.stages

    def _read_filters(self, path: str) -> None:
        self._stages[self._key(path)] += chains.filters_in(self._globals, path)

    def _read_middleware(self, path: str, name: str) -> None:
        namespace = self._engine.unit(path)[0].namespace
        statements = [namespace.body[position] for position in namespace.bindings.get(name, ())]
        stages = [stage for statement in statements for stage in self._listed(path, statement)]
        self._stages[self._key(path)] += [(stage, []) for stage in stages]
        if stages:
            self.marks[self.application_of(path), "settings"] = stages[0].credit.site

    def _read_permissions(self, path: str, table: str, key: str) -> None:
        node = binding_in(self._engine.unit(path)[0].namespace, table)
        options = dict(named_options([node], [])) if node else {}
        if key in options and isinstance(node, ir.Mapping):
            self.permissions[self.application_of(path)] += self._listed(path, options[key], node.at)

    def _listed(self, path: str, node: object, at: ir.Span = 0) -> Iterator[Stage]:
        """The classes that a setting names by their dotted paths."""
        match node:
            case ir.Constant(value=str(dotted)) if "." in dotted:
                specifier, _, name = dotted.rpartition(".")
                guard = self._globals.evaluate(Scope(path), ir.Member(ir.Import(specifier), name, 0))
                yield Stage(Guard(Form.PROJECT, name, Site(path, at)), guard)
            case ir.Assign():
                yield from self._listed(path, node.value, node.at)
            case ir.Sequence(items=parts) | ir.Operation(operands=parts) | ir.Call(arguments=parts):
                for part in parts:
                    yield from self._listed(path, part, at)

    def _read_hook(self, path: str, exports: list[str]) -> None:
        namespace = self._engine.unit(path)[0].namespace
        name = next((name for name in exports if name in namespace.bindings), None)
        if name is None:
            return
        at = getattr(namespace.body[namespace.bindings[name][0]], "at", 0)
        guard = self._globals.named(path, name)
        options = binding_in(namespace, "config")
        matcher = self._globals.evaluate(Scope(path), options).field("matcher") if options else None
        matchers = [Matcher(item.text) for item in (matcher or UNKNOWN).items() if item.text]
        stage = Stage(Guard(Form.PROJECT, posixpath.basename(path), Site(path, at)), guard)
        self._stages[self._key(path)].append((stage, matchers))


def _first_arguments(chain: ir.Expression) -> list[ir.Expression]:
    """The arguments of the call that a chain of calls starts with."""
    arguments: list[ir.Expression] = []
    while isinstance(chain, ir.Member) and isinstance(chain.owner, ir.Call):
        arguments, chain = chain.owner.arguments, chain.owner.callee
    return arguments


def _provided_guards(options: dict[str, ir.Expression]) -> Iterator[ir.Expression]:
    """The guards that a module provides to the whole application."""
    providers = options.get("providers")
    for provider in providers.items if isinstance(providers, ir.Sequence) else ():
        fields = dict(named_options([provider], []))
        if last_name(fields.get("provide", ir.UNKNOWN)) == "APP_GUARD" and "useClass" in fields:
            yield fields["useClass"]
