"""Each format gives packages with their line, chain and purpose, or says why it cannot."""

import json
import textwrap

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

# In every sample the project needs `web`, which needs `codec`, and its development needs `lint`.
PACKAGE_JSON = '{"dependencies": {"web": "^2.0.0"}, "devDependencies": {"lint": "^3.0.0"}}'
SAMPLES = {
    "npm-3/package-lock.json": """
        {"lockfileVersion": 3, "packages": {
          "": {"dependencies": {"web": "^2.0.0"}, "devDependencies": {"lint": "^3.0.0"}},
          "node_modules/lint": {"version": "3.0.0", "dev": true},
          "node_modules/web": {"version": "2.0.0", "dependencies": {"codec": "^1.0.0"}},
          "node_modules/web/node_modules/codec": {"version": "1.0.0", "devOptional": true}
        }}
    """,
    "npm-1/npm-shrinkwrap.json": """
        {"lockfileVersion": 1, "dependencies": {
          "codec": {"version": "1.0.0"},
          "lint": {"version": "3.0.0", "dev": true},
          "web": {"version": "2.0.0", "requires": {"codec": "^1.0.0"}}
        }}
    """,
    "pnpm-9/pnpm-lock.yaml": """
        lockfileVersion: '9.0'
        importers:
          .:
            dependencies:
              web: {specifier: ^2.0.0, version: 2.0.0(codec@1.0.0(x@1))}
              own: {specifier: 'workspace:*', version: 'link:own'}
            devDependencies:
              lint: {specifier: ^3.0.0, version: 3.0.0}
        packages:
          codec@1.0.0: {}
          lint@3.0.0: {}
          'web@2.0.0':
            engines: {node: '>=18'}
        snapshots:
          codec@1.0.0: {}
          lint@3.0.0:
            dependencies:
              codec: 1.0.0
          web@2.0.0(codec@1.0.0(x@1)):
            dependencies:
              codec: 1.0.0
    """,
    "pnpm-6/pnpm-lock.yaml": """
        lockfileVersion: '6.0'
        dependencies:
          web: {specifier: ^2.0.0, version: 2.0.0}
        devDependencies:
          lint: {specifier: ^3.0.0, version: 3.0.0}
        packages:
          /codec@1.0.0:
            dev: false
          /lint@3.0.0:
            dev: true
          /web@2.0.0:
            dependencies:
              codec: 1.0.0
    """,
    "pnpm-5/pnpm-lock.yaml": """
        lockfileVersion: 5.4
        dependencies:
          web: 2.0.0_codec@1.0.0
        devDependencies:
          lint: 3.0.0
        packages:
          /codec/1.0.0:
            dev: false
          /lint/3.0.0:
            dev: true
          /web/2.0.0_codec@1.0.0:
            dependencies:
              codec: 1.0.0
    """,
    "yarn-1/yarn.lock": """
        # yarn lockfile v1

        lint@^3.0.0:
          version "3.0.0"

        web@^2.0.0:
          version "2.0.0"
          dependencies:
            codec "~1.0.0"

        codec@^1.0.0, "codec@~1.0.0":
          version "1.0.0"
    """,
    "yarn-4/yarn.lock": """
        __metadata:
          version: 8

        "lint@npm:^3.0.0":
          version: 3.0.0
          resolution: "lint@npm:3.0.0"

        "shop@workspace:.":
          version: 0.0.0-use.local
          resolution: "shop@workspace:."

        "web@npm:^2.0.0":
          version: 2.0.0
          resolution: "web@npm:2.0.0"
          dependencies:
            codec: "npm:^1.0.0"

        ? "codec@npm:^1.0.0, codec@npm:~1.0.0"
        : version: 1.0.0
          resolution: "codec@npm:1.0.0"
    """,
    "bun/bun.lock": """
        {"lockfileVersion": 1,
         "workspaces": {"": {"dependencies": {"web": "^2"}, "devDependencies": {"lint": "^3"},},},
         "packages": {
          "lint": ["lint@3.0.0", "", {}, ""],
          "own": ["own@workspace:own"],
          "web": ["web@2.0.0", "", {"dependencies": {"codec": "^1"}}, ""],
          "web/codec": ["codec@1.0.0", "", {}, ""],
        }}
    """,
    "uv/uv.lock": """
        version = 1
        [[package]]
        name = "codec"
        version = "1.0.0"
        source = { registry = "https://packages.example" }
        [[package]]
        name = "lint"
        version = "3.0.0"
        source = { registry = "https://packages.example" }
        [[package]]
        name = "own"
        source = { editable = "." }
        dependencies = [{ name = "web" }]
        dev-dependencies = { dev = [{ name = "lint" }] }
        [[package]]
        name = "web"
        version = "2.0.0"
        source = { registry = "https://packages.example" }
        dependencies = [{ name = "codec" }]
    """,
    "poetry/poetry.lock": """
        [[package]]
        name = "codec"
        version = "1.0.0"
        [[package]]
        name = "lint"
        version = "3.0.0"
        [[package]]
        name = "web"
        version = "2.0.0"
        dependencies = { Codec = ">=1" }
        [metadata]
        lock-version = "2.0"
    """,
    "pipenv/Pipfile.lock": """
        {"_meta": {"pipfile-spec": 6},
         "default": {"codec": {"version": "==1.0.0"},
                     "web": {"version": "==2.0.0"}},
         "develop": {"codec": {"version": "==1.0.0"},
                     "lint": {"version": "==3.0.0"}}}
    """,
    "pylock/pylock.prod.toml": """
        lock-version = "1.0"
        [[packages]]
        name = "web"
        version = "2.0.0"
        dependencies = [{ name = "codec" }]
        [[packages]]
        name = "codec"
        version = "1.0.0"
    """,
    "pip/requirements.txt": """
        --index-url https://packages.example
        -e .
        codec==1.0.0 \\
            --hash=sha256:00
            # via web
        web[fast] == 2.0.0 ; python_version > "3"  # the server
            # via
            #   -r requirements.in
    """,
    "go/go.mod": """
        module example.com/shop
        go 1.22
        require (
            web v2.0.0+incompatible
            codec v1.0.0 // indirect
            own v1.0.0
        )
        replace own => ./own
    """,
    "cargo/Cargo.lock": """
        version = 4
        [[package]]
        name = "codec"
        version = "1.0.0"
        source = "registry+https://packages.example"
        [[package]]
        name = "own"
        version = "0.1.0"
        dependencies = ["web"]
        [[package]]
        name = "web"
        version = "2.0.0"
        source = "registry+https://packages.example"
        dependencies = ["codec 1.0.0"]
    """,
    "maven/pom.xml": """
        <project xmlns="http://maven.apache.org/POM/4.0.0">
          <name>Bj&oslash;rn's shop</name>
          <properties><major>2</major><web.version>${major}.0.0</web.version></properties>
          <dependencyManagement><dependencies><dependency>
            <groupId>g</groupId><artifactId>web</artifactId><version>${web.version}</version>
          </dependency></dependencies></dependencyManagement>
          <dependencies>
            <dependency><groupId>g</groupId><artifactId>web</artifactId></dependency>
            <!-- <dependency><groupId>g</groupId><artifactId>codec</artifactId></dependency> -->
            <dependency><groupId>g</groupId>
              <artifactId>lint</artifactId><version>[3.0.0]</version><scope>test</scope></dependency>
          </dependencies>
        </project>
    """,
    "gradle/gradle.lockfile": """
        # Generated
        g:lint:3.0.0=testCompileClasspath,integrationTestRuntimeClasspath
        g:web:2.0.0=runtimeClasspath,testRuntimeClasspath
        empty=
    """,
}
SAMPLES = {path: textwrap.dedent(text).lstrip() for path, text in SAMPLES.items()}
PATHS = {path.partition("/")[0]: path for path in SAMPLES}
MANIFESTS = {
    **{f"{folder}/package.json": PACKAGE_JSON for folder in ("npm-1", "yarn-1", "yarn-4")},
    "poetry/pyproject.toml": 'project.dependencies = ["Web"]\ntool.poetry.group.ci.dependencies.lint = "*"',
}


