import os
import signal
import subprocess
import sys
from collections import defaultdict
from itertools import islice

import pytest

from contract.errors import WorkerDiedError
from contract.scan.workers import Workers


def remember(memo, item):
    memo.append(item)
    return item, os.getpid(), len(memo)


def test_results_keep_their_order_and_each_worker_keeps_its_memo():
    results = list(Workers(2).map(remember, [], range(200)))
    assert [item for item, _, _ in results] == list(range(200))
    memo_sizes = defaultdict(list)
    for _, process, size in results:
        memo_sizes[process].append(size)
    assert os.getpid() not in memo_sizes
    assert all(sizes == list(range(1, len(sizes) + 1)) for sizes in memo_sizes.values())


@pytest.mark.parametrize(("jobs", "items"), [(1, 200), (4, 3)])
def test_one_job_or_few_items_need_no_process(jobs, items):
    assert {process for _, process, _ in Workers(jobs).map(remember, [], range(items))} == {os.getpid()}


def test_workers_start_once_the_work_set_aside_is_done_and_inherit_the_memo():
    workers, (reading, writing) = Workers(2), os.pipe()
    wait = workers.aside(lambda: os.read(reading, 1), size=100)
    results = workers.map(remember, [], range(200))
    assert {process for _, process, _ in islice(results, 50)} == {os.getpid()}
    os.write(writing, b".")
    assert wait() == b"."
    later = list(results)
    assert [item for item, _, _ in later] == list(range(50, 200))
    assert all(process != os.getpid() and size > 50 for _, process, size in later)


def test_exception_in_a_worker_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(Workers(2).map(lambda shared, item: shared / item, 1, range(50)))


def test_dead_worker_is_a_clear_failure():
    with pytest.raises(WorkerDiedError, match="try --jobs 1"):
        list(Workers(2).map(lambda shared, item: os._exit(9) if item == 30 else item, None, range(50)))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_scan(ending):
    program = """
import os, signal, time
from contract.scan.workers import Workers
signal.signal(signal.SIGINT, signal.default_int_handler)
list(Workers(2).map(lambda shared, item: (os.write(1, b"."), time.sleep(600)), None, range(50)))
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as scan:
        assert scan.stdout.read(2) == b".."
        scan.send_signal(ending)
        # The pipes close only when every process that inherited them has ended.
        scan.communicate(timeout=30)
    assert scan.returncode == -ending


def test_platform_without_fork_gets_the_same_results(monkeypatch):
    monkeypatch.delattr(os, "fork")
    assert list(Workers(2).map(pow, 2, range(30))) == [2**number for number in range(30)]


def hoard(memo, item):
    memo.append([object() for _ in range(1000)])
    return item, len(memo)


def test_worker_whose_memo_has_grown_too_large_makes_way_for_a_fresh_one():
    results = list(Workers(2, most_objects=20_000).map(hoard, [], range(400)))
    assert [item for item, _ in results] == list(range(400))
    assert max(size for _, size in results) < 50
