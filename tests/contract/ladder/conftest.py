"""A small shop for a scripted model to review, with the installed detectors."""

import json

import pytest
from typer.testing import CliRunner

from gate import app

FILES = {
    "app.py": """
        from flask import Flask, request
        from flask_login import login_required

        from wallet import redeem

        app = Flask(__name__)


        @app.post("/redeem")
        @login_required
        def redeem_code():
            redeem(request.form["code"])
            return "ok"
    """,
    "wallet.py": """
        from store import db


        def redeem(code):
            voucher = db.find(code)
            if not voucher.used:
                db.credit(voucher.value)
            voucher.used = True


        def forgotten(code):
            db.erase(code)
    """,
}


class Shop:
    RACE = {  # noqa: RUF012
        "rule": "llm-race-condition",
        "path": "wallet.py",
        "line": 7,
        "quote": "db.credit(voucher.value)",
        "explanation": "Two requests both see it unused.",
    }

    def __init__(self, project, model):
        self.project, self.model = project.write(FILES), model

    def reviews(self, *rolls, question="races and double claims", ruling="confirmed", first=None):
        """The findings of each roll for one question. `first` is the reply that opens each of its loops."""

        def script(seen):
            if "claim_1" in seen.texts[1]:
                numbers = [n for n in range(1, 20) if f"\nclaim_{n}:" in seen.texts[1]]
                is_reply = ruling not in ("confirmed", "rejected", "unsure")
                return (
                    ruling
                    if is_reply
                    else {f"claim_{n}": {"reason": "So it is.", "ruling": ruling} for n in numbers}
                )
            if question not in seen.texts[1]:
                return {"findings": []}
            if first and seen.turn == 1:
                return first
            roll = next(
                n for n, word in enumerate(["forwards", "backwards", "for granted"]) if word in seen.texts[1]
            )
            return {"findings": rolls[roll] if roll < len(rolls) else []}

        self.model.script = script

    def run(self, *arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    def report(self, *arguments):
        result = self.run("scan", "--format=json", *arguments)
        report = json.loads(result.stdout)
        assert report["verdict"]["exit_code"] == result.exit_code
        return report

    def sent(self):
        return "\n".join(seen.text for seen in self.model.seen)


@pytest.fixture
def shop(project, model):
    return Shop(project, model)
