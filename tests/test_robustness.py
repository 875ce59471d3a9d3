"""The installed detectors on files as people save them, on hostile ones, and on a machine that fails."""

import json
import os
import resource
import signal
import subprocess
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contract.errors import ConfigurationError
from tests.conftest import GATE
from tests.damage import crashes, crashes_on_team_files, write_damaged_project
from tests.team_files import NAMES, read_team_project, team_files, write_team_project

ROUTE = "require('express')().get('/', (req, res) => {\n  const x = req.query.x;\n  %s\n});\n"
needs_full_disk = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device that is always full")


@pytest.fixture
def flawed(shop):
    return shop.write({"app.py": shop.UNGUARDED})


def places(project):
    return [(finding["id"], finding["place"]["line"]) for finding in project.findings("--no-cache")]


def gaps(project):
    return [(gap["kind"], gap["subject"]) for gap in project.coverage()["gaps"]]


@settings(max_examples=12, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "latin-1"]),
    line_end=st.sampled_from(["\n", "\r\n", "\r", "  \n"]),
    indent=st.sampled_from(["\t", "  "]),
)
def test_source_gives_the_same_findings_however_it_was_saved(shop, encoding, line_end, indent):
    heading = "# coding: latin-1\n" if encoding == "latin-1" else "# Zoë\n"
    files = {
        "app.py": f"{heading}# café{textwrap.dedent(shop.UNGUARDED)}",
        "café au lait/my server.js": "// café\n" + ROUTE % "eval(x);",
    }
    clean = places(shop.write({name: text.encode() for name, text in files.items()}))
    saved = {name: text.replace("    ", indent).replace("\n", line_end) for name, text in files.items()}

    assert places(shop.write({name: text.encode(encoding) for name, text in saved.items()})) == clean
    assert len(clean) == 2


@pytest.mark.parametrize(
    ("encoding", "line_end", "space"),
    [("utf-8", "\n", " "), ("utf-8-sig", "\r\n", "\t"), ("utf-16", "\r\n", " ")],
)
def test_a_teams_files_mean_the_same_however_they_were_saved(tmp_path, encoding, line_end, space):
    saved = {
        name: text.replace(" = ", f"{space}={space}").replace("\n", line_end).encode(encoding)
        for name, text in team_files().items()
    }
    write_team_project(tmp_path, saved)
    report, plan = read_team_project(tmp_path)
    assert [(each.place.path, each.symbol, each.severity) for each in report.findings] == [
        ("café.py", "by_kind", 2)
    ]
    assert {each.excuse.kind for each in report.suppressed} == {"baseline", "accepted", "false-positive"}
    assert [task.writes for task in plan.tasks] == [("café.py",), ("café.py",)]


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith(".toml")])
def test_toml_in_a_legacy_encoding_is_refused_and_not_misread(tmp_path, name):
    write_team_project(tmp_path, team_files() | {name: f"\n# Zoë\n{team_files()[name]}".encode("cp1252")})
    with pytest.raises(ConfigurationError, match=f"{name}:2: not UTF-8"):
        read_team_project(tmp_path)


@pytest.mark.parametrize("name", NAMES)
def test_a_teams_file_past_its_limit_is_refused_unread(tmp_path, name):
    write_team_project(tmp_path, team_files())
    megabytes = 20 if "baseline" in name else 5
    os.truncate(tmp_path / name, megabytes * 10**6 + 1)
    with pytest.raises(ConfigurationError, match=f"{name}: larger than {megabytes} MB"):
        read_team_project(tmp_path)


@pytest.mark.parametrize("name", [name for name in NAMES if not name.endswith(".csv")])
def test_a_teams_file_that_nests_without_end_is_refused(tmp_path, name):
    nest = "[" * 100_000 + "]" * 100_000
    text = f"deep = {nest}\n" if name.endswith(".toml") else f'{team_files()[name]}{{"format": {nest}}}\n'
    write_team_project(tmp_path, team_files() | {name: text})
    with pytest.raises(ConfigurationError, match=name):
        read_team_project(tmp_path)


@pytest.mark.parametrize("seed", range(6))
def test_a_teams_damaged_files_are_read_or_refused(tmp_path, seed):
    assert crashes_on_team_files(tmp_path, seed) == []


def test_a_line_of_megabytes_hides_nothing(shop):
    padding = "x = '" + "a" * 2_000_000 + "'; "
    shop.write({"app.py": shop.UNGUARDED.replace("ping(request", f"{padding}ping(request")})
    assert shop.flawed_files() == ["tools.py"]


@pytest.mark.parametrize("seed", range(2))
def test_damaged_files_crash_no_detector(tmp_path, seed):
    assert write_damaged_project(tmp_path, seed) > 100
    assert crashes(tmp_path) == []


def test_a_name_that_the_parser_had_to_make_up_crashes_nothing(tmp_path):
    (tmp_path / "half.go").write_text("package a\n\nfunc f() {\n\tx := T{name: , other: *}\n}\n")
    assert crashes(tmp_path) == []


@pytest.mark.parametrize("depth", [100, 450, 600, 700, 5000])
def test_deep_nesting_is_analysed_or_costs_only_its_own_file(flawed, depth):
    flawed.write({"deep.js": ROUTE % ("eval(x" + "\n + 'a'" * depth + ");")})
    outcome = flawed.flawed_files(), gaps(flawed)
    assert outcome == (["deep.js", "tools.py"], []) or (
        depth > 100 and outcome == (["tools.py"], [("unread-file", "deep.js")])
    )


