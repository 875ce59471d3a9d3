import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import domains.security
from contract.code.language import language_named
from contract.selection.languages import language_of
from domains.security.taint import models

SECURITY = Path(domains.security.__file__).parent
SAMPLES = sorted(
    path for suffix in ("go", "java", "c", "cpp") for path in SECURITY.glob(f"corpus/*/*/vuln.{suffix}")
)

WATCHED_SCAN = """
import sys
from pathlib import Path
from contract.scan.run import scan_folder

opened = []
sys.addaudithook(lambda event, arguments: opened.append(str(arguments[0])) if event == "open" else None)
scan_folder(Path())
print(*sorted(name for name in sys.modules if name.startswith("tree_sitter_") and "." not in name))
print(*sorted({Path(path).parent.name for path in opened if Path(path).parent.parent.name == "models"}))
"""


@pytest.mark.parametrize(
    ("name", "source", "language"),
    [
        ("a.go", "package a\n", "go"),
        ("A.java", "class A {}\n", "java"),
        ("a.c", "int a;\n", "c"),
        ("a.py", "a = 1\n", "python"),
    ],
)
def test_scan_loads_only_the_grammar_and_models_of_its_language(project, name, source, language):
    project.write({name: source})
    shown = subprocess.run([sys.executable, "-c", WATCHED_SCAN], capture_output=True, text=True, check=True)
    assert shown.stdout.split("\n")[:2] == [f"tree_sitter_{language}", language]


@pytest.mark.parametrize("language", ["go", "java", "c"])
def test_models_name_only_what_exists(language):
    files = models.shipped_files(language_named(language))
    kinds, styles = models.load_models((), ()).kinds, {name for file in files for name in file.styles}
    for path in (SECURITY / "models" / language).glob("*.toml"):
        models.check(path, models.load_toml(path, models.ModelFile), kinds, styles)


@given(
    st.sampled_from(SAMPLES),
    st.floats(0, 1),
    st.integers(1, 60),
    st.sampled_from(["", "{", "(", '"', "#if\n", ",", "é"]),
)
def test_half_written_code_is_still_lowered(sample, where, length, typed):
    source = sample.read_bytes()
    start = int(where * len(source))
    broken = source[:start] + typed.encode() + source[start + length :]
    outline, _ = language_named(language_of(sample.name)).lower(sample.name, broken)
    assert all(0 < line <= broken.count(b"\n") + 2 for line in outline.faults.lines)


def test_edit_to_a_stored_function_changes_a_cached_result(project):
    action = (
        'package main\nimport "os"\nvar table = Action{Run: drop}\nfunc drop(name string) { os.Remove(%s) }\n'
    )
    project.write(
        {
            "main.go": """
                package main
                import "net/http"
                type Action struct{ Run func(string) }
                var chosen Action
                func handle(w http.ResponseWriter, r *http.Request) { chosen.Run(r.FormValue("name")) }
            """,
            "action.go": action % '"fixed"',
        }
    )
    assert project.flawed_files() == []
    assert project.write({"action.go": action % "name"}).flawed_files() == ["action.go"]
