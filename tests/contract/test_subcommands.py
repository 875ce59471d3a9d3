"""A domain or a detector adds a command by adding a file."""

import sys

import pytest
from typer.testing import CliRunner

import domains
from contract import subcommands
from gate import app

GREET = '''
    """Greet someone."""
    from contract.console import emit, new_command

    app = new_command()

    @app.command()
    def greet(name: str = "you"):
        emit(f"hello {name}")
'''
GROUP = GREET + "\n    app.callback()(lambda: None)\n"


@pytest.fixture
def run(project, monkeypatch):
    monkeypatch.setattr(subcommands, "INSTALLATION", project.root)
    monkeypatch.setattr(domains, "__path__", [*domains.__path__, str(project.root / "domains")])
    yield lambda *arguments: CliRunner().invoke(app, arguments, catch_exceptions=False).stdout
    for name in [name for name in sys.modules if name.startswith("domains.extra")]:
        del sys.modules[name]


def test_domain_supplies_a_command_and_detector_a_group(project, run):
    project.write(
        {"domains/extra/commands/say_hi.py": GREET, "domains/extra/detectors/d/commands/g.py": GROUP}
    )
    assert run("say-hi") == "hello you"
    assert run("g", "greet", "--name=Ada") == "hello Ada"
    assert "Greet someone." in run("g", "--help")


def test_help_lists_a_command_without_importing_it(project, run):
    project.write({"domains/extra/commands/heavy.py": '"""Lift a weight."""\nraise ImportError'})
    assert "Lift a weight." in run("--help")


def test_two_commands_cannot_share_a_name(project, run):
    project.write({"domains/extra/commands/scan.py": GREET})
    with pytest.raises(RuntimeError, match='another command is called "scan"'):
        run("--help")
