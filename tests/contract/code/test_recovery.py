"""A quote or bracket left open must not hide the flaws after it."""

import pytest

PYTHON = '''import os
from flask import Flask, request

app = Flask(__name__)

def greet(name):
    %s
    return name

@app.get("/ping")
def ping():
    """Ask a host whether it's up."""
    os.system("ping " + request.args.get("host"))
    return "ok"
'''
JAVASCRIPT = """const { exec } = require("child_process");
const app = require("express")();

function greet(name) {
  %s
  return name;
}

app.get("/ping", (req, res) => {
  exec(`ping ${req.query.host}`);
  res.end();
});
"""
GO = """package main

import (
	"net/http"
	"os/exec"
)

func greet(name string) {
	%s
}

func ping(w http.ResponseWriter, r *http.Request) {
	exec.Command("sh", "-c", `ping `+r.FormValue("host")).Run()
}

func main() {
	http.HandleFunc("/ping", ping)
}
"""
JAVA = """import org.springframework.web.bind.annotation.*;

@RestController
class App {
    void greet(String name) {
        %s
    }

    @GetMapping("/ping")
    void ping(@RequestParam String host) throws Exception {
        Runtime.getRuntime().exec("ping " + host);
    }
}
"""
FILES = {"app.py": PYTHON, "app.js": JAVASCRIPT, "app.go": GO, "App.java": JAVA}


@pytest.fixture(autouse=True)
def installed_detectors(project):
    project.scan_flags = ["--only=sast"]


@pytest.mark.parametrize(
    ("name", "slip"),
    [
        ("app.py", 'text = """Hello'),
        ("app.py", "print(name"),
        ("app.py", "names = [name,"),
        ("app.py", 'print(f"{name")'),
        ("app.js", "const text = `Hello;"),
        ("app.js", "log(name;"),
        ("app.js", "const all = { name;"),
        ("app.go", "text := `Hello"),
        ("app.go", 'if name == "" {'),
        ("App.java", 'String text = """'),
        ("App.java", "if (name == null) {"),
    ],
)
def test_flaw_after_a_slip_is_found(project, name, slip):
    [expected] = project.write({name: FILES[name] % ""}).findings()
    report = project.write({name: FILES[name] % slip}).report()
    assert [(each["rule"], each["place"]) for each in report["findings"]] == [
        (expected["rule"], expected["place"])
    ]
    assert [skip["kind"] for skip in report["manifest"]["coverage"]["skips"]] == ["partly-parsed"]


def test_code_that_stays_hidden_is_a_gap_that_can_be_waived(project):
    # No single line is to blame.
    project.write(
        {"app.js": JAVASCRIPT % "const text = `Hello;" + "// `\n" + "log(`a);\n" * 40, "b.js": "f()"}
    )
    result = project.scan()
    assert result.exit_code == 3
    assert "of its code" in result.stdout
    assert 'gap = "unread-file"' in result.stdout

    project.write(
        {"audit.toml": 'waivers = [{gap = "unread-file", subject = "app.js", reason = "A draft."}]'}
    )
    assert project.scan().exit_code == 0


def test_macros_and_odd_syntax_are_no_gap(project):
    prototypes = "".join(f"DEPRECATED int step_{number}(const char *in);\n" for number in range(30))
    calls = "".join(f"    step_{number}(in);\n" for number in range(30))
    body = f"/* Don't `free' it. */\nvoid run(char *in) {{\n    va_arg(list, char *);\n{calls}}}\n"
    coverage = project.write({"steps.h": prototypes, "run.c": body}).coverage()
    assert [skip["kind"] for skip in coverage["skips"]] == ["partly-parsed"] * 2
    assert coverage["gaps"] == []
