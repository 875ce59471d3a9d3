"""The scheduling policy, apart from processes and git."""

from itertools import combinations
from pathlib import PurePosixPath

from hypothesis import given, settings
from hypothesis import strategies as st

from contract.remedy.frontier import Frontier, State
from contract.remedy.plan import Plan, Task


def task(name, **keys):
    return Task(**{"id": name, "outcome": name, "writes": [name], "red_green": "true"} | keys)


def frontier_of(*tasks, slots=8, **keys):
    return Frontier(Plan(version=1, tasks=tasks, **keys), slots)


def test_dependent_starts_the_moment_its_last_prerequisite_passes():
    frontier = frontier_of(task("a"), task("b"), task("c", needs=["a", "b"]))
    assert frontier.release() == ["a", "b"]
    frontier.passed("a")
    assert (frontier.release(), frontier.holding_back("c")) == ([], "needs b")
    frontier.passed("b")
    assert frontier.release() == ["c"]


def test_folder_overlaps_the_files_in_it_but_not_a_namesake():
    scopes = {"a": "src", "b": "src/db.py", "c": "src2/db.py", "d": "SRC/app.py"}
    frontier = frontier_of(*(task(name, writes=[path]) for name, path in scopes.items()))
    assert frontier.release() == ["a", "c"]
    assert frontier.holding_back("b") == "conflicts with a"


def test_readers_share_a_file_but_wait_for_its_writer_and_for_a_resource():
    readers = task("r1", reads=["lib"], resources=["db"]), task("r2", reads=["lib"])
    frontier = frontier_of(
        task("lib"), *readers, task("other"), task("late", resources=["db"], needs=["other"])
    )
    assert set(frontier.release()) == {"lib", "other"}
    frontier.passed("lib")
    assert frontier.release() == ["r1", "r2"]
    frontier.passed("other")
    assert (frontier.release(), frontier.holding_back("late")) == ([], "conflicts with r1")


def test_head_of_the_longest_chain_gets_the_first_slot():
    assert frontier_of(task("a"), task("b"), task("c", needs=["b"]), slots=1).release() == ["b"]


def test_checkpoint_waits_for_reconciliation_though_dependents_within_it_do_not():
    covered = task("a", checkpoints=["layers"]), task("b", needs=["a"], checkpoints=["layers"])
    frontier = frontier_of(*covered, task("c", needs=["a"]), checkpoints=[{"id": "layers", "run": "x"}])
    assert frontier.release() == ["a"]
    frontier.passed("a")
    assert (frontier.release(), frontier.awaits_reconciliation) == (["b"], False)
    frontier.passed("b")
    assert (frontier.release(), frontier.awaits_reconciliation) == ([], True)
    frontier.reconciled()
    assert frontier.release() == ["layers"]
    frontier.passed("layers")
    assert frontier.release() == ["c"]


def test_stale_work_is_checked_again_only_for_the_dependent_that_is_next():
    pairs = [(task(f"a{n}", reads=["x"]), task(f"b{n}", needs=[f"a{n}"], writes=["y"])) for n in range(3)]
    frontier = frontier_of(*(each for pair in pairs for each in pair))
    for name in frontier.release():
        frontier.passed(name)
    frontier.changed(["x"])
    assert (frontier.release(), frontier.release()) == (["a0"], [])
    frontier.passed("a0")
    assert frontier.release() == ["b0"]


PATHS = st.sampled_from(["a", "a/x", "a/x/y", "a/z", "ab", "b", "b/x", "c", "d", "e", "f", "g"])


@st.composite
def plans(draw):
    tasks = []
    for index in range(draw(st.integers(1, 14))):
        needs = draw(st.sets(st.sampled_from([each.id for each in tasks]), max_size=2)) if tasks else ()
        scopes = {
            "writes": draw(st.lists(PATHS, min_size=1, max_size=2)),
            "reads": draw(st.lists(PATHS, max_size=1)),
        }
        resources = draw(st.lists(st.sampled_from(["db", "port"]), max_size=1))
        tasks.append(task(f"t{index}", needs=sorted(needs), resources=resources, **scopes))
    return Plan(version=1, tasks=tasks)


def overlap(some, others):
    pairs = ((PurePosixPath(one), PurePosixPath(other)) for one in some for other in others)
    return any(one.is_relative_to(other) or other.is_relative_to(one) for one, other in pairs)


def clash(one, other):
    shares_a_resource = set(one.resources) & set(other.resources)
    return (
        shares_a_resource
        or overlap(one.writes, other.writes + other.reads)
        or overlap(other.writes, one.reads)
    )


@settings(max_examples=120)
@given(plans(), st.integers(1, 5), st.randoms(use_true_random=False))
def test_conflicting_tasks_never_run_together_and_no_eligible_task_waits_for_a_free_slot(plan, slots, random):
    frontier, tasks = Frontier(plan, slots), plan.by_id
    waiting, running, rechecking, passed, stale, failed, alone = set(tasks), *(set() for _ in range(6))
    while True:
        for name in frontier.release():
            if name in stale:
                stale.remove(name)
                rechecking.add(name)
            else:
                assert passed.issuperset(tasks[name].needs)
                waiting.remove(name)
                running.add(name)
        assert len(running) <= (1 if running & alone else slots)
        assert not any(clash(tasks[one], tasks[other]) for one, other in combinations(running, 2))
        for name in waiting:
            is_barred = running and ({name} | running) & alone
            is_eligible = passed.issuperset(tasks[name].needs) and not is_barred
            assert (
                len(running) == slots or not is_eligible or any(clash(tasks[name], tasks[r]) for r in running)
            )
        if not (running or rechecking):
            break
        name = random.choice(sorted(running | rechecking))
        fate = random.choice(["pass"] * 6 + ["fail", "stray"])
        if fate == "fail":
            failed.add(name)
            frontier.hand_back(name)
        elif fate == "stray" and name in running - alone:
            alone.add(name)
            waiting.add(name)
            frontier.rerun_alone(name)
        else:
            if name in running:
                frontier.changed(tasks[name].writes)
                stale |= {each for each in passed if overlap(tasks[each].inputs, tasks[name].writes)}
                passed -= stale
            passed.add(name)
            frontier.passed(name)
        running.discard(name)
        rechecking.discard(name)
    assert all((failed | waiting) & set(tasks[name].needs) for name in waiting)
    assert {name for name, state in frontier.states.items() if state == State.STALE} == stale