def test_files_past_every_limit_are_refused_under_a_cap_on_memory_and_time(shop):
    levels = "".join(f"k{n}: &k{n} [{f'*k{n - 1}, ' * 9}*k{n - 1}]\n" for n in range(1, 30))
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 30))
    hostile = {
        ".github/workflows/bomb.yml": f"on: issues\nk0: &k0 x\n{levels}",
        "deep.js": f"x = {'[' * 100_000}\n{']' * 100_000};\n".replace("[" * 50, "[" * 50 + "\n"),
        "deep.py": f"x = {'f(' * 100_000}{')' * 100_000}\n",
        "huge.py": "x = 1\n",
        "package-lock.json": "[" * 100_000,
        "pnpm-lock.yaml": f"k0: &k0 x\n{levels}",
        "pom.xml": f'<!DOCTYPE project [<!ENTITY e0 "x">{entities}]><project>&e29;</project>',
    }
    os.truncate(shop.write(hostile).root / "huge.py", 10**10)

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (10**9, 10**9))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    done = subprocess.run(
        [*GATE, "scan", "--format=json"], preexec_fn=cap, stdout=subprocess.PIPE, check=False
    )
    assert done.returncode == 3
    assert {gap["subject"] for gap in json.loads(done.stdout)["manifest"]["coverage"]["gaps"]} == set(hostile)


def test_a_chain_of_calls_too_long_to_follow_does_not_pass(shop):
    chain = "".join(f"function step{n}(x) {{ step{n + 1}(x); }}\n" for n in range(450))
    shop.write({"deep.js": f"{chain}function step450(x) {{ eval(x); }}\n{ROUTE % 'step0(x);'}"})
    assert gaps(shop) == [("unread-file", "deep.js")]


def test_a_catastrophic_expression_in_a_rule_still_finds_its_token(shop):
    rule = """
        version = 1
        detector = "secrets"
        [[rule]]
        id = "acme-token"
        class = "hardcoded-credentials"
        cwe = 798
        title = "Committed Acme token"
        why = "It opens the warehouse."
        fix = "Revoke it."
        masks = true
        pattern.shapes."an Acme token" = 'acme_(?:[A-Za-z0-9]+)+_end'
    """
    shop.write(
        {
            "rules.toml": rule,
            "audit.toml": 'version = 1\n[security]\nrules = ["rules.toml"]',
            "notes.txt": f"acme_{'a' * 5000}!\nacme_k8Xq2LmZ7vRt4NwY9bHs_end\n",
        }
    )
    assert [(each["rule"], each["place"]["line"]) for each in shop.findings()] == [("acme-token", 2)]


def test_pipes_and_link_loops_are_named_and_not_waited_for(project):
    project.write({"app.py": project.CLEAN})
    os.mkfifo("pipe.py")
    Path("one.py").symlink_to("two.py")
    Path("two.py").symlink_to("one.py")
    Path("here").symlink_to(".")
    assert gaps(project) == [("unread-file", "pipe.py")]
    assert "one.py: a link" in project.scan().stdout

    os.mkfifo("audit.toml")
    assert "audit.toml: not a regular file" in project.refusal()


@needs_full_disk
@pytest.mark.parametrize(("arguments", "exit_code"), [([], 3), (["missing"], 2), (["-o", "/dev/full"], 2)])
def test_a_full_disk_is_neither_a_pass_nor_a_block(shop, arguments, exit_code):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*GATE, "scan", *arguments], stdout=full, stderr=full, check=False)
    assert done.returncode == exit_code


def test_a_home_that_cannot_be_written_changes_nothing(flawed, monkeypatch):
    usual = flawed.report()
    monkeypatch.setenv("AUDIT_CACHE_DIR", f"{os.devnull}/cache")
    assert flawed.report() == usual


def test_a_closed_pipe_keeps_the_exit_code(shop):
    with subprocess.Popen([*GATE, "scan"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as scan:
        scan.stdout.close()
        assert (scan.stderr.read(), scan.wait()) == (b"", 0)


def test_ctrl_c_ends_the_scan_quietly(shop):
    # The scan opens its report last, and the pipe holds it there.
    os.mkfifo(report := shop.root.parent / "report.json")
    shop.write({"many.js": ROUTE % "eval(x);" * 200})
    with (
        subprocess.Popen([*GATE, "scan", "-o", report], stderr=subprocess.PIPE) as scan,
        report.open() as pipe,
    ):
        pipe.read(1)
        scan.send_signal(signal.SIGINT)
        pipe.read()
        assert (scan.stderr.read(), scan.wait()) == (b"", 130)


def test_a_page_about_nginx_is_not_taken_for_its_broken_configuration(shop):
    shop.write(
        {"static/nginx/index.html": "<pre>\nserver {\n  listen 80;\n  add_header X-A b;\n}\n}\n</pre>\n"}
    )
    assert gaps(shop) == []


@pytest.mark.parametrize("pipe", [".gitignore", "lib/.gitignore", ".git/info/exclude"])
def test_a_pipe_that_git_would_wait_on_is_named(shop, monkeypatch, pipe):
    monkeypatch.setattr("contract.git.SECONDS_TO_SUSPECT", 0.1)
    shop.commit({"lib/a.py": ""})
    Path(pipe).parent.mkdir(exist_ok=True)
    Path(pipe).unlink(missing_ok=True)
    os.mkfifo(pipe)
    [gap] = shop.coverage()["gaps"]
    assert gap["kind"] == "git-failure"
    assert f"{pipe} is a named pipe" in gap["reason"]