def usual(codec, lint, web):
    return [f"{codec}: web > codec 1.0.0 no", f"{lint}: lint 3.0.0 yes", f"{web}: web 2.0.0 no"]


# The line, the chain, the version, and whether only development needs it.
EXPECTED = {
    "npm-3": usual(5, 3, 4),
    "npm-1": usual(2, 3, 4),
    "pnpm-9": usual(10, 11, 12),
    "pnpm-6": usual(7, 9, 11),
    "pnpm-5": usual(7, 9, 11),
    "yarn-1": usual(11, 3, 6),
    "yarn-4": usual(18, 4, 12),
    "bun": usual(7, 4, 6),
    "uv": usual(3, 7, 16),
    "poetry": usual(2, 5, 8),
    "pipenv": ["2: codec 1.0.0 no", "5: lint 3.0.0 yes", "3: web 2.0.0 no"],
    "pylock": ["7: web > codec 1.0.0 unknown", "3: web 2.0.0 unknown"],
    "pip": ["3: web > codec 1.0.0 no", "6: web 2.0.0 no"],
    "go": ["5: codec v1.0.0 unknown", "4: web v2.0.0+incompatible unknown"],
    "cargo": ["3: web > codec 1.0.0 unknown", "11: web 2.0.0 unknown"],
    "maven": ["11: g:lint 3.0.0 yes", "8: g:web 2.0.0 no"],
    "gradle": ["2: g:lint 3.0.0 yes", "3: g:web 2.0.0 no"],
}


