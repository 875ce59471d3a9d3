"""`scan --repos`, in local processes and on a Dask cluster."""

import json
import os
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from contract.errors import WorkerDiedError
from contract.scan.deputy import Deputy


@pytest.fixture
def fleet(project):
    return project.write(
        {
            "shop/app.py": project.FLAWED,
            "café blog/app.py": project.CLEAN,
            "wiki/app.py": project.CLEAN,
            "wiki/audit.toml": "exclde = []",
            "repos.txt": "# Ours\nshop\n\ncafé blog\nwiki\ngone\n./shop/\n",
        }
    )


def results(roll_up):
    return [(one["repository"], one["status"], one["exit_code"]) for one in roll_up["repositories"]]


def test_each_repository_has_a_result_and_an_exit_code_of_its_own(fleet):
    roll_up = fleet.report("--repos=repos.txt", "--artifacts=out")

    assert results(roll_up) == [
        ("shop", "blocked", 1),
        ("café blog", "passed", 0),
        ("wiki", "misconfigured", 2),
        ("gone", "misconfigured", 2),
    ]
    assert roll_up["verdict"]["exit_code"] == 1
    kept = fleet.root / "out" / roll_up["repositories"][0]["artifacts"] / "report.json"
    assert json.loads(kept.read_text())["findings"] == fleet.findings("shop")


def test_a_repository_that_was_not_scanned_keeps_the_rest_from_passing(fleet):
    result = fleet.write({"repos.txt": '"café blog" \r\ngone\r\n'.encode("utf-16")}).scan("--repos=repos.txt")
    assert result.exit_code == 3
    assert "1 misconfigured, 1 passed" in result.stdout


@pytest.mark.parametrize(
    ("listed", "flags", "message"),
    [
        ("# none\n", [], "names no repository"),
        ("shop\nhttps://example.com/blog.git\n", [], "repos.txt:2: not a folder; clone"),
        ("shop\n", ["--format=sarif"], "no sarif form"),
        ("shop\n", ["shop"], "none of PATH"),
        ("shop\n", ["--cluster="], "give the address"),
    ],
)
def test_a_wrong_call_is_refused(fleet, listed, flags, message):
    assert message in fleet.write({"repos.txt": listed}).refusal("--repos=repos.txt", *flags)


def test_a_cluster_that_loses_a_worker_midway_gives_the_local_result(fleet, cluster):
    local = fleet.report("--repos=repos.txt")
    workers = [psutil.Process(nanny.pid) for nanny in cluster.workers.values()]

    def kill_a_busy_worker():
        for _ in range(6000):
            if busy := next((worker for worker in workers if worker.children()), None):
                busy.kill()
                return busy
            time.sleep(0.01)
        return None

    with ThreadPoolExecutor(1) as pool:
        killed = pool.submit(kill_a_busy_worker)
        assert fleet.report("--repos=repos.txt", f"--cluster={cluster.scheduler_address}") == local
    assert killed.result() in workers


def test_a_crash_or_a_passed_deadline_costs_only_its_own_call():
    with Deputy() as deputy:
        with pytest.raises(WorkerDiedError):
            deputy.call(60, os._exit, 9)
        with pytest.raises(TimeoutError):
            deputy.call(0.1, time.sleep, 600)
        assert deputy.call(60, print, "not the answer") is None
        assert deputy.call(60, pow, 2, 5) == 32
