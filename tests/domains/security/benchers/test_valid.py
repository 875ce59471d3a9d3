"""`audit-bench valid`, from fix commits in real repositories to the four metrics."""

import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import bench
from contract.bench.rates import Rate, wilson_interval
from domains.security.benchers.valid.addresses import normalise
from domains.security.benchers.valid.folder import Folder
from domains.security.benchers.valid.metrics import size_needed
from tests.conftest import Project

APP = """import os
from flask import Flask, request
app = Flask(__name__)
TOKEN = "{token}"

@app.get("/ping")
def ping():
    os.system(f"ping {{{host}}}")
    return "ok"

def unrelated():
    return 1
"""
TOKEN = "ghp_" + "Zx81kQp3Lm9Vt2Rb7Wc4Ne6Yd0Hs5Jf1GaUo"
FLAWED = APP.format(token=TOKEN, host="request.args['host']")
FIXED = APP.format(token=TOKEN, host="int(request.args['host'])")
YES = {
    "vulnerable_before": True,
    "fixed_after": True,
    "reachable": True,
    "entry_point": "/ping",
    "confidence": 0.9,
}
PILOT = Path(__file__).parents[4] / "docs/valid-pilot"


def head(repository):
    return repository.git("rev-parse", "HEAD").stdout.strip()


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    """Twenty ordinary commits, of which one adds a flaw, and then a fix."""
    shop = Project(tmp_path_factory.mktemp("clones") / "Acme/Shop")
    shop.root.mkdir(parents=True)
    shop.commit({"app.py": FLAWED})
    for number in range(19):
        shop.commit({"version.py": f"NUMBER = {number}\n"})
    shop.commit({"README.md": "Docs alone are no ordinary push.\n"})
    shop.alarming = head(shop.commit({"other.py": FLAWED.replace("/ping", "/other")}))
    shop.fix = head(shop.commit({"app.py": FIXED}))
    return shop


class Benchmark:
    def __init__(self, origin, folder):
        self.clones, self.folder, self.scratch = origin.root.parents[1], folder / "set", folder
        self.case = f"acme/shop@{origin.fix[:10]}"
        self.commits = self.file("commits.csv", f"Repository,commit,cwe\nacme/shop,{origin.fix[:8]},CWE-78\n")

    def file(self, name, text):
        (self.scratch / name).write_text(text)
        return self.scratch / name

    def call(self, step, *arguments, stdin=None):
        clones = [] if step == "metrics" else [f"--clones={self.clones}"]
        words = ["valid", step, str(self.folder), *clones, *map(str, arguments)]
        return CliRunner().invoke(bench.app, words, input=stdin, catch_exceptions=False)

    def result(self, step, *arguments, exit_code=0):
        result = self.call(step, "--format=json", *arguments)
        assert result.exit_code == exit_code, result.output
        return json.loads(result.stdout)[0]

    def refusal(self, step, *arguments):
        result = self.call(step, *arguments)
        assert result.exit_code == 2, result.output
        return result.stderr

    def checks(self):
        return json.loads((self.folder / "verification.json").read_text())["cases"][self.case]


@pytest.fixture
def valid(origin, tmp_path):
    benchmark = Benchmark(origin, tmp_path)
    benchmark.result("catalog", f"--commits={benchmark.commits}")
    return benchmark


def test_an_advisory_gives_the_function_before_and_after_its_fix_without_blame(origin, valid, monkeypatch):
    monkeypatch.setenv("GIT_TRACE", str(valid.scratch / "trace"))
    ranges = [{"type": "GIT", "repo": "https://github.com/acme/shop.git", "events": [{"fixed": origin.fix}]}]
    record = {"id": "X-1", "modified": "", "affected": [{"ranges": ranges}]}
    links = [
        {"type": "FIX", "url": f"https://github.com/{name}/commit/abcdef1"} for name in ("a/b", "acme/shop")
    ]
    record |= {"references": links, "database_specific": {"cwe_ids": ["CWE-78"]}}

    catalog = valid.result("catalog", f"--advisories={valid.file('x.json', json.dumps(record))}")

    [case] = catalog["cases"]
    [site] = case["sites"]
    assert [case[key] for key in ("advisory", "language", "cwe", "method")] == [
        "X-1",
        "python",
        78,
        "fix_site",
    ]
    assert (site["function"], site["before"]["end_line"], site["after"]["end_line"]) == ("ping", 9, 9)
    assert site["before"]["digest"] != site["after"]["digest"]
    assert catalog["passed_over"] == [{"id": "acme/shop@abcdef1", "reason": "the clone lacks this commit"}]
    assert catalog["not_cloned"] == 1
    trace = (valid.scratch / "trace").read_text()
    assert ("diff-tree" in trace, "git blame" in trace, "git log" in trace) == (True, False, False)


