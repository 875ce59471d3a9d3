"""The cache changes no result: not after any edits, nor when it is shared, cut off or damaged."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from contract.changes.revisions import Change
from contract.changes.sides import scan_change
from contract.code import recall
from contract.code.parts import Parts
from contract.scan.context import prepare
from contract.scan.options import Options
from contract.scan.run import scan, scan_folder
from contract.selection.scope import Scope
from contract.target import no_progress
from domains.security.program import program_of
from domains.security.taint import roots
from domains.security.taint.engine import Engine
from domains.security.taint.models import load_models

CORPUS = Path(__file__).parents[2] / "domains/security/corpus"
CACHED, COLD = (Options(skip=["deps"], jobs=1, use_cache=cached) for cached in (True, False))
# Twins that are folders: their flaws cross files.
TWINS = sorted(path.parent for path in CORPUS.glob("*/*/vuln") if (path.parent / "safe").is_dir())
SEEDS = int(os.environ.get("AUDIT_TEST_SEEDS", "8"))


@pytest.fixture(autouse=True)
def always_store(monkeypatch):
    """Whether a table is stored again depends on the clock. Here each scan builds on the last."""
    monkeypatch.setattr(recall, "BYTES_WORTH_A_SECOND", float("inf"))


def files_of(folder):
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def mutate(project, versions, chance):
    name = chance.choice(sorted(versions))
    path = project.root / name
    action = chance.choice(["twin"] * 3 + ["delete", "rename", "shift", "cut", "rival"])
    if action == "twin" or not path.exists():
        others = [each for each in versions[name] if not path.exists() or each != path.read_bytes()]
        project.write({name: chance.choice(others or versions[name])})
    elif action == "delete":
        path.unlink()
    elif action == "rename":
        path.rename(path.with_name(chance.choice(["moved_", "test_"]) + path.name))
    elif action == "shift":
        path.write_bytes(b"\n\n" + path.read_bytes())
    elif action == "cut":
        lines = path.read_bytes().splitlines(keepends=True) or [b""]
        del lines[chance.randrange(len(lines))]
        path.write_bytes(b"".join(lines))
    else:
        project.write({f"{chance.choice(['src', 'vendor'])}/{name}": chance.choice(versions[name])})


@pytest.mark.parametrize("seed", range(SEEDS))
def test_cached_scan_equals_a_cold_scan_after_any_edits(project, seed):
    chance, versions = random.Random(seed), {}
    for cell in chance.sample(TWINS, 2):
        for twin in ("safe", "vuln"):
            for name, content in files_of(cell / twin).items():
                versions.setdefault(name, []).append(content)
    project.commit({name: contents[-1] for name, contents in versions.items()})
    seen = set()
    for step in range(12):
        cached, cold = (
            scan_change([project.root], Change("HEAD"), options)
            if step % 4 == 3
            else scan_folder(project.root, options)
            for options in (CACHED, COLD)
        )
        assert cached.report == cold.report
        assert cached.candidates == cold.candidates
        seen.update(finding.id for finding in cold.candidates)
        mutate(project, versions, chance)
    if not seen:
        pytest.skip("these cells gave no finding to compare")


def test_engine_records_as_much_when_it_answers_from_memory():
    """Anything in it that keeps a result without its footprint fails this, and would give stale results."""
    for cell in TWINS:
        program = program_of(prepare(Scope(cell / "vuln"), CACHED, no_progress).target)
        engine, recorder = Engine(program, load_models((), ())), program.target.recorder
        for path in program.outlines:
            footprints = []
            for _ in range(2):
                outer = recorder.begin()
                roots.from_all_code(engine, path)
                footprints.append(recorder.end(outer).flattened())
            first, again = footprints
            assert not [read for read in first - again if isinstance(read, tuple) or program.has(read)], cell


def test_no_body_of_a_function_is_used_without_a_record_of_it(monkeypatch):
    """A detector that goes through `function.body`, and not `body_of`, would keep stale results."""

    class Unrecorded(list):
        def __iter__(self):
            if sys._getframe(1).f_globals["__name__"].startswith("domains."):
                unrecorded.append(sys._getframe(1).f_code.co_qualname)
            return super().__iter__()

    class Recording(Parts):
        def __init__(self, target, path, module, question):
            super().__init__(target, path, module, question)
            for function in module.functions:
                function.body = Unrecorded(function.body[:])

        def body_of(self, function):
            return super().body_of(function)[:]

        def _content(self, part):
            content = super()._content(part)
            return content[:] if isinstance(content, Unrecorded) else content

    unrecorded = []
    monkeypatch.setattr("contract.code.program.Parts", Recording)
    for cell in random.Random(0).sample(TWINS, 40):
        scan_folder(cell / "vuln", Options(only=["sast", "oracle"], jobs=1, use_cache=True))
    assert not unrecorded


VIEW = """
    import os
    from flask import Flask, request
    from helpers import *

    app = Flask(__name__)

    @app.get("/")
    def view(thing):
        os.system(clean(thing.tidy_up(request.args["name"])))