@pytest.fixture(autouse=True)
def _flag_everything(advisories):
    advisories.store(
        *(
            advisories.record(prefix + name, id=f"TEST-{name}", ecosystem=ecosystem)
            for ecosystem, prefix in {"npm": "", "PyPI": "", "Go": "", "crates.io": "", "Maven": "g:"}.items()
            for name in ("web", "codec", "lint", "own", "stdlib")
        )
    )


def packages(project):
    findings = sorted(project.findings(), key=lambda finding: finding["symbol"])
    return [
        "{line}: {chain} {version} {development_only}".format(**finding["place"], **finding["facts"])
        for finding in findings
    ]


def gap(project):
    report = project.report()
    assert report["verdict"]["exit_code"] == 3
    [gap] = report["manifest"]["coverage"]["gaps"]
    return gap["reason"]


def unchecked(project):
    return {
        skip["path"]: skip["reason"] for skip in project.coverage()["skips"] if skip["kind"] == "not-checked"
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("sample", PATHS)
def test_format_is_read_however_it_was_saved(project, sample, encoding):
    text = SAMPLES[PATHS[sample]].replace("\n", "\n" if encoding == "utf-8" else "\r\n")
    project.write({**MANIFESTS, PATHS[sample]: text.encode(encoding)})
    assert packages(project) == EXPECTED[sample]


@pytest.mark.parametrize("path", SAMPLES)
def test_conflict_markers_make_the_scan_incomplete(project, path):
    first, _, rest = SAMPLES[path].partition("\n")
    project.write({path: f"{first}\n<<<<<<< ours\n=======\n>>>>>>> theirs\n{rest}"})
    assert gap(project) == f"{path} was not examined: it has a merge conflict marker at line 2"


@pytest.mark.parametrize(
    ("sample", "cut_before"),
    [
        ("npm-3", '"node_modules/web"'),
        ("npm-3", "{"),
        ("pnpm-9", "importers"),
        ("pnpm-9", "snapshots"),
        ("pnpm-9", "lockfileVersion"),
        ("pnpm-6", "  /web"),
        ("yarn-1", "codec@"),
        ("yarn-1", '0.0"'),
        ("yarn-1", "#"),
        ("yarn-4", '? "codec'),
        ("bun", '"web/codec"'),
        ("uv", '[[package]]\nname = "web"'),
        ("uv", '[[package]]\nname = "own"'),
        ("poetry", "[metadata]"),
        ("pipenv", '"develop"'),
        ("pylock", 'version = "1.0.0"'),
        ("pip", "    --hash"),
        ("go", "    codec"),
        ("cargo", '[[package]]\nname = "web"'),
        ("maven", "</project>"),
        ("gradle", "g:web"),
    ],
)
def test_truncated_lockfile_makes_the_scan_incomplete(project, sample, cut_before):
    text = SAMPLES[PATHS[sample]]
    project.write({PATHS[sample]: text[: text.index(cut_before)]})
    assert "it is cut short" in gap(project)


@pytest.mark.parametrize(
    ("sample", "known", "unknown"),
    [
        ("npm-3", '": 3', '": 44'),
        ("pnpm-9", "'9.0'", "'44'"),
        ("yarn-1", "v1", "v44"),
        ("yarn-4", "version: 8", "version: 44"),
        ("bun", '": 1', '": 44'),
        ("uv", "version = 1", "version = 44"),
        ("poetry", '"2.0"', '"44"'),
        ("pipenv", ": 6", ": 44"),
        ("pylock", '"1.0"', '"44"'),
        ("cargo", "version = 4", "version = 44"),
        ("maven", "<name>", "<modelVersion>44</modelVersion><name>"),
    ],
)
def test_unknown_lockfile_version_makes_the_scan_incomplete(project, sample, known, unknown):
    project.write({PATHS[sample]: SAMPLES[PATHS[sample]].replace(known, unknown, 1)})
    assert gap(project).endswith("its lockfile version, 44, is unknown")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("package-lock.json", "[" * 100_000, "nested too deeply"),
        ("bun.lock", "[" * 100_000, "damaged"),
        ("pnpm-lock.yaml", "[" * 100, "nested too deeply"),
        ("pnpm-lock.yaml", "a: &a [1]\nb: *a", "alias"),
        ("uv.lock", "a = " + "[" * 100_000, "nested too deeply"),
        ("pom.xml", '<!DOCTYPE p [<!ENTITY a "b">]><project>&a;</project>', "entities"),
        ("requirements.txt", "web==2.0.0\nand also a codec\n", "line 2"),
    ],
    ids=range(7),
)
def test_hostile_lockfile_is_refused(project, name, text, cause):
    assert cause in gap(project.write({name: text}))


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(list(SAMPLES)),
    st.floats(0, 1),
    st.integers(0, 30),
    st.text('\n "@:/[]{}=-1a', max_size=2),
)
def test_no_damage_crashes_the_detector(project, path, position, length, insertion):
    text = SAMPLES[path]
    start = int(position * len(text))
    project.write({path: text[:start] + insertion + text[start + length :]})
    kinds = {gap["kind"] for gap in project.coverage("--no-cache")["gaps"]}
    (project.root / path).unlink()
    assert kinds <= {"unread-file"}


