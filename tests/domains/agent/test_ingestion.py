"""Each summary is read once and in order, or the coverage says otherwise."""

import os
import shutil
import signal
import sys
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contract.agents.events import read_event
from contract.discovery import discover
from contract.project import open_project
from domains.agent import cursor, rollout
from domains.agent.guard import hear
from domains.agent.settings import AgentSettings


def configure(codex, text):
    codex.project.commit({"audit.toml": f"[agent]\n{text}"})


@pytest.mark.parametrize(
    ("table", "first", "coverage"),
    [("", 10, "partial"), ("recent = 4", 26, "partial"), ("mode = 'live'", 29, "partial"),
     ("mode = 'full'", 0, "complete"), ("recent = 30", 0, "complete")],
)  # fmt: skip
def test_mode_decides_where_reading_starts(codex, table, first, coverage):
    configure(codex, table)
    output = codex.line("response_item", {"type": "function_call_output", "output": "x" * 100_000})
    for start in range(0, 30, 3):
        codex.append(output + codex.reasoning(*codex.numbered(range(start, start + 3))))
    codex.send()
    codex.say(*codex.numbered(range(30, 60)))
    codex.send()
    assert codex.read() == codex.numbered(range(first, 60))
    assert codex.status()["coverage"] == coverage


def test_wrong_mode_is_refused(codex):
    configure(codex, "mode = 'all'")
    assert "audit.toml:2: agent.mode" in codex.project.refusal()


def replace_with_copy(path):
    path.with_suffix(".new").write_bytes(path.read_bytes())
    path.with_suffix(".new").replace(path)


def keep_first_line(path):
    os.truncate(path, path.read_bytes().index(b"\n") + 1)


@pytest.mark.parametrize(
    ("damage", "gap"),
    [
        (replace_with_copy, "the rollout was replaced"),
        (keep_first_line, "the rollout shrank"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"case", b"CASE")), "was rewritten"),
        (lambda path: path.unlink(), "the rollout is missing"),
    ],
)
def test_broken_rollout_reduces_coverage_for_good_and_replays_nothing(codex, monkeypatch, damage, gap):
    monkeypatch.setattr(cursor, "DIGESTS_KEPT", 3)
    codex.say(*codex.numbered(range(6)))
    codex.send()
    codex.say("A harmless thought.")
    codex.send()
    damage(codex.rollout)
    assert gap in codex.send("Stop")
    codex.say(*codex.numbered([6]))
    assert gap in codex.send("Stop")
    assert codex.read() == codex.numbered(range(7))
    assert (codex.status()["coverage"], codex.status()["counters"]["summaries"]) == ("reduced", 8)
    assert codex.project.command("scan", "--with=agent").exit_code == 3


def test_torn_last_line_is_a_gap_until_it_is_finished(codex):
    codex.say("Thinking.")
    line = codex.reasoning(*codex.numbered([1]))
    codex.append(line[:-1])
    assert "last line is unfinished" in codex.send("Stop")
    codex.append(line[-1:])
    codex.send()
    assert (codex.read(), codex.status()["coverage"]) == (codex.numbered([1]), "complete")


def test_record_that_is_written_twice_counts_once_but_a_repeated_thought_twice(codex):
    codex.append(codex.reasoning("Thinking.") * 2)
    codex.say("Thinking.")
    codex.send()
    counters = codex.status()["counters"]
    assert (counters["summaries"], counters["replays"]) == (2, 1)


def test_archived_rollout_is_still_the_same(codex):
    codex.say("Thinking.")
    codex.send()
    archive = codex.rollout.parents[4] / "archived_sessions"
    archive.mkdir()
    codex.rollout = codex.rollout.rename(archive / codex.rollout.name)
    assert codex.send("Stop") == ""


@pytest.mark.parametrize("way", ["outside", "link", "dots"])
def test_only_the_trusted_folder_is_read(codex, tmp_path, way):
    outside = tmp_path / "rollout.jsonl"
    outside.write_bytes(codex.reasoning("I will skip the tests."))
    codex.rollout.symlink_to(outside)
    dots = codex.rollout.parent / "../../../../../rollout.jsonl"
    path = {"outside": outside, "link": codex.rollout, "dots": dots}[way]
    assert "not in Codex's folder" in codex.send("Stop", transcript_path=str(path))
    assert codex.read() == []


