"""Plain calls, over both protocols."""

import json
import os
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from contract.datafiles import DataModel
from contract.errors import ConfigurationError
from contract.ladder.answers import Request
from contract.ladder.asking import ask, ask_all
from contract.ladder.failures import ModelError
from contract.ladder.llm import choose_llm
from tests.scripted_model import OUTPUT_TOKENS, Http, Say, ScriptedModel


class Ruling(DataModel):
    flawed: bool


QUESTION = Request("Say whether the code is flawed.", "eval(formula)", Ruling)
YES = {"flawed": True}


def configure(**settings):
    lines = (f"{name} = {value}" for name, value in settings.items())
    Path(os.environ["AUDIT_USER_CONFIG"]).write_text("\n".join(("[llm]", *lines)))


def failure_of(request=QUESTION, **choice):
    with pytest.raises(ModelError) as raised:
        ask(choose_llm(**choice), request)
    return f"{raised.value.failure}: {raised.value}"


def numbered(count):
    return [Request(QUESTION.instructions, f"eval({number})", Ruling) for number in range(count)]


@pytest.fixture(params=["openai", "anthropic"])
def api(request, model):
    model.speak(request.param)
    model.says(YES)
    return model


def test_answer_is_parsed_counted_and_never_paid_for_twice(api):
    configure(price="{ input = 1e6, output = 0 }")
    first, second = choose_llm(), choose_llm()
    assert ask(first, QUESTION) == ask(second, QUESTION) == Ruling(flawed=True)
    [seen] = api.seen
    sent = len(seen.text) // 3
    assert str(first.usage) == f"1 call, {sent} tokens sent and {OUTPUT_TOKENS} received, costing {sent}.00"
    assert (second.usage.paid.tokens, second.usage.recalled) == (0, first.usage.paid)


def test_cache_tells_apart_content_model_and_roll(model):
    model.says(YES)
    ask_all(choose_llm(), [QUESTION, *numbered(1), Request(**{**vars(QUESTION), "roll": 1})])
    ask(choose_llm("openai/other"), QUESTION)
    assert len(model.seen) == 4


def test_requests_with_tools_fit_the_types_of_the_providers_sdk(api):
    from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
    from openai.types.chat.completion_create_params import CompletionCreateParamsNonStreaming

    from contract.ladder.client.session import run_jobs

    async def look_up(name: str) -> str:
        """Look a name up."""
        return f"{name} is input"

    def settled(value):
        if isinstance(value, dict):
            return {name: settled(item) for name, item in value.items()}
        return [settled(item) for item in value] if isinstance(value, list | Iterator) else value

    api.says(Say("Let me see.", [("look_up", {"name": "formula"})]), YES)
    assert run_jobs(choose_llm(), lambda session, one: session.ask(one, [look_up]), [QUESTION])[0].flawed
    first, second = api.seen
    assert (first.tools, second.texts[-1]) == (["look_up"], "formula is input")
    types = MessageCreateParamsNonStreaming if first.is_anthropic else CompletionCreateParamsNonStreaming
    adapter = TypeAdapter(types)
    for seen in api.seen:
        # Validation drops the keys that the SDK does not know.
        assert settled(adapter.validate_python(seen.body)) == seen.body
        assert "temperature" not in seen.body


def test_rate_limit_holds_back_the_retry_and_the_other_calls(api):
    configure(concurrency=1)
    api.says(Http(429, headers={"retry-after": "1"}), YES)
    assert ask_all(choose_llm(), numbered(2)) == [Ruling(flawed=True)] * 2
    refused, *later = api.seen
    assert min(seen.at for seen in later) - refused.at >= 1


def test_wait_of_hours_is_not_sat_out(api):
    api.says(Http(429, headers={"retry-after": "7200"}))
    assert failure_of() == "unavailable: the provider asks for a wait of 7,200 seconds"


def test_call_that_times_out_is_tried_again_and_then_given_up(api):
    configure(timeout=1, attempts=2)
    over = threading.Event()
    api.script = lambda seen: over.wait(30) and YES
    assert failure_of() == "unavailable: it gave no answer in 1 seconds"
    over.set()
    assert len(api.seen) == 2


@pytest.mark.parametrize("body", ['{"choices": [{"mess', "[]", "{}"])
def test_broken_reply_is_a_failure(api, body):
    configure(attempts=1)
    api.says(Http(200, body))
    assert failure_of().startswith(("unavailable: the endpoint's reply is not", "malformed"))


def test_broken_reply_and_overload_are_retried(api):
    api.says(Http(200, "{"), Http(529), YES)
    assert ask(choose_llm(), QUESTION).flawed


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (Say("I will not.", stop="refusal"), "refusal: it refused to answer"),
        (Say('{"flawed": true}', stop="length"), "cut-off: its answer was cut off"),
        (Say('{"flawed": false}', input_tokens=5), "cut-off: it read only 5 tokens of a longer prompt"),
        (Http(400, '{"error": {"message": "prompt is too long"}}'), "cut-off: the prompt does not fit"),
        ({"flawed": "true"}, "malformed: its answer is malformed (flawed: Input should be a valid boolean)"),
        ('It is. {"flawed": true}', "malformed: its answer is malformed (Invalid JSON"),
        ("", "malformed"),
    ],
)
def test_answer_of_no_use_is_a_failure_and_is_asked_for_again_next_time(api, reply, failure):
    api.says(reply)
    assert failure_of().startswith(failure)
    api.says(YES)
    assert ask(choose_llm(), QUESTION).flawed