def test_broken_lockfile_does_not_cost_the_others(project):
    project.write({"yarn.lock": "<<<<<<< ours", "requirements.txt": "web==2.0.0"})
    assert packages(project) == ["1: web 2.0.0 no"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("package-lock.json", '{"lockfileVersion": 1, "dependencies": {"w": {"version": "npm:web@2.0.0"}}}'),
        (
            "package-lock.json",
            (
                '{"lockfileVersion": 2, "packages": {"node_modules/w": {"name": "web", "version": "2.0.0"},'
                '"node_modules/own": {"link": true}, "own": {"name": "own", "version": "1.0.0"}}}'
            ),
        ),
        ("yarn.lock", '"w@npm:web@^2":\n  version "2.0.0"\n"own@file:own":\n  version "1.0.0"'),
        ("bun.lock", '{"lockfileVersion": 1, "packages": {"w": ["web@2.0.0"]}}'),
    ],
)
def test_alias_is_looked_up_by_its_real_name_and_a_workspace_not_at_all(project, name, text):
    assert [finding["symbol"] for finding in project.write({name: text}).findings()] == ["web"]


def test_both_documents_of_a_pnpm_lockfile_are_read(project):
    document = """
        ---
        lockfileVersion: '9.0'
        importers: {.: {dependencies: {NAME: {version: 1.0.0}}}}
        packages:
          NAME@1.0.0: {}
        snapshots:
          NAME@1.0.0: {}"""
    project.write({"pnpm-lock.yaml": document.replace("NAME", "lint") + document.replace("NAME", "web")})
    assert packages(project) == ["5: lint 1.0.0 yes", "12: web 1.0.0 no"]


