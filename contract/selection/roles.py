"""Tell a project's own source from its tests and from vendored, generated and minified code."""

import re

from contract.target import Role

MINIFIED_LINE_LENGTH = 300
MINIFIED_SIZE = 2000
HEADER_SIZE = 1000

_BY_PATH: dict[Role, str] = {
    "vendored": r"""
        (_?vendor(ed)?|third[_-]?party|node_modules|bower_components|site-packages|\.?venv|\.tox|\.yarn)/
    """,
    "minified": r"[^/]*[.-](min|bundle)\.[cm]?js$",
    "generated": r"""
        migrations/(\d|versions/)[^/]*\.py$ | alembic/versions/
        | (dist|build/lib|\.next|\.nuxt|\.svelte-kit|__generated__)/
        | [^/]*(_pb2(_grpc)?\.py|\.pb\.go|\.d\.[cm]?ts|\.gen(erated)?\.[jt]s)$
    """,
    "test": r"""
        (tests?|__tests__|__mocks__|testdata|e2e|cypress)/
        | (test_[^/]*|tests|conftest)\.py$
        | [^/]*(_tests?\.(py|go)|_spec\.rb|\.(test|spec)\.[cm]?[jt]sx?)$
    """,
}
_PATH_PATTERNS = {role: re.compile(rf"/(?:{pattern})", re.VERBOSE) for role, pattern in _BY_PATH.items()}
_GENERATED_HEADER = re.compile(
    rb"^[ \t]*(#|//|/?\*).*(@generated\b|generated.*do not (edit|modify))", re.IGNORECASE | re.MULTILINE
)


def role_by_path(path: str) -> Role:
    rooted = f"/{path}"
    return next((role for role, pattern in _PATH_PATTERNS.items() if pattern.search(rooted)), "source")


def role_by_content(content: bytes, language: str | None) -> Role:
    if language and _GENERATED_HEADER.search(content, 0, HEADER_SIZE):
        return "generated"
    is_dense = len(content) > max(MINIFIED_SIZE, MINIFIED_LINE_LENGTH * content.count(b"\n"))
    return "minified" if language == "javascript" and is_dense else "source"
