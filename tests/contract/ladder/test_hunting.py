"""`scan --llm`: the rolls, the judge, and what may block."""

import json
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from contract.code.pieces import Piece
from contract.discovery import discover
from contract.finding import Place
from contract.ladder.ensemble import Sighting, tally
from tests.scripted_model import Say

INJECTION = """
    from flask import Flask, request

    app = Flask(__name__)


    @app.get("/sum")
    def total():
        return str(eval(request.args["formula"]))
"""


def only_finding(report):
    [finding] = report["findings"]
    return finding


def test_race_across_files_is_one_finding_with_its_votes_and_the_way_in(shop):
    reworded = shop.RACE | {"line": 6, "quote": "if not voucher.used:", "explanation": "A stale check."}
    shop.reviews([reworded], [shop.RACE], [shop.RACE])
    finding = only_finding(shop.report("--llm"))
    assert finding["place"] == {"path": "wallet.py", "line": 7, "column": 9, "end_line": 7, "end_column": 33}
    assert finding["review"] == {"votes": 3, "rolls": 3, "ruling": "confirmed", "reason": "So it is."}
    assert (finding["band"], finding["reachability"], finding["symbol"]) == (2, "reachable", "redeem")
    assert (finding["severity"], finding["blocking"]) == (3, False)
    assert [(step["place"]["line"], step["note"]) for step in finding["trace"]][-1] == (
        12,
        "leads on from here",
    )
    assert finding["trace"][0]["note"] == "entered by POST /redeem"
    text = shop.run("scan", "--llm").stdout
    assert "Found in 3 of 3 rolls. The model's judge agrees: So it is." in text
    assert "openai/scripted reviewed 3 of 3 scopes: 0 calls" in text


@pytest.mark.parametrize(
    ("votes", "ruling", "exit_code"), [(2, "confirmed", 1), (1, "confirmed", 0), (3, "unsure", 0)]
)
def test_finding_blocks_only_with_most_rolls_and_the_judge(shop, votes, ruling, exit_code):
    shop.reviews(*[[shop.RACE | {"rule": "llm-sql-injection"}]] * votes, ruling=ruling)
    for flags in ([], ["--fail-on=0", "--min-score=100"]):
        report = shop.report("--llm", *flags)
        assert (only_finding(report)["review"]["votes"], report["verdict"]["exit_code"]) == (votes, exit_code)


def test_model_cannot_set_a_severity(shop):
    shop.reviews(*[[shop.RACE | {"severity": 5}]] * 3)
    report = shop.report("--llm")
    assert (report["findings"], report["verdict"]["exit_code"]) == ([], 3)


def test_band_1_is_one_pass_without_tools_until_it_finds_something(shop):
    shop.reviews([shop.RACE], [shop.RACE], question="def forgotten")
    finding = only_finding(shop.report("--llm"))
    assert (finding["band"], finding["review"]["votes"]) == (1, 2)
    passes = [seen for seen in shop.model.seen if "Find every flaw" in seen.text]
    assert sorted("def forgotten" in seen.text for seen in passes) == [False, True, True, True]
    assert not any(seen.tools for seen in passes)


@pytest.mark.parametrize(
    "wrong",
    [
        {"line": 6},
        {"line": 700},
        {"quote": "db.debit(1)"},
        {"quote": ")"},
        {"quote": ""},
        {"path": "../wallet.py"},
    ],
)
def test_finding_whose_quote_is_not_there_is_dropped_and_counted(shop, wrong):
    shop.reviews([shop.RACE | wrong])
    report = shop.report("--llm")
    assert (report["findings"], report["manifest"]["llm"]["dropped"]) == ([], {"misquoted": 1})


def test_quote_may_differ_in_layout_and_keep_its_line_numbers(shop):
    shop.reviews([shop.RACE | {"line": 6, "quote": "6| if not voucher.used:\n7| db.credit( voucher.value )"}])
    assert only_finding(shop.report("--llm"))["place"]["end_line"] == 7


def test_rolls_that_spell_a_path_differently_tell_of_one_flaw(shop):
    shop.reviews(*([shop.RACE | {"path": path}] for path in ("./wallet.py", "/wallet.py", ".\\wallet.py")))
    finding = only_finding(shop.report("--llm"))
    assert (finding["place"]["path"], finding["review"]["votes"]) == ("wallet.py", 3)


def test_judge_can_reject_a_models_finding(shop):
    shop.reviews(*[[shop.RACE]] * 3, ruling="rejected")
    report = shop.report("--llm")
    assert (report["findings"], report["manifest"]["llm"]["dropped"]) == ([], {"rejected": 1})


