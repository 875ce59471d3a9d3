"""Tell a project's own source from its tests and from vendored, generated and minified code."""

import re
from collections.abc import Container, Iterable

from contract.target import Role

MINIFIED_LINE_LENGTH = 300
MINIFIED_SIZE = 2000
HEADER_SIZE = 1000
BANNER_SIZE = 4000
LIBRARY_SIZE = 5000

_BY_PATH: dict[Role, str] = {
    "minified": r"[^/]*[.-](min|bundle)\.[cm]?js$",
    "vendored": r"""
        vendors?\.js$ | (static|assets|public|www)/(.+/)?(libs?|libraries)/.*\.js$ |
        (_?vendor(ed)?|third[_-]?party|node_modules|bower_components|site-packages|\.?venv|\.tox|\.yarn)/
    """,
    "generated": r"""
        migrations/(\d|versions/)[^/]*\.py$ | alembic/versions/
        | (dist|build/lib|\.next|\.nuxt|\.svelte-kit|__generated__)/
        | [^/]*(_pb2(_grpc)?\.py|\.pb\.go|\.d\.[cm]?ts|\.gen(erated)?\.[jt]s)$
    """,
    "test": r"""
        (tests?|__tests__|__mocks__|testdata|e2e|cypress)/
        | (test_[^/]*|tests|conftest)\.py$
        | [^/]*(_tests?\.(py|go)|_(unit|perf)?test\.c(c|pp)?|_spec\.rb|\.(test|spec)\.[cm]?[jt]sx?)$
    """,
}
_PATH_PATTERNS = {role: re.compile(rf"/(?:{pattern})", re.VERBOSE) for role, pattern in _BY_PATH.items()}
# Where a framework routes by file, these folders are steps of an address, whatever they are called.
_ROUTE_FOLDERS = re.compile(
    r"""
        (?<=/app/)(?!.*node_modules/).+/(?=(route|page)\.[jt]sx?$)
        | (?<=/routes/).+/(?=\+[\w.]+$)
        | (?<=/pages/api/)(?!.*__).+/
    """,
    re.VERBOSE,
)
_PERL_TEST = re.compile(r"((?:.*/)?x?t/).*\.t")
_GENERATED_HEADER = re.compile(
    rb"^[ \t]*(#|//|/?\*).*(@generated\b|generated.*do not (edit|modify))", re.IGNORECASE | re.MULTILINE
)


_SERVED_FOLDER = re.compile(r"(^|/)(static|assets|public|media|www|js|javascripts?)/")
_BANNER = re.compile(rb"\A\s*(?:/\*.*?\*/\s*|//[^\n]*\s*)+", re.DOTALL)
_VERSION = re.compile(rb"(?<![\d.])(?:\d+\.\d+\.\d+|v\d+\.\d+)|@version", re.IGNORECASE)
_TERMS = re.compile(rb"licen[cs]e|copyright|\(c\)", re.IGNORECASE)


def role_by_path(path: str) -> Role:
    rooted = _ROUTE_FOLDERS.sub("", f"/{path}", count=1)
    return next((role for role, pattern in _PATH_PATTERNS.items() if pattern.search(rooted)), "source")


def perl_test_folders(paths: Iterable[str]) -> tuple[str, ...]:
    """The name `t` alone says too little, so such a folder must hold a `.t` script."""
    return tuple(
        {found[1] for path in paths if path.endswith(".t") and (found := _PERL_TEST.fullmatch(path))}
    )


def is_compiled(path: str, paths: Container[str]) -> bool:
    """Whether it is what TypeScript's compiler wrote beside its source."""
    stem = path.removesuffix(".js")
    return stem != path and f"{stem}.ts" in paths and (f"{path}.map" in paths or f"{stem}.d.ts" in paths)


def role_by_content(content: bytes, language: str | None, path: str) -> Role:
    if language and _GENERATED_HEADER.search(content, 0, HEADER_SIZE):
        return "generated"
    if language != "javascript":
        return "source"
    if len(content) > max(MINIFIED_SIZE, MINIFIED_LINE_LENGTH * content.count(b"\n")):
        return "minified"
    return "vendored" if _SERVED_FOLDER.search(path) and _is_a_release(content) else "source"


def _is_a_release(script: bytes) -> bool:
    """A library that was copied in opens with its version and its terms."""
    banner = _BANNER.match(script[:BANNER_SIZE])
    return bool(
        len(script) > LIBRARY_SIZE and banner and _VERSION.search(banner[0]) and _TERMS.search(banner[0])
    )
