"""Work out what Cloudflare adds, from a Worker's or a site's settings."""

import posixpath
import re
from collections.abc import Iterator

import msgspec

from contract.target import Target
from domains.security.detectors.headers.edges.headers_file import published_headers
from domains.security.detectors.headers.edges.settings_files import joined, load_settings, start_of
from domains.security.detectors.headers.layers import (
    Edge,
    Route,
    covers_front_page,
)

_HANDLES_REQUESTS = re.compile(r"fetch|[hH]ono|export default \w+;?\s*$")


class _Assets(msgspec.Struct):
    directory: str = ""
    binding: str = ""
    run_worker_first: bool | list[str] = False


class _Wrangler(msgspec.Struct):
    main: str = ""
    assets: _Assets | None = None
    pages_build_output_dir: str | None = None


def cloudflare_edges(target: Target, path: str) -> Iterator[Edge]:
    settings, home, place = (
        load_settings(target, path, _Wrangler),
        posixpath.dirname(path),
        start_of(target, path),
    )
    assets = settings.assets or _Assets(settings.pages_build_output_dir or "")
    published = joined(home, assets.directory)
    static = published_headers(target, home, published) if assets.directory else []
    inside = [name for name in target.files if name.startswith(f"{published}/")]
    first = assets.run_worker_first
    worker_is_first = any(map(covers_front_page, first)) if isinstance(first, list) else first
    main = joined(home, settings.main)
    routes = []
    if assets.directory and not worker_is_first:
        # A folder that is absent is made by a build, and holds pages unless that build makes the Worker too.
        has_pages = any(name.endswith(".html") for name in inside) or (
            not inside and main in (home, *target.files)
        )
        if has_pages:
            # Pages Functions may wrap every page.
            has_middleware = any(
                name.startswith(joined(home, "functions/_middleware.")) for name in target.files
            )
            routes.append(Route("static files", place, static, is_proxied=has_middleware))
    if settings.main and (main not in target.files or _HANDLES_REQUESTS.search(target.text(main))):
        passes_assets = worker_is_first and assets.binding
        routes.append(Route("the Worker", place, static if passes_assets else [], is_proxied=True))
    routes.append(Route("static files", place, static, is_main=False))
    yield Edge("Cloudflare", place, routes, home=home)