def test_a_fix_is_placed_in_its_callback_and_other_languages_are_passed_over(valid):
    valid.clones = valid.scratch / "clones"
    site = Project(valid.clones / "acme/site")
    site.root.mkdir(parents=True)
    code = 'app.get("/a", (q, s) => {\n  s.send(1);\n});\n'
    code += 'app.get("/b", (q, s) => {\n%s  s.send(q.query.x);\n});\n'
    site.commit({"server.ts": code % "", "main.go": "package main\nfunc main() {}\n"})
    fix = head(site.commit({"server.ts": "// A line.\n" + code % "  check(q);\n"}))
    other = head(site.commit({"main.go": "package main\nfunc main() { check() }\n"}))
    listed = valid.file("list.csv", f"repository;commit\nacme/site;{fix}\n\nacme/site;{other}\n")

    catalog = valid.result("catalog", f"--commits={listed}")

    [case] = catalog["cases"]
    assert case["language"] == "typescript"
    assert [(one["before"]["line"], one["after"]["line"]) for one in case["sites"]] == [(4, 5)]
    assert "changes no readable function" in catalog["passed_over"][0]["reason"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("repo;sha\n", "list.csv:1: start with the line"),
        ("repository,commit\nacme/shop,--all\n", 'list.csv:2: "--all" is not a commit'),
        ("repository,commit\n../..,abcdef1\n", "names no repository"),
        ("repository,commit,cwe\nacme/shop,abcdef1,xss\n", "is not a CWE"),
    ],
)
def test_a_wrong_list_is_refused_by_its_line(valid, text, problem):
    assert problem in valid.refusal("catalog", f"--commits={valid.file('list.csv', text)}")


@pytest.mark.parametrize(
    ("opinion", "ruling", "standing"),
    [
        ({}, ["--accept"], "accepted"),
        ({}, ["--accept", "--by-model"], "provisional"),
        ({}, ["--reject"], "rejected"),
        ({"vulnerable_before": False}, ["--accept"], "rejected"),
        ({"fixed_after": False}, ["--accept"], "rejected"),
        ({"reachable": False}, ["--accept"], "rejected"),
    ],
)
def test_a_case_is_accepted_only_by_a_model_and_a_person(valid, model, opinion, ruling, standing):
    model.says(YES | opinion)

    assert valid.call("verify").exit_code == 0
    assert (
        f"{valid.case}: {standing}" in valid.call("spot-check", valid.case, "--reviewer=Ada", *ruling).stdout
    )

    manifest = valid.result("assemble", exit_code=3 * (standing == "rejected"))
    assert len(manifest["positives"]) == (standing != "rejected")


def test_verify_makes_one_call_prints_the_bytes_read_and_sends_no_secret(valid, model):
    model.says(YES)

    printed = valid.call("verify").stdout
    valid.call("verify")

    [seen] = model.seen
    before = seen.texts[-1].split("BEFORE app.py:")[1].split("\n", 1)[1].split("\n\nAFTER")[0]
    assert "request.args['host']" in before
    assert f"read {len(before)} bytes before and {len(before) + len('int()')} after" in printed
    assert ("TOKEN = " in seen.text, TOKEN in seen.text) == (True, False)
    assert valid.checks()["model_check"]["model"] == "openai/scripted"
    assert printed.endswith("provisional\n")


def test_an_empty_read_gets_no_verdict(valid, model):
    catalog = valid.folder / "catalog.json"
    catalog.write_text(catalog.read_text().replace("app.py", "gone.py"))

    result = valid.call("verify")

    assert (result.exit_code, model.seen) == (3, [])
    assert "nothing was read of gone.py" in result.stderr


def test_a_spot_check_shows_the_diff_and_records_who_and_when(valid):
    printed = valid.call("spot-check", "--reviewer=Ada", stdin="what\na\n").stdout

    assert "+    os.system(f\"ping {int(request.args['host'])}\")" in printed
    check = valid.checks()["spot_check"]
    assert (check["reviewer"], check["reviewer_is"], check["accepted"], len(check["date"])) == (
        "Ada",
        "person",
        True,
        10,
    )
    assert "name it" in valid.refusal("spot-check", "--reviewer=Ada", "--accept")


def test_the_same_input_freezes_the_same_manifest(origin, valid):
    manifest = valid.result("assemble")
    valid.clones = shutil.copytree(valid.clones, valid.scratch / "elsewhere")

    assert valid.result("assemble") == manifest
    assert valid.result("assemble", "--seed=1")["digest"] != manifest["digest"]
    negatives = manifest["negatives"]["github.com/acme/shop"]
    assert (len(set(negatives)), origin.fix in negatives) == (20, False)
    assert (
        "only 20 ordinary" in valid.result("assemble", "--negatives=21", exit_code=3)["dropped"][0]["reason"]
    )
    file = valid.folder / "manifest.json"
    file.write_text(file.read_text().replace('"cwe": 78', '"cwe": 79'))
    assert "edited since it was frozen" in valid.refusal("replay")


