"""A domain for the tests: small detectors under security's governance, configured in `[sample]`."""

from domains.security.plugin import formats, govern

__all__ = ["formats", "govern"]