def test_yarn_workspace_decides_what_ships_and_an_edit_to_it_is_seen(project):
    root = {"workspaces": ["apps/*"], "devDependencies": {"lint": "^3.0.0"}}
    project.write({"yarn.lock": SAMPLES[PATHS["yarn-1"]], "package.json": json.dumps(root)})
    assert "3: lint 3.0.0 yes" in packages(project)
    project.write({"apps/site/package.json": '{"dependencies": {"lint": "^3.0.0"}}'})
    assert "3: lint 3.0.0 no" in packages(project)
    project.write({"apps/site/package.json": '{"devDependencies": {"lint": "^3.0.0"}}'})
    assert "3: lint 3.0.0 yes" in packages(project)


def test_go_standard_library_is_checked_at_the_toolchain_only(project):
    project.write({"go.mod": "module m\ngo 1.16\nrequire other v1.0.0"})
    assert packages(project) == []
    assert "before go 1.17" in unchecked(project)["go.mod"]
    project.write({"go.mod": "module m\ngo 1.22\ntoolchain go1.23rc2"})
    assert packages(project) == ["3: stdlib 1.23.0-rc.2 no"]


def test_requirements_without_a_pin_are_listed_as_not_checked(project):
    lines = ["web>=2", "codec==1.*", "lint", "git+https://me:hunter2@git.example/x.git", "-r gone.txt"]
    project.write({"requirements.txt": "\n".join(lines)})
    assert packages(project) == []
    assert unchecked(project)["requirements.txt"] == (
        "1 package not from a registry (line 4); 3 packages not pinned to one version (codec, lint, web); "
        "the file that line 5 includes is not among those scanned"
    )
    assert "Not checked" in project.scan().stdout


def test_included_files_are_read_once_and_constraints_pin(project):
    project.write(
        {
            "requirements-dev.txt": "-r requirements.txt\nlint==3.0.0",
            "requirements.txt": "-c pins/all.txt\nweb\n-r pins/docs.txt",
            "pins/all.txt": "web==2.0.0\n-r ../requirements.txt",
            "pins/docs.txt": "codec==1.0.0",
        }
    )
    assert packages(project) == ["1: codec 1.0.0 no", "2: lint 3.0.0 yes", "1: web 2.0.0 no"]
    assert unchecked(project) == {}


def test_what_is_not_read_is_named(project):
    project.write(
        {
            "site/package.json": PACKAGE_JSON,
            "empty/package.json": "{}",
            "Gemfile.lock": "",
            "tests/fixtures/requirements.txt": "web==2.0.0",
            "requirements/base.txt": "",
            "pyproject.toml": '[project]\ndependencies = ["web"]',
        }
    )
    assert list(unchecked(project)) == [
        "Gemfile.lock",
        "site/package.json",
        "tests/fixtures/requirements.txt",
    ]
    assert project.flawed_files("--include=test") == ["tests/fixtures/requirements.txt"]
