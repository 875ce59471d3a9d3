"""Choose among a server's locations as nginx does."""

from contract.search import ExpressionError, compile_expression
from domains.security.detectors.headers.edges.directives import Directive

PASSES = ("proxy_pass", "uwsgi_pass", "fastcgi_pass", "scgi_pass", "grpc_pass")


def front_page(server: Directive) -> Directive:
    """The block that answers a request for /, after nginx has looked for its index file."""
    block = _location(server, "/")
    if block.named(*PASSES, "return", "deny"):
        return block
    if block is server and not server.named("root", "try_files"):
        return next((each for each in server.named("location") if each.named(*PASSES)), server)
    fallback = next((each.words[-1] for each in block.named("try_files")), "")
    if fallback.startswith("@"):
        return next((each for each in server.named("location") if each.arguments == [fallback]), block)
    return _location(server, fallback.partition("?")[0] if fallback.startswith("/") else "/index.html")


def _location(block: Directive, uri: str) -> Directive:
    locations = [(*_split(each.arguments), each) for each in block.named("location")]
    if exact := [each for modifier, path, each in locations if modifier == "=" and path == uri]:
        return exact[0]
    prefixes = [row for row in locations if row[0] in ("", "^~") and uri.startswith(row[1])]
    modifier, _, longest = max(prefixes, key=lambda row: len(row[1]), default=("", "", None))
    found = _location(longest, uri) if longest else block
    if modifier == "^~" or (longest and found is not longest):
        return found
    return next(
        (each for modifier, path, each in locations if "~" in modifier[:1] and _finds(path, uri)), found
    )


def _split(arguments: list[str]) -> tuple[str, str]:
    written = "".join(arguments)
    modifier = next((each for each in ("=", "^~", "~*", "~") if written.startswith(each)), "")
    return modifier, written.removeprefix(modifier)


def _finds(expression: str, uri: str) -> bool:
    try:
        return compile_expression(expression).search(uri) is not None
    except ExpressionError:
        return False