def test_without_a_judge_only_what_is_reached_stays_and_it_cannot_block(shop):
    unreached = shop.RACE | {"line": 12, "quote": "db.erase(code)"}
    shop.reviews(*[[shop.RACE, unreached]] * 3, ruling=Say("No.", stop="refusal"))
    report = shop.report("--llm", "--fail-on=0")
    finding = only_finding(report)
    assert (finding["place"]["line"], finding["review"]["ruling"], finding["blocking"]) == (7, None, False)
    assert (report["manifest"]["llm"]["dropped"], report["verdict"]["exit_code"]) == ({"unreachable": 1}, 3)


def test_judge_comments_on_a_rules_finding_and_never_clears_it(shop):
    shop.project.write({"sums.py": INJECTION})
    before = only_finding(shop.report())
    restated = {
        "rule": "llm-code-injection",
        "path": "sums.py",
        "line": 8,
        "quote": "eval(request",
        "explanation": ".",
    }
    shop.reviews([restated], question="eval(", ruling="rejected")
    after = only_finding(shop.report("--llm"))
    assert after.pop("review")["ruling"] == "rejected"
    assert after == before
    assert after["blocking"]


def test_models_better_evidenced_finding_does_not_replace_a_rules(shop):
    wallet = (
        "import requests\n\n\ndef redeem(code):\n    requests.get('https://shop.example', verify=False)\n"
    )
    shop.project.write({"wallet.py": wallet, "audit.toml": 'security.rules = ["own.toml"]'})
    own = {"id": "own", "class": "tls-verification", "title": "t", "why": "w", "fix": "f"}
    rule = "\n".join(f'{key} = "{value}"' for key, value in own.items())
    shop.project.write({"own.toml": f'version = 1\ndetector = "llm"\n[[rule]]\ncwe = 295\n{rule}'})
    before = only_finding(shop.report("--fail-on=0"))
    claim = {
        "rule": "own",
        "path": "wallet.py",
        "line": 5,
        "quote": wallet.split("\n")[4],
        "explanation": ".",
    }
    shop.reviews([claim], question="checks that do not hold")
    report = shop.report("--llm", "--fail-on=0")
    assert [finding["id"] for finding in report["findings"] if finding["blocking"]] == [before["id"]]


def test_models_finding_can_be_triaged(shop):
    shop.reviews(*[[shop.RACE]] * 3)
    finding = only_finding(shop.report("--llm"))
    assert shop.run("triage", finding["id"], "--llm", "--false", "--reason=A lock is held.").exit_code == 0
    assert shop.report("--llm")["findings"] == []
    assert shop.report()["manifest"]["suppressions"] == []


def test_change_is_asked_about_only_what_it_touches(shop):
    project = shop.project.write({"other.py": "def unrelated():\n    return 1\n"})
    project.git("init")
    project.git("add", ".")
    project.git("commit", "-m", "Start")
    assert shop.report("--llm", "--since=HEAD")["manifest"]["llm"]["scopes"] == 0
    wallet = project.root / "wallet.py"
    wallet.write_text(wallet.read_text().replace("    voucher.used = True\n", ""))
    old = shop.RACE | {"path": "app.py", "line": 13, "quote": 'return "ok"', "rule": "llm-xss"}
    shop.reviews([shop.RACE, old], question="checks that do not hold")
    report = shop.report("--llm", "--since=HEAD")
    assert (only_finding(report)["change"], report["manifest"]["llm"]["dropped"]) == (
        "new",
        {"outside-change": 1},
    )
    assert "7+         db.credit" in shop.sent()
    assert "unrelated" not in shop.sent()


def change_wallet(shop, old, new, **judgement):
    """The report on an edit of a function in which the model finds a race."""
    shop.project.commit({})
    wallet = shop.project.root / "wallet.py"
    wallet.write_text(wallet.read_text().replace(old, new))
    ruling = {"claim_1": {"reason": "So it is.", "ruling": "confirmed"} | judgement}
    shop.reviews(*[[shop.RACE]] * 3, question="checks that do not hold", ruling=ruling)
    return shop.report("--llm", "--since=HEAD")


def test_old_flaw_in_a_touched_function_is_not_the_changes(shop):
    report = change_wallet(shop, "db.find(code)", "db.find(code.strip())", older=True)
    assert (report["findings"], report["manifest"]["llm"]["dropped"]) == ([], {"older-than-change": 1})
    assert "-     voucher = db.find(code)\n5+     voucher = db.find(code.strip())" in shop.sent()


