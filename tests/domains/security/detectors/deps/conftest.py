"""The gate with only the `deps` detector, and made-up advisories to import into it."""

import json
from datetime import UTC, datetime

import pytest
from typer.testing import CliRunner

from gate import app


class Advisories:
    def __init__(self, folder):
        self.file = folder / "advisories.json"

    @staticmethod
    def record(package, *events, id="TEST-1", ecosystem="PyPI", versions=(), **more):  # noqa: A002
        """Events are written as "fixed 1.2". With none and no versions, every version is affected."""
        events = [dict([event.split()]) for event in events or ([] if versions else ["introduced 0"])]
        affected = {
            "package": {"ecosystem": ecosystem, "name": package},
            "ranges": [{"type": "ECOSYSTEM", "events": events}],
            "versions": versions,
        }
        return {"id": id, "modified": datetime.now(UTC).isoformat(), "affected": [affected], **more}

    def update(self, *arguments):
        return CliRunner().invoke(app, ["advisories", "update", *map(str, arguments)], catch_exceptions=False)

    def store(self, *records):
        self.file.write_text(json.dumps(records))
        result = self.update("--from", self.file)
        assert result.exit_code == 0, result.output

    def flag(self, ecosystem, *packages):
        """Every version of these packages gets a finding, which shows what was read of it."""
        self.store(*(self.record(name, id=f"TEST-{name}", ecosystem=ecosystem) for name in packages))


@pytest.fixture
def advisories(tmp_path):
    return Advisories(tmp_path)


@pytest.fixture
def project(project):
    project.scan_flags = ["--jobs=1", "--only=deps"]
    return project
