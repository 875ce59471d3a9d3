"""`audit-gate advisories update`, against files and a server on loopback."""

import io
import json
import os
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from domains.security.detectors.deps.advisories import update

PINNED = {"requirements.txt": "web==1.10"}


def archive(*records):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        for record in records:
            file.writestr(f"{record['id']}.json", json.dumps(record))
    return data.getvalue()


def flaws(project):
    return [finding["subject"] for finding in project.findings()]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        if (body := self.server.files.get(self.path)) is None:
            self.send_error(404)
            return
        if callable(body):
            body()
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(body) + self.server.withheld))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """It also stands in for the default address, so that no test can reach out."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.requests, server.withheld = {}, [], 0
        server.address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(update, "OSV_ADDRESS", server.address)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_scan_without_data_is_incomplete_and_offers_both_ways_on(project):
    project.write({**PINNED, "app.py": "print(1)"}).scan_flags = ["--jobs=1"]
    result = project.scan()
    assert result.exit_code == 3
    for words in ("no advisory data for PyPI", "audit-gate advisories update", "--skip deps"):
        assert words in result.stdout
    assert project.scan("--skip=deps").exit_code == 0


def test_only_the_needed_ecosystems_are_fetched_and_no_name_is_sent(project, advisories, server):
    project.write(PINNED)
    for name in ("OLD-1", "NEW-1"):
        server.files["/PyPI/all.zip"] = archive(advisories.record("web", id=name))
        assert advisories.update().stdout.startswith("PyPI: 1 advisory up to ")
        assert flaws(project) == [name]
    assert server.requests == ["/PyPI/all.zip"] * 2


def test_if_needed_fetches_once_a_day_and_only_for_lockfiles(project, advisories, server, cache_folder):
    server.files["/PyPI/all.zip"] = archive(advisories.record("web"))
    assert (advisories.update("--if-needed").exit_code, server.requests) == (0, [])
    project.write(PINNED)
    for _ in range(2):
        advisories.update("--if-needed")
    assert len(server.requests) == 1
    os.utime(next(cache_folder.glob("advisories/PyPI-*")), (0, 0))
    advisories.update("--if-needed")
    assert len(server.requests) == 2


def test_outside_a_project_what_is_stored_is_refreshed(project, advisories, server):
    assert "pass --ecosystem" in advisories.update().stderr
    server.files["/mirror/npm/all.zip"] = archive(advisories.record("web", ecosystem="npm"))
    for arguments in (["--ecosystem=NPM"], []):
        result = advisories.update("--from", f"{server.address}/mirror/", "--format=json", *arguments)
        assert [row["ecosystem"] for row in json.loads(result.stdout)] == ["npm"]


def test_folders_zips_and_addresses_are_imported_together(project, advisories, server, tmp_path):
    project.write(
        {
            **PINNED,
            "osv/web/one.yaml": """
                id: YAML-1
                modified: 2024-01-01T00:00:00Z
                withdrawn: null
                affected:
                - package: {name: web, ecosystem: PyPI}
                  versions: [1.10]
            """,
            "osv/index.json": '[{"id": "YAML-1"}]',
            "osv/.github/broken.yml": "{",
            "osv/more.zip": archive(advisories.record("web", id="ZIP-1")),
        }
    )
    server.files["/extra.zip"] = archive(advisories.record("web", id="URL-1"))
    assert advisories.update("--from=osv", f"--from={server.address}/extra.zip").exit_code == 0
    assert sorted(flaws(project)) == ["URL-1", "YAML-1", "ZIP-1"]


def test_later_withdrawal_wins_over_an_earlier_copy(project, advisories):
    earlier = advisories.record("web", modified="2020-01-01T00:00:00Z")
    advisories.store(
        advisories.record("web", withdrawn="2021"), earlier, advisories.record("other", id="O-1")
    )
    assert flaws(project.write(PINNED)) == []


def test_stray_record_of_another_ecosystem_does_not_replace_its_data(project, advisories):
    advisories.store(advisories.record("web", id="OLD-1"))
    shared = advisories.record("other", id="BOTH-1")
    shared["affected"] += advisories.record("other", ecosystem="npm")["affected"]
    advisories.store(shared, advisories.record("left", ecosystem="npm"))
    assert flaws(project.write(PINNED)) == ["OLD-1"]


@pytest.mark.parametrize(
    ("body", "withheld", "cause"),
    [
        (None, 0, "404"),
        (b"PK", 900, "broke off"),
        (b"<html>", 0, "not a whole zip"),
        (archive(), 0, "no OSV"),
    ],
)
def test_failed_update_leaves_all_the_old_data(
    project, advisories, server, cache_folder, body, withheld, cause
):
    advisories.store(advisories.record("web", id="OLD-1"))
    server.files = {"/PyPI/all.zip": archive(advisories.record("web", id="NEW-1")), "/npm/all.zip": body}
    server.withheld = withheld
    result = advisories.update("--ecosystem=PyPI", "--ecosystem=npm")
    assert result.exit_code in (2, 3)
    assert cause in result.stderr
    assert flaws(project.write(PINNED)) == ["OLD-1"]
    assert len(list((cache_folder / "advisories").iterdir())) == 1


def test_killed_update_leaves_the_old_data_and_is_cleared_up(project, advisories, server, cache_folder):
    advisories.store(advisories.record("web", id="OLD-1"))
    command = ["advisories", "update", "--ecosystem=PyPI", "--ecosystem=npm", f"--from={server.address}"]
    server.files["/PyPI/all.zip"] = archive(advisories.record("web", id="NEW-1"))
    server.files["/npm/all.zip"] = lambda: process.kill()  # noqa: PLW0108 - it does not exist yet.
    process = subprocess.Popen([sys.executable, "-c", "from gate import app; app()", *command])
    assert process.wait() < 0
    assert flaws(project.write(PINNED)) == ["OLD-1"]
    [scratch] = (cache_folder / "advisories").glob("update-*")
    os.utime(scratch, (0, 0))
    advisories.store(advisories.record("web"))
    assert not scratch.exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"id": "A-1", "affe', "bad.json: not an OSV record"),
        ('{"id": "A-1", "modified": "2020-01-01", "affected": 1}', "bad.json: not an OSV record"),
        ('{"id": "A-1", "modified": "soon", "affected": []}', 'A-1: "modified" is not a date'),
        ("{}", "no OSV advisories"),
    ],
)
def test_damaged_record_is_refused(project, advisories, text, cause):
    project.write({"osv/bad.json": text})
    result = advisories.update("--from=osv")
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_zip_bomb_is_refused_unopened(project, advisories):
    with zipfile.ZipFile(project.root / "all.zip", "w", zipfile.ZIP_DEFLATED) as bomb:
        for number in range(3):
            bomb.writestr(f"{number}.json", b" " * 20_000_000)
    result = advisories.update("--from=all.zip")
    assert (result.exit_code, "over 100 times its size" in result.stderr) == (2, True)


def test_secret_in_an_address_is_not_repeated(project, advisories, server):
    for address in (
        f"{server.address}/a.zip?key=hunter2",
        server.address.replace("//", "//me:hunter2@") + "/a.zip",
    ):
        result = advisories.update("--from", address)
        assert f"{server.address}/a.zip" in result.stderr
        assert "hunter2" not in result.output


def test_damaged_data_is_not_taken_for_clean(project, advisories, cache_folder):
    advisories.store(advisories.record("other"))
    assert project.write(PINNED).scan().exit_code == 0
    [database] = (cache_folder / "advisories").iterdir()
    database.write_bytes(database.read_bytes()[:5000])
    result = project.scan()
    assert (result.exit_code, "advisory data for PyPI is damaged" in result.stdout) == (3, True)