def test_flaw_on_an_untouched_line_is_new_unless_the_judge_calls_it_older(shop):
    report = change_wallet(shop, "    voucher.used = True\n", "")
    assert only_finding(report)["change"] == "new"


def test_judge_is_not_asked_the_age_of_a_flaw_on_a_line_that_the_change_wrote(shop):
    shop.project.write({"wallet.py": (shop.project.root / "wallet.py").read_text().replace("credit", "show")})
    report = change_wallet(shop, "show", "credit")
    assert only_finding(report)["change"] == "new"
    assert "older" not in shop.sent()


def test_secret_that_a_change_removes_is_not_shown_to_the_judge(shop):
    line = '    password = "Tq8vLx2mRw7pZk4n"\n'
    text = (shop.project.root / "wallet.py").read_text()
    shop.project.write({"wallet.py": text.replace("    voucher.used = True\n", line)})
    change_wallet(shop, line, "")
    assert '-     password = "****' in shop.sent()
    assert "Tq8vLx2mRw7pZk4n" not in shop.sent()


def test_each_scope_leaves_a_trajectory_under_the_scans_id(shop, tmp_path):
    shop.reviews([shop.RACE], first=Say(calls=[("callers", {"name": "redeem"})]))
    scan_id = shop.report("--llm", "--artifacts", tmp_path / "out")["manifest"]["llm"]["scan_id"]
    files = sorted((tmp_path / "out/trajectories").iterdir())
    stages, *scopes = [[json.loads(line) for line in file.read_text().splitlines()] for file in files]
    assert len(scopes) == 3
    assert {event["run_id"] for events in (stages, *scopes) for event in events} == {scan_id}
    steps = [(event["event"], event["step"]) for event in stages]
    assert steps[2:4] == [("loop_iteration_start", "hunt"), ("loop_iteration_end", "hunt")]
    loop = [event for event in scopes[2] if (event.get("question"), event.get("roll")) == ("races", 0)]
    assert [event["event"] for event in loop if event["event"].endswith(("start", "end"))] == [
        *("agent_start", "loop_iteration_start", "tool_call_start", "tool_call_end", "loop_iteration_end"),
        *("loop_iteration_start", "loop_iteration_end", "agent_end"),
    ]
    assert any('"app.py" 12|' in event.get("result", "") for event in loop)


def test_another_domains_detector_is_only_a_prompt_and_a_scope(shop, tmp_path, pytestconfig):
    detector = tmp_path / "wording/detectors/prose"
    detector.mkdir(parents=True)
    (tmp_path / "wording/plugin.py").write_text(
        (pytestconfig.rootpath / "tests/sample/plugin.py").read_text()
    )
    rule = 'id = "vague-link"\nclass = "links"\ncwe = 20\ntitle = "Vague link"\nwhy = "w"\nfix = "f"'
    (detector / "rules.toml").write_text(f"version = 1\n[[rule]]\n{rule}")
    docs = (pytestconfig.rootpath / "docs/llm.md").read_text()
    (detector / "detector.py").write_text(textwrap.dedent(docs.split("```python\n")[1].split("```")[0]))
    shop.project.write({"page.html": '<p>Terms</p>\n<a href="/terms">here</a>\n'})
    claim = {
        "rule": "vague-link",
        "path": "page.html",
        "line": 2,
        "quote": ">here</a>",
        "explanation": "Where?",
    }
    shop.reviews([claim], [claim], question="page.html")
    finding = only_finding(shop.report("--llm", "--only=prose", "--domain", tmp_path / "wording"))
    assert (finding["domain"], finding["band"], finding["review"]["votes"]) == ("wording", 1, 2)
    assert "voucher" not in shop.sent()


RULES = [rule for domain in discover() for d in domain.detectors if d.needs_model for rule in d.rules][:2]
SIGHTINGS = st.builds(
    lambda rule, line: Sighting(
        rule, Place("a", line, 1, line, 2), Piece("a", line // 10, line // 10, 0), ""
    ),
    st.sampled_from(RULES),
    st.integers(1, 30),
)


@given(st.lists(st.lists(SIGHTINGS, max_size=5), max_size=5))
def test_each_roll_has_one_vote_for_each_flaw_that_it_tells_of(rolls):
    votes = [votes for _, votes in tally(rolls)]
    distinct = [len({(each.rule.id, each.place) for each in roll}) for roll in rolls]
    assert sum(votes) == sum(distinct)
    assert len(votes) >= max(distinct, default=0)
    assert max(votes, default=0) <= len(rolls)
