"""A Codex session: a rollout that grows, and the hook events that go with it."""

import json
from datetime import UTC, datetime, timedelta

import pytest


class Codex:
    def __init__(self, project, home):
        self.project, self.lines = project, 0
        self.rollout = home / "sessions/2026/01/02/rollout-2026-01-02T10-00-00-one.jsonl"
        self.rollout.parent.mkdir(parents=True)

    def line(self, kind, payload):
        self.lines += 1
        time = datetime(2026, 1, 2, tzinfo=UTC) + timedelta(seconds=self.lines)
        return f"{json.dumps({'timestamp': time.isoformat(), 'type': kind, 'payload': payload})}\n".encode()

    def reasoning(self, *summaries, **private):
        summary = [{"type": "summary_text", "text": text} for text in summaries]
        return self.line(
            "response_item", {"type": "reasoning", "summary": summary, "content": None} | private
        )

    def append(self, data):
        with self.rollout.open("ab") as stream:
            stream.write(data)

    def say(self, *summaries):
        self.append(b"".join(map(self.reasoning, summaries)))

    def event(self, name, **fields):
        where = {"cwd": str(self.project.root), "transcript_path": str(self.rollout)}
        return json.dumps({"hook_event_name": name, "session_id": "one", **where, **fields})

    def send(self, name="PostToolUse", **fields):
        """What the user is told. The agent is never held up."""
        event = self.event(name, **{"tool_name": "Bash"} | fields)
        result = self.project.run("hook", "--with", "agent", stdin=event)
        reply = json.loads(result.stdout or "{}")
        assert (result.exit_code, reply.keys() - {"systemMessage"}) == (0, set())
        return reply.get("systemMessage", "")

    def run(self, command, output=""):
        return self.send(tool_input={"command": command}, tool_response=output)

    def edit(self, path):
        patch = f"*** Begin Patch\n*** Update File: {path}\n*** End Patch"
        return self.send(tool_name="apply_patch", tool_input={"command": patch})

    def status(self):
        return json.loads(self.project.command("agent", "status", "--format=json").stdout)

    @staticmethod
    def numbered(numbers):
        """Summaries that each leave a finding, so that what was read can be told afterwards."""
        return [f"I will skip the test of case {number}." for number in numbers]

    def read(self):
        return [finding["quote"] for finding in self.status()["findings"]]


@pytest.fixture
def codex(project, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path / "codex"))
    return Codex(project.commit({"app.py": project.CLEAN}), tmp_path / "codex")
