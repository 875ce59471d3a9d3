import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from contract.scan.cache import Cache, installation_digest
from contract.scan.options import Options
from contract.scan.run import scan
from contract.selection import probes
from contract.selection.scope import Scope


@pytest.fixture
def is_analysed(project, pytestconfig):
    """Scan, and tell whether the detector worked or was answered from the cache."""
    options = Options(
        only=["calls", "passwords"], use_cache=True, own_domains=[pytestconfig.rootpath / "tests/sample"]
    )

    def is_analysed():
        progress = []
        scan(Scope(project.root), options, lambda *step: progress.append(step))
        return bool(progress)

    return is_analysed


@pytest.mark.parametrize(
    "change",
    [
        {"app.py": "eval(b)"},
        {"new.html": ""},
        {"ignored/models.toml": "version = 1 # edited"},
        {"ignored/ledger.toml": 'version = 1\nrules.eval-call.status = "disabled"'},
    ],
)
def test_analysis_is_repeated_only_when_an_input_changes(project, is_analysed, change):
    project.write(
        {
            "app.py": "eval(a)",
            ".gitignore": "ignored/",
            "audit.toml": '[sample]\nmodels = ["ignored/models.toml"]\nledger = "ignored/ledger.toml"',
            "ignored/models.toml": "version = 1",
            "ignored/ledger.toml": "version = 1",
        }
    )
    assert [is_analysed(), is_analysed()] == [True, False]
    project.write(change)
    assert [is_analysed(), is_analysed()] == [True, False]


def test_edit_that_keeps_size_and_time_is_seen(project, monkeypatch):
    monkeypatch.setattr(probes, "SETTLING_NANOSECONDS", 0)
    path = project.write({"app.py": "evil(a)"}).root / "app.py"
    before = path.stat()
    assert project.findings() == []
    while path.stat().st_ctime_ns == before.st_ctime_ns:
        path.write_text("eval(a)")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.flawed_files() == ["app.py"]


def test_no_cache_leaves_no_trace(project, cache_folder):
    project.write({"app.py": project.FLAWED}).scan("--no-cache")
    assert not cache_folder.exists()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"junk" * 99,
        lambda data: data[:5000],
        lambda data: data.replace(b"calculate", b"calcuLate"),
    ],
)
def test_damaged_cache_changes_no_result_and_heals(project, cache_folder, is_analysed, damage):
    expected = project.write({"app.py": project.FLAWED}).report()
    [database] = cache_folder.glob("*.sqlite")
    database.write_bytes(damage(database.read_bytes()))
    assert project.report() == expected
    assert not is_analysed()


def test_unusable_cache_folder_changes_no_result(project, cache_folder):
    cache_folder.write_text("a file")
    assert project.write({"app.py": project.FLAWED}).flawed_files() == ["app.py"]


def test_cache_inside_the_project_is_not_scanned(project, monkeypatch, is_analysed):
    monkeypatch.setenv("AUDIT_CACHE_DIR", ".cache/audit")
    project.write({"app.py": project.FLAWED}).scan()
    assert not is_analysed()


def test_edit_of_our_own_code_or_data_forgets_everything(tmp_path, cache_folder):
    def current():
        installation_digest.cache_clear()
        return Cache(cache_folder, installation_digest(tmp_path))

    (tmp_path / "rules.toml").write_text("old")
    current().put_many({"key": b"value"})
    assert current().get_many(["key", "other"]) == {"key": b"value"}
    (tmp_path / "rules.toml").write_text("new")
    assert current().get_many(["key"]) == {}


def test_cache_stays_within_its_size_and_keeps_what_is_recent(cache_folder):
    cache = Cache(cache_folder, max_bytes=200_000)
    for number in range(100):
        cache.put_many({str(number): bytes(10_000)})
    assert list(cache.get_many(["0", "99"])) == ["99"]
    assert sum(path.stat().st_size for path in cache_folder.iterdir()) < 250_000


def test_writers_at_once_lose_nothing(cache_folder):
    cache, values = Cache(cache_folder), {str(number): bytes([number]) * 5000 for number in range(40)}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda key: cache.put_many({key: values[key]}), values))
    assert cache.get_many(values) == values


def test_locked_cache_is_done_without(cache_folder, monkeypatch):
    monkeypatch.setattr("contract.scan.cache.SECONDS_TO_WAIT_FOR_LOCK", 0)
    cache = Cache(cache_folder)
    cache.put_many({"key": b"value"})
    with closing(sqlite3.connect(*cache_folder.glob("*.sqlite"))) as holder:
        holder.execute("BEGIN EXCLUSIVE")
        assert cache.get_many(["key"]) == {}
    assert cache.get_many(["key"]) == {"key": b"value"}