@pytest.mark.parametrize(
    "address", ["git@GitHub.com:ACME/shop.git", "https://mirror.test/acme/shop", "old/name"]
)
def test_a_repository_that_was_used_for_tuning_is_dropped(valid, address):
    valid.clones = shutil.copytree(valid.clones, valid.scratch / "clones")
    shutil.copytree(valid.clones / "Acme/Shop/.git", valid.clones / "old/name.git")

    manifest = valid.result("assemble", f"--tuned-on={valid.file('used.txt', address)}", exit_code=3)

    assert "used for tuning" in manifest["dropped"][0]["reason"]


@given(
    st.sampled_from(
        [
            "",
            "github:",
            "www.github.com/",
            "https://github.com/",
            "git+ssh://git@github.com:22/",
            "git@github.com:",
            "https://user:word@github.com//",
            "git://github.com/",
        ]
    ),
    st.sampled_from(["", "/", ".git", ".git/", "/tree/main/src", "#readme", ".git@v1", "?tab=x", " \r"]),
    st.sampled_from([str.upper, str.lower]),
)
def test_every_spelling_of_an_address_names_one_repository(prefix, suffix, recase):
    assert normalise(recase(f"{prefix}acme/shop.js{suffix}")) == "github.com/acme/shop.js"


def test_a_replay_goes_on_after_a_kill_and_writes_nothing_to_the_clone(origin, valid):
    files = sorted(valid.clones.rglob("*"))
    valid.result("assemble")
    assert valid.call("replay").exit_code == 0
    whole, log = valid.result("metrics"), valid.folder / "replay-hook.jsonl"
    log.write_text(log.read_text()[:-120])

    assert "partial" in valid.result("metrics", exit_code=3)["hook"]["headline"]
    assert "another deadline" in valid.refusal("replay", "--deadline=9")
    assert valid.call("replay").stdout.count("\n") in (1, 2)

    assert valid.result("metrics") == whole
    assert (whole["hook"]["caught"], whole["hook"]["alarmed"]) == (
        [valid.case],
        [f"acme/shop@{origin.alarming[:10]}"],
    )
    assert (whole["hook"]["covered"]["value"], whole["provisional_cases"]) == (1, 1)
    assert valid.call("metrics").stdout.count("provisional") >= 9
    assert sorted(valid.clones.rglob("*")) == files
    assert "its replay has begun" in valid.refusal("assemble", "--seed=1")


def test_a_replay_on_a_cluster_gives_the_answers_of_a_local_one(valid, cluster):
    valid.result("assemble")
    log, answers = valid.folder / "replay-hook.jsonl", []
    for flag in ("--jobs=1", f"--cluster={cluster.scheduler_address}"):
        assert valid.call("replay", flag).exit_code == 0
        answers.append([json.loads(line) | {"seconds": 0} for line in log.read_text().splitlines()[1:]])
        log.unlink()

    assert answers[0] == answers[1]
    assert len(answers[0]) == 21


def test_a_finding_of_another_class_is_no_catch(origin, valid):
    valid.result(
        "catalog", f"--commits={valid.file('c.csv', valid.commits.read_text().replace('E-78', 'E-79'))}"
    )
    valid.result("assemble")
    valid.call("replay")

    hook = valid.result("metrics")["hook"]

    assert (hook["recall"]["hits"], hook["positives_blocked"]["hits"], hook["precision"]["total"]) == (
        0,
        1,
        2,
    )


def test_a_push_past_its_deadline_is_neither_caught_nor_quiet(valid):
    valid.result("assemble")

    assert valid.call("replay", "--deadline=0").stdout.count("timed-out") == 21

    hook = valid.result("metrics")["hook"]
    assert (hook["recall"]["value"], hook["false_alarms"]["total"], hook["covered"]["value"]) == (0, 0, 0)


def test_the_hunter_arm_asks_the_model_and_stops_when_it_cannot(valid, model):
    valid.result("assemble")

    spent = valid.call("replay", "--llm", "--budget=0")
    assert (spent.exit_code, spent.stdout) == (3, "")
    assert valid.call("replay", "--llm").exit_code == 0

    assert any("request.args['host']" in seen.text for seen in model.seen)
    conditions, *answers = (valid.folder / "replay-hunter.jsonl").read_text().splitlines()
    assert (json.loads(conditions)["model"], len(answers)) == ("openai/scripted", 21)