def test_malformed_answer_is_handed_back_once(api):
    api.says('{"flawed": tr', 'Sorry.\n```json\n{"flawed": true}\n```')
    assert ask(choose_llm(), QUESTION).flawed
    assert ask(choose_llm(), QUESTION).flawed
    assert len(api.seen) == 2
    assert "Invalid JSON" in api.seen[1].texts[-1]


def test_empty_read_is_refused_before_any_call(model):
    assert failure_of(Request("Judge.", " \n", Ruling)) == "empty-read: there was nothing to show it"
    assert not model.seen


def test_calls_run_side_by_side_up_to_the_limit(model):
    configure(concurrency=3)
    together, active, peaks = threading.Barrier(3, timeout=30), [], []

    def script(seen):
        active.append(seen)
        together.wait()
        peaks.append(len(active))
        active.pop()
        return YES

    model.script = script
    assert ask_all(choose_llm(), numbered(6)) == [Ruling(flawed=True)] * 6
    assert max(peaks) == 3


def test_budget_is_never_overspent_and_goes_to_the_first_requests(model):
    configure(reply_tokens=OUTPUT_TOKENS)
    model.says(YES)
    llm = choose_llm(budget=1000)
    answered = [isinstance(answer, Ruling) for answer in ask_all(llm, numbered(30))]
    assert 0 < llm.usage.paid.tokens <= 1000
    assert answered[0]
    assert not answered[-1]
    assert len(model.seen) == sum(answered)


def test_wrong_key_ends_the_calls_soon_and_is_not_repeated_in_the_message(api, monkeypatch):
    monkeypatch.setenv("AUDIT_LLM_KEY", "key-for-this-endpoint")
    api.says(Http(401, '{"error": {"message": "key-for-this-endpoint is wrong"}}'))
    errors = ask_all(choose_llm(), numbered(40))
    assert len(api.seen) < 10
    assert all("*** is wrong" in str(error) for error in errors)
    assert "key-for-this-endpoint" in json.dumps(api.seen[0].headers)


@pytest.mark.parametrize(
    "provider", ["openai", "anthropic", "openrouter", "deepseek", "ollama", "compatible"]
)
def test_vendors_keys_go_to_no_other_address(model, monkeypatch, provider):
    for name in [
        "OPENAI_API_KEY",
        "OPENAI_ORG_ID",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_AUTH_TOKEN",
        "OPENROUTER_API_KEY",
    ]:
        monkeypatch.setenv(name, "vendors-own")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "x-token: vendors-own")
    model.speak(provider)
    model.says(YES)
    ask(choose_llm(), QUESTION)
    [seen] = model.seen
    assert "vendors-own" not in json.dumps(seen.headers)
    assert seen.body["max_completion_tokens" if provider == "openai" else "max_tokens"] == 8192


def test_one_vendors_key_does_not_stand_in_for_anothers(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "vendors-own")
    with pytest.raises(ModelError, match="there is no key for openrouter/any"):
        choose_llm("openrouter/any").model.key()


def test_redirect_is_not_followed(api, monkeypatch):
    llm = choose_llm()
    with ScriptedModel(monkeypatch) as elsewhere:
        api.says(Http(307, headers={"location": f"http://127.0.0.1:{elsewhere.server_port}/v1/messages"}))
        with pytest.raises(ModelError):
            ask(llm, QUESTION)
        assert api.seen
        assert not elsewhere.seen


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ("antropic/x", 'did you mean "anthropic"'),
        ("openai", "write it as openai/NAME"),
        ("compatible/x", "set AUDIT_LLM_ENDPOINT"),
        ("agent/other --yes", 'how to turn off the tools of "other" is not known'),
        ("command/say 'it", "check the quotes"),
    ],
)
def test_wrong_name_of_a_model_says_how_to_mend_it(label, message):
    with pytest.raises(ConfigurationError, match=message):
        choose_llm(label)


def stand_in(folder, name, body):
    program = folder / name
    program.write_text(f"#!{sys.executable}\nimport json, os, sys, time\n{body}")
    program.chmod(0o755)
    return program


@pytest.mark.parametrize(
    ("name", "switches"),
    [
        (
            "claude",
            ["--tools  --", '{"disableAllHooks":true}', "--strict-mcp-config", "--setting-sources user"],
        ),
        ("codex", ["exec --ignore-user-config", "features.shell_tool=false", "features.hooks=false"]),
    ],
)
def test_coding_agent_runs_in_an_empty_folder_with_tools_and_hooks_off(tmp_path, name, switches):
    log = tmp_path / "log.json"
    body = f"""json.dump([sys.argv, os.getcwd(), os.listdir(), sys.stdin.read()], open({str(log)!r}, "w"))
print('{{"flawed": true}}')"""
    llm = choose_llm(f"agent/{stand_in(tmp_path, name, body)} --model large")
    assert ask(llm, Request("Judge.", "# see @notes.txt", Ruling)).flawed
    arguments, folder, content, prompt = json.loads(log.read_text())
    assert all(switch in " ".join(arguments) for switch in [*switches, "--model large"])
    assert (content, Path(folder).exists()) == ([], False)
    assert "notes.txt" in prompt
    assert "@" not in prompt
    assert "about" in str(llm.usage)


def test_command_that_fails_or_hangs_is_a_failure(tmp_path):
    failing = stand_in(tmp_path, "failing", "sys.exit('not logged in')")
    assert failure_of(model=f"command/{failing}") == "unavailable: failing exited with 1: not logged in"
    configure(timeout=0.2, attempts=1)
    hanging = stand_in(tmp_path, "hanging", "time.sleep(600)")
    assert failure_of(model=f"command/{hanging}") == "unavailable: it gave no answer in 0.2 seconds"