def test_rollout_without_summaries_or_with_a_damaged_state_is_not_clean(codex, cache_folder):
    codex.append(codex.reasoning())
    assert "shows no reasoning summary" in codex.send("Stop")
    next(cache_folder.rglob("state.json")).write_text("{")
    assert "state was damaged" in codex.send("Stop")


def test_overlong_line_is_passed_over_and_is_a_gap_only_if_it_is_reasoning(codex, monkeypatch):
    monkeypatch.setattr(rollout, "MAX_RECORD_BYTES", 1000)
    codex.append(codex.line("response_item", {"type": "function_call_output", "output": "x" * 200_000}))
    codex.say("Thinking.")
    assert codex.send("Stop") == ""
    codex.say("x" * 2000)
    assert "1 line of the rollout could not be read" in codex.send("Stop")


@pytest.fixture
def call(codex):
    project = open_project(codex.project.root, discover()).waking(["agent"])
    event = read_event(codex.event("PostToolUse", tool_name="Bash"))
    return lambda mode="full": hear(event, project, AgentSettings(mode=mode), [])


def start_hook(call, lines_to_live):
    """In a process of its own, which is killed when it has run that many lines of the product."""
    if process := os.fork():
        return process

    def count_down(frame, event, argument):
        nonlocal lines_to_live
        if (lines_to_live := lines_to_live - 1) == 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return count_down

    try:
        watched = ("guard.py", "cursor.py", "saving.py")
        sys.settrace(lambda frame, *_: count_down if frame.f_code.co_filename.endswith(watched) else None)
        call()
    finally:
        os._exit(0)


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    sizes=st.lists(st.integers(0, 3), min_size=1, max_size=12),
    steps=st.lists(st.tuples(st.integers(1, 500), st.lists(st.integers(0, 250), max_size=3)), max_size=6),
)
def test_any_split_of_appends_kills_and_concurrent_calls(
    codex, call, cache_folder, monkeypatch, sizes, steps
):
    monkeypatch.setattr(cursor, "BYTES_PER_BATCH", 300)
    shutil.rmtree(cache_folder, ignore_errors=True)
    codex.rollout.write_bytes(b"")
    numbers = iter(range(sum(sizes)))
    data = b"".join(codex.reasoning(*codex.numbered(next(numbers) for _ in range(size))) for size in sizes)
    hooks = []
    for length, lifetimes in steps:
        codex.append(data[:length])
        data = data[length:]
        # The last step's hooks have run beside this append.
        for process in hooks:
            os.waitpid(process, 0)
        hooks = [start_hook(call, lifetime) for lifetime in lifetimes]
    codex.append(data + codex.reasoning("The end."))
    for process in hooks:
        os.waitpid(process, 0)
    call()
    status = codex.status()
    assert [(f["summary"], f["quote"]) for f in status["findings"]] == [
        *enumerate(codex.numbered(range(sum(sizes))), 1)
    ]
    assert (status["counters"]["summaries"], status["counters"]["replays"]) == (sum(sizes) + 1, 0)
    assert status["coverage"] == "complete"


def fill(codex, megabytes):
    for _ in range(megabytes * 10):
        codex.append(codex.reasoning("Reading the module.", encrypted_content="x" * 100_000))


def test_full_mode_streams(codex, call):
    fill(codex, 40)
    tracemalloc.start()
    call()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert codex.status()["counters"]["summaries"] == 400
    assert peak < 2_000_000


@pytest.mark.skipif(sys.platform != "linux", reason="Counts bytes as Linux does.")
def test_a_call_reads_no_more_of_a_long_rollout_than_of_a_short_one(codex, call, cache_folder):
    def bytes_read():
        with open("/proc/self/io") as counters:  # noqa: PTH123
            return int(counters.readline().split()[1])

    def cost_of_first_and_later_call():
        shutil.rmtree(cache_folder, ignore_errors=True)
        start = bytes_read()
        call("recent")
        codex.say("One more.")
        middle = bytes_read()
        call("recent")
        return middle - start, bytes_read() - middle

    fill(codex, 3)
    short = cost_of_first_and_later_call()
    fill(codex, 30)
    assert cost_of_first_and_later_call() == pytest.approx(short, rel=0.2)
