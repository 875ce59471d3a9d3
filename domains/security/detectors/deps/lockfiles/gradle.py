"""Read gradle.lockfile."""

import re

from domains.security.detectors.deps.lockfiles.graph import Lockfile, Package
from domains.security.detectors.deps.lockfiles.source import CutShortError, Source

_ENTRY = re.compile(r"([^\s:=]+:[^\s:=]+):([^\s=]+)=(.+)")
_FOR_TESTS = re.compile(r"(?:^t|T)est")


def read(source: Source) -> Lockfile:
    packages, is_whole = [], False
    for number, (offset, raw) in enumerate(source.lines(), 1):
        line = raw.strip()
        if line.startswith("empty="):
            is_whole = True
        elif entry := _ENTRY.fullmatch(line):
            start = offset + raw.index(line)
            dev = all(_FOR_TESTS.search(configuration) for configuration in entry[3].split(","))
            packages.append(Package(entry[1], entry[2], source.place(start, start + entry.end(2)), dev))
        elif line and not line.startswith("#"):
            raise CutShortError(f"line {number} is not group:artifact:version=configurations")
    if not is_whole:
        raise CutShortError('it lacks the "empty=" line that ends such a file')
    return Lockfile(packages)
