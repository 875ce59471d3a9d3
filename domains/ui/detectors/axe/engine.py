"""Keep axe-core, as its makers publish it on npm, in the cache. Only the pinned bytes are ever run."""

import hashlib
import io
import os
import tarfile
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from contract.errors import ConfigurationError
from contract.saving import save
from contract.scan.cache import cache_folder, create_cache_folder, default_cache_folder
from domains.ui.failures import CannotLookError

VERSION = "4.14.1"
PACKAGE_SHA256 = "e6b0ce02b84d892e2e33e403485e7f3d6c29e2be6df65daf44d89ba564139745"
SCRIPT_SHA256 = "29348999450cdf2849a8e70b7912fc2da85a849da39c0d0d5394f51d4a9ed95c"
MAX_PACKAGE_BYTES = 10_000_000
SECONDS_TO_WAIT = 60

_STORED = f"axe-core/{VERSION}.js"


def load_script() -> str:
    """A scan with a cache folder of its own may borrow the user's copy, since the hash vouches for it."""
    for folder in (cache_folder(), default_cache_folder()):
        with suppress(OSError):
            if hashlib.sha256(script := (folder / _STORED).read_bytes()).hexdigest() == SCRIPT_SHA256:
                return script.decode()
    raise CannotLookError(f"axe-core {VERSION} is not in the cache", "Fetch it: audit-gate ui setup")


def package_address() -> str:
    registry = os.environ.get("NPM_CONFIG_REGISTRY") or "https://registry.npmjs.org"
    return f"{registry.rstrip('/')}/axe-core/-/axe-core-{VERSION}.tgz"


def install(source: str) -> None:
    is_address = source.startswith(("http://", "https://"))
    try:
        with urlopen(source, timeout=SECONDS_TO_WAIT) if is_address else Path(source).open("rb") as stream:
            package = stream.read(MAX_PACKAGE_BYTES)
    except (OSError, ValueError, HTTPException) as error:
        fix = f"pass --from the file that npm pack axe-core@{VERSION} writes"
        raise ConfigurationError(f"axe-core could not be fetched: {error}; {fix}") from None
    if hashlib.sha256(package).hexdigest() != PACKAGE_SHA256:
        raise ConfigurationError(f"that is not axe-core {VERSION} as published, by its hash; nothing is kept")
    with tarfile.open(fileobj=io.BytesIO(package)) as archive:
        script = archive.extractfile("package/axe.min.js")
        assert script
        create_cache_folder(cache_folder())
        save(cache_folder() / _STORED, script.read().decode())
