"""Follow a name to what it stands for, across files, where the code gives it just one value."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from contract.code import ir
from contract.code.program import Program
from contract.code.terms import Term, last_name, terms_in

# Names that stand for one another in a ring must end somewhere.
MAX_STEPS = 24

Assignments = dict[str, list[Term]]


class Definitions:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._assignments: dict[ir.Node, Assignments] = {}
        self._steps = 0

    def follow(self, term: Term) -> Term:
        """The expression that a name, member or item stands for. Anything else stands for itself."""
        self._steps = MAX_STEPS
        return self._follow(term)

    def qualified_name(self, term: Term) -> str:
        """Such as `jwt.encode` or `smtplib.SMTP().login`, whatever the aliases."""
        parts = []
        for _ in range(MAX_STEPS):
            term = self.follow(term)
            match term.node:
                case ir.Member(owner=owner, name=name):
                    parts.append("" if name == "default" else f".{name}")
                    term = term.part(owner)
                case ir.Call(callee=callee):
                    parts.append("()")
                    term = term.part(callee)
                case ir.Import(specifier=specifier):
                    resolver = self.program.resolver(self.program.language(term.path))
                    parts.append(resolver.external_name(specifier))
                    break
                case node:
                    parts.append(last_name(node))
                    break
        return "".join(reversed(parts))

    def function(self, term: Term) -> tuple[ir.Function, str] | None:
        """The project's function that a term stands for, and its file. A class stands for its constructor."""
        term = self.follow(term)
        if isinstance(term.node, ir.ClassValue):
            term = self._member(term, self.program.language(term.path).constructor) or term
        if isinstance(term.node, ir.Closure):
            return self.program.module(term.path).functions[term.node.function], term.path
        return None

    def assigned(self, term: Term) -> list[Term]:
        """Every value that a variable is given in the scope that it belongs to."""
        name = last_name(term.node)
        if function := term.function:
            scopes = self._enclosing(function, term.path) if name in function.captured else [function]
            for scope in scopes:
                if any(parameter.name == name for parameter in scope.parameters):
                    return []
                if values := self._assignments_in(scope, scope.body, term.path).get(name):
                    return values
        return self.globals(term.path).get(name) or self._in_open_packages(name, term.path)

    def globals(self, path: str) -> Assignments:
        """What a module's body assigns, by `name` or `name.member`."""
        namespace = self.program.module(path).namespace
        return self._assignments_in(namespace, namespace.body, path)

    def _follow(self, term: Term) -> Term:
        while self._steps > 0:
            self._steps -= 1
            found = None
            match term.node:
                case ir.Typed(value=value) | ir.Await(value=value):
                    found = term.part(value)
                case ir.Name():
                    found = _only(self.assigned(term))
                case ir.Member(owner=owner) | ir.Item(owner=owner):
                    found = self._member(self._follow(term.part(owner)), last_name(term.node))
            if found is None:
                break
            term = found
        return term

    def _member(self, owner: Term, name: str) -> Term | None:
        match owner.node:
            case ir.Mapping():
                return owner.entries().get(name)
            case ir.Import(specifier=specifier):
                return self._imported(specifier, name, owner.path)
            case ir.ClassValue(index=index):
                namespace = self.program.module(owner.path).classes[index].namespace
                return _only(self._assignments_in(namespace, namespace.body, owner.path).get(name, []))
            case ir.Call(callee=callee):
                made = self._follow(owner.part(callee))
                return self._member(made, name) if isinstance(made.node, ir.ClassValue) else None
            case ir.Name(name=variable) if (method := owner.function) and method.owner is not None:
                if method.receiver and method.parameters and method.parameters[0].name == variable:
                    return self._member(owner.part(ir.ClassValue(method.owner)), name)
        return None

    def _imported(self, specifier: str, name: str, importer: str) -> Term | None:
        resolver = self.program.resolver(self.program.language(importer))
        module = resolver.resolve(specifier, importer)
        if module is None:
            return None
        if shared := self._in_package(name, module):
            return _only(shared)
        if self.program.has(module):
            bound = self.globals(module)
            if values := bound.get(name) or bound.get(f"{ir.EXPORTS}.{name}"):
                return _only(values)
            if exports := bound.get(ir.EXPORTS):
                whole = self._follow(exports[-1])
                return self._member(whole, name) or (whole if name == "default" else None)
        if resolver.submodule(module, name):
            return Term(ir.Import(f"{specifier.removesuffix('.')}.{name}"), importer, None, 0)
        return None

    def _in_open_packages(self, name: str, path: str) -> list[Term]:
        """What the packages whose every name a file sees, its own among them, assign to a name."""
        wildcards = self.program.module(path).wildcards if self.program.language(path).package_of else ()
        packages = filter(None, (self.program.resolve(specifier, path) for specifier in wildcards))
        return [value for package in packages for value in self._in_package(name, package)]

    def _in_package(self, name: str, package: str) -> list[Term]:
        homes = self.program.files_defining(name, package)
        return [value for home in homes for value in self.globals(home).get(name, [])]

    def _enclosing(self, function: ir.Function, path: str) -> list[ir.Function]:
        """The functions round one, innermost first."""
        start, end = ir.offsets(function.at)
        functions = self.program.module(path).functions
        return [f for f in reversed(functions) if ir.offsets(f.at)[0] <= start and end <= ir.offsets(f.at)[1]]

    def _assignments_in(self, scope: ir.Node, body: Iterable[ir.Node], path: str) -> Assignments:
        if scope not in self._assignments:
            found = self._assignments[scope] = defaultdict(list)
            function = scope if isinstance(scope, ir.Function) else None
            for term in terms_in(body, path, function, kinds={ir.Assign}):
                match term.node:
                    case ir.Assign(target=ir.Name(name=name), value=value):
                        found[name].append(term.part(value))
                    case ir.Assign(target=ir.Member(owner=ir.Name(name=owner), name=name), value=value):
                        found[f"{owner}.{name}"].append(term.part(value))
        return self._assignments[scope]


def _only(values: list[Term]) -> Term | None:
    return values[0] if len(values) == 1 else None
