"""Divide a project's code into applications, and gather the headers of each."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

from contract.code import ir
from contract.code.terms import Term, terms_of
from contract.errors import UnreadableFileError
from contract.finding import Place
from contract.lines import Lines
from contract.search import compile_expression, files_matching
from contract.target import Target
from domains.security.detectors.headers import layers
from domains.security.detectors.headers.code import django, middleware, spring
from domains.security.detectors.headers.code.direct import direct_headers
from domains.security.detectors.headers.code.reader import Reader, without_development
from domains.security.detectors.headers.layers import UNKNOWN, Application, Header
from domains.security.program import program_of

_LIBRARIES = middleware.LIBRARIES
_MANIFESTS = frozenset(
    {
        "package.json",
        "pyproject.toml",
        "setup.py",
        "requirements.txt",
        "manage.py",
        "go.mod",
        "pom.xml",
        "build.gradle",
    }
)
_OTHER_SETTINGS = re.compile(r"\.(ya?ml|toml|json|tf|conf|cfg|config|xml|htaccess|astro)$")
# Each header's name, and how Traefik, CloudFront and their like spell it.
_SPELLINGS = {
    layers.CSP: r"content.?security.?policy",
    layers.HSTS: r"strict.?transport.?security|stsSeconds",
    layers.FRAME_OPTIONS: r"frame.?options|frameDeny",
    layers.CONTENT_TYPE_OPTIONS: r"content.?type.?(options|nosniff)",
}
_HINT = f"(?i:{'|'.join((*layers.KNOWN, *_SPELLINGS.values()))})|{django.HINT}|{spring.HINT}"
_META = compile_expression(r'''(?i)<meta\s+http-equiv=["']content-security-policy["']\s+content="([^"]*)"''')
_MARKUP = re.compile(r"\{[{%].*?[%}]\}|<%.*?%>|%\w+%")
_ROOTS = {name.partition(".")[0] for name in (*middleware.NAMES, *_LIBRARIES.frameworks, *_LIBRARIES.unread)}


@dataclass(slots=True)
class Code:
    homes: Collection[str]
    applications: dict[str, Application] = field(default_factory=dict)
    elsewhere: list[Header] = field(default_factory=list)
    """What settings of other kinds mention: a layer that is not read may send it."""
    pages: list[Header] = field(default_factory=list)
    """Policies in <meta> tags, which hold whoever serves the page."""
    examined: list[str] = field(default_factory=list)

    def home_of(self, path: str) -> str:
        """The folder of the nearest manifest."""
        while path and (path := posixpath.dirname(path)) not in self.homes:
            pass
        return path

    def application_of(self, path: str) -> Application:
        home = self.home_of(path)
        return self.applications.setdefault(home, Application(home))


def read_code(target: Target, paths: Sequence[str], edge_files: Collection[str]) -> Code:
    code = Code({posixpath.dirname(path) for path in paths if posixpath.basename(path) in _MANIFESTS})
    reader = Reader(program_of(target))
    outlines = reader.program.outlines
    code.examined = [
        path
        for path in paths
        if target.files[path].language or (_OTHER_SETTINGS.search(path) and path not in edge_files)
    ]
    hinted = set(files_matching(reader.program, code.examined, _HINT))
    parsed = [path for path in code.examined if path in outlines and target.files[path].is_code]
    for path in sorted(hinted.difference(parsed)):
        _read_text(target, path, code)

    settings: dict[str, list[str]] = defaultdict(list)
    # An application is most often made near the top of its folder.
    for path in sorted(parsed, key=lambda path: path.count("/")):
        imported = _imported(outlines[path])
        uses_library = _leads_to(imported, middleware.NAMES)
        if path in hinted or uses_library:
            _read_module(path, code.application_of(path), reader, uses_library)
        if path in hinted and target.files[path].language == "python":
            settings[code.home_of(path)].append(path)
        if _leads_to(imported, _LIBRARIES.unread):
            code.application_of(path).headers += _undecided(layers.PROTECTIVE, path)
        if posixpath.basename(path).startswith("next.config."):
            code.application_of(path).framework = "Next.js"
        elif _leads_to(imported, _LIBRARIES.frameworks) and not code.application_of(path).framework:
            code.application_of(path).framework = _framework(path, reader)
    for home, modules in settings.items():
        django.read_settings(modules, code.applications[home], reader)
    return code


def _imported(outline: ir.Outline) -> list[str]:
    """What a module imports from the known libraries, as dotted names that end in a dot."""
    dotted = ((specifier.replace("/", "."), member) for specifier, member in outline.imports)
    return [
        f"{module}." if member in ("", "default") else f"{module}.{member}."
        for module, member in dotted
        if module.partition(".")[0] in _ROOTS
    ]


def _leads_to(imported: Sequence[str], names: Collection[str]) -> bool:
    return any(
        f"{name}.".startswith(each) or each.startswith(f"{name}.") for each in imported for name in names
    )


def _read_module(path: str, application: Application, reader: Reader, uses_library: bool) -> None:
    terms = list(without_development(terms_of(reader.program.module(path), path)))
    by_function: dict[ir.Function | None, list[Header]] = defaultdict(list)
    is_java = reader.program.language(path).name == "java"
    for function, header in chain(
        direct_headers(terms, reader), spring.spring_headers(terms, reader) if is_java else ()
    ):
        by_function[function].append(header)
        application.headers.append(header)
    application.cors += by_function.values()
    for term in terms if uses_library else ():
        if isinstance(term.node, ir.Call) and (headers := middleware.middleware_headers(term, reader)):
            application.headers += headers
            application.cors.append(headers)


def _framework(path: str, reader: Reader) -> str:
    """That of an application which the module makes, or derives a class from."""
    module = reader.program.module(path)
    bases = (Term(base, path, None, 0) for definition in module.classes for base in definition.bases)
    callees = (
        term.part(term.node.callee) for term in terms_of(module, path) if isinstance(term.node, ir.Call)
    )
    names = map(reader.definitions.qualified_name, chain(bases, callees))
    return next(filter(None, map(_LIBRARIES.frameworks.get, names)), "")


def _read_text(target: Target, path: str, code: Code) -> None:
    try:
        text = target.text(path)
    except UnreadableFileError:
        code.elsewhere += _undecided(layers.PROTECTIVE, path)
        return
    if tags := list(_META.finditer(text)):
        lines = Lines(path, text)
        for tag in tags:
            # Browsers ignore frame-ancestors in a tag.
            policy = _MARKUP.sub(UNKNOWN, tag.group(1)).replace("frame-ancestors", "ignored")
            code.pages.append(Header(layers.CSP, policy, lines.place(*tag.span(1))))
    else:
        mentioned = (
            name for name, spelling in _SPELLINGS.items() if re.search(spelling, text, re.IGNORECASE)
        )
        code.elsewhere += _undecided(mentioned, path)


def _undecided(names: Iterable[str], path: str) -> Iterator[Header]:
    return (Header(name, UNKNOWN, Place(path, 1, 1, 1, 1)) for name in names)
