"""The call graph between the pieces of a project: what each uses, and where a name is defined and used.

It picks code for someone to read, so it guesses by name where it cannot follow a value, and says so.
"""

from __future__ import annotations

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from contract.code import ir
from contract.code.definitions import Definitions
from contract.code.pieces import CutFile, Extent, Piece
from contract.code.program import Program
from contract.code.terms import Term, last_name, terms_of, text_of
from contract.errors import UnreadableFileError
from contract.target import Target

MAX_NAMESAKES = 3
MAX_SCRIPT_BYTES = 20_000

# Every list, map and promise has these, so the name alone does not point at a method of the project's.
_EVERYDAY = re.compile(
    "get|set|add|append|push|pop|update|delete|remove|clear|copy|items|keys|values|map|filter|find|all|then"
    "|catch|join|split|format|replace|json|send|status|end|on|call|apply|read|write|close|count|toString",
    re.IGNORECASE,
)
_QUOTED_NAME = re.compile(r"""["']([\w./-]{1,200}\.\w{1,60})["']""")


class Use(NamedTuple):
    """`line` is where the using piece names the other."""

    piece: Piece
    line: int
    is_guess: bool = False


class Definition(NamedTuple):
    path: str
    extent: Extent


class CodeGraph:
    """A file that the program does not hold is cut by size, and uses only the files that it names."""

    def __init__(self, target: Target, paths: Iterable[str], program: Program | None = None) -> None:
        self.files: dict[str, CutFile] = {}
        self.unreadable: dict[str, str] = {}
        self._program = program
        self._pages = {
            path for path, file in target.files.items() if not file.is_code or file.language == "jsp"
        }
        self._terms: dict[str, dict[Piece, list[Term]]] = {}
        self._uses: dict[Piece, list[Use]] = {}
        self._neighbours: dict[str, set[str]] = {}
        for path in paths:
            is_parsed = program and program.has(path) and target.files[path].is_code
            try:
                module = program.module(path) if program and is_parsed else None
                self.files[path] = CutFile(path, target.text(path), module)
            except UnreadableFileError as error:
                self.unreadable[path] = str(error)
            else:
                if not is_parsed:
                    self._terms[path] = {}

    def pieces_at(self, path: str, at: ir.Span) -> list[Piece]:
        return self.files[path].pieces_in(*self.files[path].lines_of(at)) if path in self.files else []

    def terms(self, piece: Piece) -> Sequence[Term]:
        if piece.path not in self._terms:
            assert self._program
            file, by_piece = self.files[piece.path], defaultdict(list)
            by_line = {line: each for each in file.pieces for line in range(each.first, each.last + 1)}
            for term in terms_of(self._program.module(piece.path), piece.path):
                if term.at and (home := by_line.get(file.lines_of(term.at)[0])):
                    by_piece[home].append(term)
            self._terms[piece.path] = by_piece
        return self._terms[piece.path].get(piece, ())

    def frame(self, piece: Piece) -> Sequence[Piece]:
        """The own lines of the class, or long function, that a piece lies in."""
        file = self.files[piece.path]
        return file.frames.get(file.holders[piece], ()) if piece in file.holders else ()

    def uses(self, piece: Piece) -> list[Use]:
        if piece not in self._uses:
            found: dict[Piece, Use] = {}
            for use in (*self._uses_in_code(piece), *self._named_in_text(piece)):
                if use.piece not in found or found[use.piece].is_guess > use.is_guess:
                    found[use.piece] = use
            self._uses[piece] = [use for use in found.values() if use.piece != piece]
        return self._uses[piece]

    def definitions(self, name: str) -> list[Definition]:
        """Of a function or class, by its name or by the end of its symbol, as in `Cart.total`."""
        named = self._by_name.get(name.rpartition(".")[2], [])
        return [each for each in named if f".{each.extent.symbol}".endswith(f".{name}")] or named

    def users(self, name: str) -> Iterator[Use]:
        """The pieces that use what is defined under a name, each with the line on which it does."""
        defined = {piece for each in self.definitions(name) for piece in self._body(each)}
        word = name.rpartition(".")[2]
        for file in self.files.values():
            if defined and any(word in line for line in file.lines):
                for piece in file.pieces:
                    if use := next((use for use in self.uses(piece) if use.piece in defined), None):
                        yield use._replace(piece=piece)

    def importers(self, paths: Collection[str]) -> set[str]:
        """The files that import one of these, or name it by a dotted path."""
        return {path for path, imported in self._imports.items() if not imported.isdisjoint(paths)}

    def _uses_in_code(self, piece: Piece) -> Iterator[Use]:
        file, terms = self.files[piece.path], self.terms(piece)
        callees = {term.node.callee for term in terms if isinstance(term.node, ir.Call)}
        owners = {term.node.owner for term in terms if isinstance(term.node, ir.Member)}
        targets = {term.node.target for term in terms if isinstance(term.node, ir.Assign)}
        seen: set[object] = set()
        is_typed = bool(terms and self._program and self._program.language(piece.path).is_typed)
        for term in terms:
            node = term.node
            if isinstance(node, ir.Name) and node not in targets and (node.name, node in owners) not in seen:
                seen.add((node.name, node in owners))
                found, is_guess = self._of_name(term, node.name, is_whole=node not in owners), False
            elif isinstance(node, ir.Member) and not isinstance(node.owner, ir.Import):
                found, is_guess = self._of_member(term, node, is_called=node in callees)
            elif isinstance(node, ir.Member) and isinstance(node.owner, ir.Import):
                found, is_guess = self._in_package(node.owner.specifier, node.name, term.path), False
            elif isinstance(node, ir.Call) and "render" in last_name(node.callee).lower() and node.arguments:
                found, is_guess = self._file_called(text_of(node.arguments[0]) or ""), False
            elif is_typed and isinstance(node, ir.Member) and node not in owners:
                found, is_guess = self._followed(term), False
            elif is_typed and isinstance(node, ir.Return) and (view := text_of(node.value)):
                found, is_guess = self._file_called(view), False
            else:
                continue
            yield from (Use(used, file.lines_of(term.at)[0], is_guess) for used in found)
        if (holder := file.holders.get(piece)) and holder.kind == "class":
            yield from (Use(part, piece.first) for part in self.frame(piece))

    def _of_name(self, term: Term, name: str, *, is_whole: bool) -> list[Piece]:
        """An import's own line comes with what it imports. A module that is used whole brings its exports."""
        if term.function and any(parameter.name == name for parameter in term.function.parameters):
            return []
        found = []
        values = self._follower.assigned(term)[:MAX_NAMESAKES]
        for value in values:
            found += [*self._at(value), *self._followed(value)]
            if is_whole:
                found += self._exports(self._follower.follow(value))
        if values:
            return found
        return self._bodies(
            [each for each in self._named(name, term.path) if each.path in self._neighbours_of(term.path)]
        )

    def _in_package(self, specifier: str, name: str, user: str) -> list[Piece]:
        """A function or a type that is named with its package, as Go names whatever it imports."""
        members = self._by_package.get(self._module(specifier, user), ()) if self._by_package else ()
        extents = [(path, self._by_symbol.get((path, name))) for path in members]
        return self._bodies([Definition(path, extent) for path, extent in extents if extent])

    def _exports(self, term: Term) -> list[Piece]:
        assert self._program
        module = (
            self._program.resolve(term.node.specifier, term.path)
            if isinstance(term.node, ir.Import)
            else None
        )
        if module is None or module not in self.files or not self._program.has(module):
            return []
        if exports := self._follower.globals(module).get(ir.EXPORTS):
            return [piece for value in exports for piece in self._at(value)]
        return self.files[module].pieces

    def _named(self, name: str, user: str) -> list[Definition]:
        assert self._program
        language = self._program.language(user)
        return [each for each in self._by_name.get(name, ()) if self._program.language(each.path) is language]

    def _of_member(self, term: Term, member: ir.Member, *, is_called: bool) -> tuple[list[Piece], bool]:
        if followed := self._followed(term):
            return followed, False
        if is_called and (declared := self._through_field(term, member)):
            return declared, False
        named = self._named(member.name, term.path)
        if not named or self._is_foreign(term.part(member.owner)):
            return [], False
        holder = member.owner.callee if isinstance(member.owner, ir.Call) else member.owner
        owner = last_name(holder).lower().strip("_").removesuffix("s")
        alike = [
            each for each in named if len(owner) > 2 and owner in f"{each.path} {each.extent.symbol}".lower()
        ]
        if len(alike) > MAX_NAMESAKES:
            alike = [
                each for each in alike if owner in each.extent.symbol.rpartition(".")[0].lower()
            ] or alike
        if not alike and (_EVERYDAY.fullmatch(member.name) or not is_called):
            return [], False
        near = [each for each in alike or named if each.path in self._neighbours_of(term.path)]
        return self._bodies(near or alike or named), not near

    def _through_field(self, term: Term, method: ir.Member) -> list[Piece]:
        """The declared type of a field that is called on, with the method as it or its heirs define it."""
        assert self._program
        field, function = method.owner, term.function
        if not (isinstance(field, ir.Member) and function and function.owner is not None):
            return []
        annotation = self._program.module(term.path).classes[function.owner].fields.get(field.name)
        kind = annotation and self._follower.follow(Term(annotation, term.path, None, 0))
        if not (kind and isinstance(kind.node, ir.ClassValue) and self._program.language(term.path).is_typed):
            return []
        name = self._program.module(kind.path).classes[kind.node.index].name
        methods = [each for each in self._named(method.name, term.path) if name in self._kinds_of(each)]
        return [*self._at(kind), *self._bodies(methods or self._named(method.name, term.path))]

    def _kinds_of(self, method: Definition) -> list[str]:
        """The names of a method's class and of that class's bases."""
        assert self._program
        symbol = method.extent.symbol.rpartition(".")[0]
        classes = [each for each in self._program.module(method.path).classes if each.symbol == symbol]
        return [name for each in classes for name in (each.name, *map(last_name, each.bases))]

    def _is_foreign(self, owner: Term) -> bool:
        """Whether a chain of members starts at a module from outside the project."""
        assert self._program
        for _ in range(MAX_NAMESAKES):
            owner = self._follower.follow(owner)
            if isinstance(owner.node, ir.Import):
                return self._program.resolve(owner.node.specifier, owner.path) is None
            if not isinstance(owner.node, ir.Member):
                break
            owner = owner.part(owner.node.owner)
        return False

    def _followed(self, term: Term) -> list[Piece]:
        found = self._follower.follow(term)
        return [] if found.node is term.node else self._at(found)

    def _at(self, term: Term) -> list[Piece]:
        assert self._program
        if term.path not in self.files:
            return []
        file, module = self.files[term.path], self._program.module(term.path)
        if isinstance(term.node, ir.Closure):
            return self.pieces_at(term.path, module.functions[term.node.function].at)
        if isinstance(term.node, ir.ClassValue):
            class_ = module.classes[term.node.index]
            return self._body(
                Definition(term.path, Extent(*file.lines_of(class_.at), "class", class_.name, class_.symbol))
            )
        return self.pieces_at(term.path, term.at)[:1] if term.at else []

    def _bodies(self, candidates: Sequence[Definition]) -> list[Piece]:
        return (
            [piece for each in candidates for piece in self._body(each)]
            if len(candidates) <= MAX_NAMESAKES
            else []
        )

    def _body(self, definition: Definition) -> list[Piece]:
        """Of a class, its own lines and its constructor."""
        path, extent = definition
        file = self.files[path]
        if extent.kind != "class" or extent not in file.frames:
            return file.pieces_in(extent.first, extent.last)
        assert self._program
        constructors = self._by_symbol.get(
            (path, f"{extent.symbol}.{self._program.language(path).constructor}")
        )
        return file.frames[extent] + (file.pieces_in(*constructors[:2]) if constructors else [])

    def _named_in_text(self, piece: Piece) -> Iterator[Use]:
        """Templates and scripts by their file names, and code by a dotted path, as settings name it."""
        is_code = bool(self.terms(piece))
        for number, line in enumerate(
            self.files[piece.path].lines[piece.first - 1 : piece.last], piece.first
        ):
            for name in _QUOTED_NAME.findall(line):
                found = self._file_called(name, scripts_too=not is_code)
                if is_code and "/" not in name:
                    module, _, member = name.rpartition(".")
                    extent = self._by_symbol.get((self._module(module, piece.path), member))
                    found += (
                        self._body(Definition(self._module(module, piece.path), extent)) if extent else []
                    )
                yield from (Use(used, number) for used in found)

    def _module(self, specifier: str, importer: str) -> str:
        assert self._program
        return (specifier.strip(".") and self._program.resolve(specifier, importer)) or ""

    def _file_called(self, name: str, *, scripts_too: bool = False) -> list[Piece]:
        """By the end of its path, with or without the suffix. A page's large scripts are libraries."""
        ending = "/" + name.lstrip("./")
        files = [
            self.files[path]
            for path in self._by_stem.get(posixpath.basename(name).partition(".")[0], ())
            if any(f"/{whole}".endswith(ending) for whole in (path, posixpath.splitext(path)[0]))
        ]
        wanted = [
            file
            for file in files
            if file.path in self._pages
            or (scripts_too and sum(p.size for p in file.pieces) <= MAX_SCRIPT_BYTES)
        ]
        return [piece for file in wanted for piece in file.pieces] if len(wanted) <= MAX_NAMESAKES else []

    def _neighbours_of(self, path: str) -> set[str]:
        """The file, those that it imports, and those of its own and of the imported packages."""
        assert self._program
        if path not in self._neighbours:
            near = {path, *self._program.imported_by(path)}
            if package_of := self._program.language(path).package_of:
                packages = near | {package_of(path, self._program.outline(path))}
                near |= {member for package in packages for member in self._by_package.get(package, ())}
            self._neighbours[path] = near
        return self._neighbours[path]

    @cached_property
    def _follower(self) -> Definitions:
        assert self._program
        return Definitions(self._program)

    @cached_property
    def _imports(self) -> dict[str, set[str]]:
        if self._program is None:
            return {}
        return {
            path: {
                *self._program.imported_by(path),
                *(self._module(name, path) for name in _QUOTED_NAME.findall("\n".join(file.lines))),
            }
            for path, file in self.files.items()
            if path not in self._pages and self._program.has(path)
        }

    @cached_property
    def _by_name(self) -> dict[str, list[Definition]]:
        named = defaultdict(list)
        for path, file in self.files.items():
            for extent in file.definitions:
                named[extent.name].append(Definition(path, extent))
        return named

    @cached_property
    def _by_symbol(self) -> dict[tuple[str, str], Extent]:
        return {(path, each.symbol): each for path, file in self.files.items() for each in file.definitions}

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        paths = defaultdict(list)
        for path in self.files:
            paths[posixpath.basename(path).partition(".")[0]].append(path)
        return paths

    @cached_property
    def _by_package(self) -> dict[str, list[str]]:
        assert self._program
        members = defaultdict(list)
        for path, outline in self._program.outlines.items():
            if package_of := self._program.language(path).package_of:
                members[package_of(path, outline)].append(path)
        return members
