"""Work out what Django sends, from a module of settings and those that it builds on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from contract.code import ir
from contract.code.terms import Term, terms_in, text_of
from domains.security.detectors.headers import layers
from domains.security.detectors.headers.code.middleware import ANY_ORIGIN_PATTERNS, cors_values
from domains.security.detectors.headers.code.reader import Reader, without_development
from domains.security.detectors.headers.layers import ECHO, UNKNOWN, Application, Header

HINT = r"(?m)^\s*(MIDDLEWARE|ALLOWED_HOSTS|X_FRAME_OPTIONS|(SECURE|CORS|CSP|CONTENT)_[A-Z_]+)\s*[:=]"
_SEES_EVERY_RESPONSE = re.compile(rb"get_response|process_response|[mM]iddleware|after_request")


class _Settings:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.values: dict[str, list[Term]] = {}
        """More than one value means that the running program chooses."""
        self.middleware: set[str] = set()
        self.paths: list[str] = []

    def load(self, path: str) -> None:
        program = self.reader.program
        self.paths.append(path)
        module = program.module(path)
        for specifier in module.wildcards:
            base = program.resolver(program.language(path)).resolve(specifier, path)
            if base in program.outlines and base not in self.paths:
                self.load(base)
        for body in (module.namespace.body, *(each.namespace.body for each in module.classes)):
            certain = set(body)
            for term in without_development(terms_in(body, path, None)):
                match term.node:
                    case ir.Assign(target=ir.Name(name=name), value=value) if name.isupper():
                        kept = [] if term.node in certain else self.values.get(name, [])
                        self.values[name] = [*kept, term.part(value)]
                        if name == "MIDDLEWARE" and not kept and _is_plain_list(value):
                            self.middleware.clear()
                    case ir.Constant(value=str(text)) if "middleware" in text.lower():
                        self.middleware.add(text.rpartition(".")[2])

    def one(self, *names: str) -> Term | None:
        values = [value for name in names for value in self.values.get(name, ())]
        return values[-1] if len(values) == 1 else values[-1].part(ir.UNKNOWN) if values else None

    def header(self, name: str, setting: str, default: str, template: str = "{}") -> Iterator[Header]:
        value = self.one(setting)
        if value is None:
            if default:
                yield self.reader.header(name, default, self.values["MIDDLEWARE"][0])
        elif self.reader.constant(value):
            yield self.reader.header(name, template.format(self.reader.text(value)), value)


def _is_plain_list(value: ir.Expression) -> bool:
    return isinstance(value, ir.Sequence) and all(map(text_of, value.items))


def read_settings(paths: Sequence[str], application: Application, reader: Reader) -> None:
    """Each module that no other builds on is a way to run the application."""
    loaded = []
    for path in paths:
        loaded.append(settings := _Settings(reader))
        settings.load(path)
    bases = {path for settings in loaded for path in settings.paths[1:]}
    for settings in (each for each in loaded if each.paths[0] not in bases):
        if "MIDDLEWARE" in settings.values:
            if application.framework != "Django":
                _limit_views(application, reader)
            application.framework = "Django"
            application.headers += _protective(settings)
        if "CorsMiddleware" in settings.middleware or "MIDDLEWARE" not in settings.values:
            application.cors.append(list(_cors(settings)))
        hosts = settings.one("ALLOWED_HOSTS")
        if hosts and any(text_of(host.node) == "*" for host in reader.items(hosts)):
            application.any_host = reader.places.first_line(hosts.path, hosts.at)


def _limit_views(application: Application, reader: Reader) -> None:
    """In Django only middleware reaches every page, so what a view sets protects that view alone."""
    for index, header in enumerate(application.headers):
        if header.symbol and not _SEES_EVERY_RESPONSE.search(reader.places.source(header.place.path)):
            application.headers[index] = replace(header, is_partial=True)


def _protective(settings: _Settings) -> Iterator[Header]:
    # A project's own middleware often extends Django's, and ends in the same words.
    def has(name: str) -> bool:
        return any(each.endswith(name) for each in settings.middleware)

    if has("SecurityMiddleware"):
        yield from settings.header(layers.HSTS, "SECURE_HSTS_SECONDS", "", "max-age={}")
        yield from settings.header(
            layers.CONTENT_TYPE_OPTIONS, "SECURE_CONTENT_TYPE_NOSNIFF", "nosniff", "nosniff"
        )
        yield from settings.header(layers.REFERRER_POLICY, "SECURE_REFERRER_POLICY", "same-origin")
    if has("XFrameOptionsMiddleware"):
        yield from settings.header(layers.FRAME_OPTIONS, "X_FRAME_OPTIONS", "DENY")
    if has("ContentSecurityPolicyMiddleware") and (policy := settings.one("SECURE_CSP")):
        yield settings.reader.header(layers.CSP, settings.reader.policy(policy), policy)
    if has("CSPMiddleware"):
        yield _django_csp(settings)


def _django_csp(settings: _Settings) -> Header:
    reader = settings.reader
    if table := settings.one("CONTENT_SECURITY_POLICY"):
        directives = reader.definitions.follow(table).entries().get("DIRECTIVES")
        return reader.header(layers.CSP, reader.policy(directives) if directives else UNKNOWN, table)
    # Before version 4, each directive is a setting.
    sources = settings.one("CSP_SCRIPT_SRC") or settings.one("CSP_DEFAULT_SRC")
    if sources is None or settings.one("CSP_INCLUDE_NONCE_IN", "CSP_FRAME_ANCESTORS", "CSP_REPORT_ONLY"):
        return reader.header(layers.CSP, UNKNOWN, settings.values["MIDDLEWARE"][0])
    return reader.header(layers.CSP, reader.directive("script-src", sources), sources)


def _cors(settings: _Settings) -> Iterator[Header]:
    reader = settings.reader
    has_credentials = reader.constant(settings.one("CORS_ALLOW_CREDENTIALS")) is True
    everyone = settings.one("CORS_ALLOW_ALL_ORIGINS") or settings.one("CORS_ORIGIN_ALLOW_ALL")
    patterns = settings.one("CORS_ALLOWED_ORIGIN_REGEXES", "CORS_ORIGIN_REGEX_WHITELIST")
    if patterns and any(reader.text(each) in ANY_ORIGIN_PATTERNS for each in reader.items(patterns)):
        everyone = patterns
    elif reader.constant(everyone) is not True:
        return
    if everyone and has_credentials:
        yield from (reader.header(name, value, everyone) for name, value in cors_values(ECHO, True).items())