def write_log(valid, arm, answers):
    digest = json.loads((valid.folder / "manifest.json").read_text())["digest"]
    conditions = {
        "manifest": digest,
        "tool_version": "",
        "installation": "",
        "deadline": 1,
        "skip": [],
        "model": None,
    }
    lines = [conditions, *answers]
    (valid.folder / f"replay-{arm}.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def answer(name, *hits, status="passed"):
    alerts = [{"rule": "r", "severity": 3, "path": "a.py", "line": 1, "is_the_flaw": hit} for hit in hits]
    return {"id": name, "status": status, "seconds": 1, "alerts": alerts}


@pytest.fixture
def recorded(valid):
    """Of 10 positives 6 are caught, and 1 is alerted on for something else. Of 200 negatives, 3 alarm."""
    valid.result("assemble")
    folder = Folder(valid.folder)
    manifest = folder.manifest()
    [one] = manifest.positives
    cases = (one.case.model_copy(update={"id": f"p{number}"}) for number in range(10))
    positives = tuple(one.model_copy(update={"case": case}) for case in cases)
    negatives = {"github.com/a/b": tuple(f"{number:010}" * 4 for number in range(200))}
    folder.write(manifest.model_copy(update={"positives": positives, "negatives": negatives}).frozen())
    answers = [*(answer(f"p{number}", False, True) for number in range(6)), answer("p6", False)]
    answers += [answer("p7"), answer("p8"), answer("p9", status="timed-out")]
    answers += [answer(f"a/b@{number:010}", *[False] * (number < 3)) for number in range(200)]
    write_log(valid, "hook", answers)
    return valid


def figures(rate):
    return rate["value"], rate["low"], rate["high"]


def test_the_four_metrics_match_hand_calculations(recorded):
    proofs = {"p0": "true", "p1": "true", "p2": "false", "p8": "true"}
    rows = (f'[[proof]]\ncase = "{name}"\nexploited = {it}\nevidence = "x"\n' for name, it in proofs.items())
    file = recorded.file("proofs.toml", "version = 1\n" + "".join(rows))

    hook = recorded.result("metrics", f"--proofs={file}")["hook"]

    # Each interval is (k + 1.9207 ± 1.96·√(k(n - k)/n + 0.9604)) / (n + 3.8415).
    assert figures(hook["recall"]) == (0.6, 0.3127, 0.8318)
    assert figures(hook["precision"]) == (0.6, 0.3127, 0.8318)
    assert figures(hook["false_alarms"]) == (0.015, 0.0051, 0.0432)
    assert figures(hook["exploit_verified"]) == (0.3333, 0.0968, 0.7)
    assert (hook["covered"]["hits"], hook["covered"]["total"]) == (209, 210)
    assert recorded.result("metrics")["hook"]["headline"] == (
        "Push hook as shipped (provisional): recall 60.0% (6 of 10; 31.3% to 83.2%), "
        "false alarms per 100 pushes 1.5 (3 of 200; 0.5 to 4.3), "
        "precision 60.0% (6 of 10; 31.3% to 83.2%), exploit-verified not yet proved"
    )
    assert "no case of the manifest" in recorded.refusal(
        "metrics", f"--proofs={recorded.file('p.toml', file.read_text().replace('p8', 'p80'))}"
    )


def test_the_hunter_joins_the_hook_by_id(recorded):
    alone = recorded.result("metrics")
    write_log(recorded, "hunter", [answer("p0"), answer("p7", True), answer("a/b@0000000009", False)])

    joined = recorded.result("metrics")

    assert (alone["with_hunter"], joined["hook"]) == (None, alone["hook"])
    assert joined["with_hunter"]["caught"] == [*alone["hook"]["caught"], "p7"]
    # Precision goes from 6 of 10 to 7 of 12.
    assert joined["difference"] == {"recall": 0.1, "precision": -0.0167, "false_alarms": 0.005}
    assert "recall +10.0 points" in recorded.call("metrics").stdout
    write_log(recorded, "hunter", [answer("p7"), answer("p7", True)])
    assert 'replay-hunter.jsonl:3: "p7" is a duplicate id' in recorded.refusal("metrics")


@given(st.integers(0, 50), st.floats(0.01, 0.3))
def test_the_size_needed_is_the_least_that_gives_the_interval(hits, margin):
    size = size_needed(Rate.of(hits, 50), margin)

    (low, high), (wider_low, wider_high) = (wilson_interval(hits / 50 * n, n) for n in (size, size - 1))
    assert high - low <= 2 * margin < wider_high - wider_low


def test_the_published_pilot_follows_from_its_records():
    result = CliRunner().invoke(bench.app, ["valid", "metrics", str(PILOT), "--format=json"])

    assert json.loads(result.stdout) == json.loads((PILOT / "results.json").read_text())