"""
CLEANER = "def clean(text):\n    return int(text)\n"
METHOD = "class Thing:\n    def tidy_up(self, text):\n        return eval(text)\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"helpers.py": "clean = str"}),
        ({"helpers.py": "from deep import *", "deep.py": CLEANER}, {"deep.py": "clean = str"}),
        ({"helpers.py": CLEANER}, {"helpers/__init__.py": "clean = str"}),
        ({"things.py": ""}, {"things.py": METHOD}),
        ({"things.py": METHOD}, {"more.py": METHOD.replace("eval", "str")}),
        ({"vendor/things.py": METHOD}, {"other.py": "import vendor.things"}),
    ],
)
def test_change_in_a_file_that_the_flow_had_not_read_is_seen(project, before, after):
    # Another file comes first, so that the view's own turn is served from the analysis' memory.
    project.write({"view.py": VIEW, "a.py": "from helpers import *\nclean(input())", **before})
    earlier = scan_folder(project.root, CACHED).candidates
    project.write(after)
    assert (
        earlier != scan_folder(project.root, CACHED).candidates == scan_folder(project.root, COLD).candidates
    )


LIBRARY = """
    LIMIT = 1

    def unused():
        return 1

    class Base:
        def fetch(self, text):
            return int(text)

    class Other:
        def fetch(self, text):
            return text

    class Store(Base):
        pass

    def clean(text, convert=int):
        return convert(text)

    def outer(text):
        return (lambda: Store().fetch(text))()

    chosen = clean
"""
USER = "import os, library\nfrom flask import request\n\ndef view():\n    os.system({})"


@pytest.mark.parametrize(
    ("call", "old", "new"),
    [
        ("chosen", "convert=int", "convert=str"),
        ("chosen", "chosen = clean", "chosen = str"),
        ("chosen", "chosen = clean", "chosen = clean\n    def clean(text): return text\n    chosen = clean"),
        ("chosen", "return 1", "global chosen; chosen = str"),
        ("outer", "return int(text)", "return text"),
        ("outer", "Store(Base)", "Store(Other)"),
        ("outer", "pass", "def fetch(self, text): return text"),
        ("outer", "Store().fetch", "Other().fetch"),
    ],
)
def test_edit_of_any_part_that_a_flow_uses_is_seen(project, call, old, new):
    user = USER.format(f"library.{call}(request.args['name'])")
    project.write({"library.py": LIBRARY, "user.py": user})
    assert not scan_folder(project.root, CACHED).candidates
    project.write({"library.py": LIBRARY.replace(old, new)})
    assert [] != scan_folder(project.root, CACHED).candidates == scan_folder(project.root, COLD).candidates


def test_only_the_files_that_an_edit_reaches_are_followed_again(shop):
    def followed():
        steps = []
        scan(Scope(shop.root), CACHED, lambda *step: steps.append(step))
        return sum(label == "Following values" for label, *_ in steps)

    shop.write({f"part_{number}.py": "import tools" for number in range(5)})
    assert followed() == 7
    shop.write({"app.py": shop.UNGUARDED, "new.py": "size = 1", "notes.txt": "x"})
    assert followed() == 2
    shop.write({"library.py": LIBRARY, "user.py": USER.format("library.outer(request.args['name'])")})
    followed()
    shop.write(
        {"library.py": LIBRARY.replace("LIMIT = 1", "def first(): pass").replace("return 1", "return 2")}
    )
    assert followed() == 1


def start(*program):
    command = [*(program or ["audit-gate"]), "scan", "--since=HEAD", "--format=json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def report_of(process):
    return json.loads(process.communicate(timeout=60)[0])


@pytest.fixture
def expected(shop):
    report = shop.write({"app.py": shop.UNGUARDED}).report("--since=HEAD", "--no-cache")
    assert report["findings"]
    return report


def test_scans_at_once_agree(shop, expected):
    assert [report_of(each) for each in [start() for _ in range(3)]] == [expected] * 3
    assert shop.report("--since=HEAD") == expected


# Dies inside a write, with the new pages already in the file and the journal not yet removed.
DYING = """
import os, signal, sys
import gate
from contract.scan.cache import Cache

writes = iter(range(int(sys.argv.pop(1))))

def prune(self, database):
    if next(writes, None) is None:
        database.execute("PRAGMA cache_size = 1")
        database.execute("UPDATE entries SET value = zeroblob(100000)")
        os.kill(os.getpid(), signal.SIGKILL)

Cache._prune = prune
gate.app()
"""


@pytest.mark.parametrize("writes", [0, 3, 7])
def test_kill_in_the_middle_of_a_write_changes_no_result(shop, expected, cache_folder, writes):
    with start(sys.executable, "-c", DYING, str(writes)) as dying:
        assert dying.wait(timeout=60) == -signal.SIGKILL
    assert list(cache_folder.glob("*-journal"))
    assert shop.report("--since=HEAD") == expected


@pytest.mark.parametrize("seed", range(4))
def test_damage_anywhere_in_the_cache_changes_no_result(shop, expected, cache_folder, seed):
    shop.write({"app.py": shop.GUARDED}).report("--since=HEAD")
    [database] = cache_folder.glob("*.sqlite")
    content, chance = bytearray(database.read_bytes()), random.Random(seed)
    for _ in range(4**seed * 5):
        content[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
    database.write_bytes(content)
    assert shop.write({"app.py": shop.UNGUARDED}).report("--since=HEAD") == expected
    shutil.rmtree(cache_folder)
    assert shop.report("--since=HEAD") == expected
