import json

import pytest

from contract.code.languages.javascript import LANGUAGE
from contract.target import SourceFile, Target


@pytest.fixture
def project(tmp_path):
    def resolver_of(*sources):
        files = {}
        for source in sources:
            files |= source if isinstance(source, dict) else {source: ""}
        for path, content in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str) else json.dumps(content)
            (tmp_path / path).write_text(text, encoding="utf-8")
        return LANGUAGE.resolver(Target(tmp_path, {path: SourceFile(path, None) for path in sorted(files)}))

    return resolver_of


@pytest.mark.parametrize(
    ("specifier", "expected"),
    [
        ("./db", "src/db.ts"),
        ("./db.js", "src/db.ts"),
        ("./user.service", "src/user.service.ts"),
        ("./routes", "src/routes/index.tsx"),
        ("..", "index.js"),
        ("./Card.vue?raw", "src/Card.vue"),
        ("$lib/auth", "src/lib/auth.js"),
        ("./data.json", None),
        ("../../index", None),
        ("db", None),
    ],
)
def test_suffixes_and_indexes_are_guessed(project, specifier, expected):
    resolver = project(
        *("index.js", "src/db.ts", "src/user.service.ts", "src/routes/index.tsx"),
        *("src/Card.vue", "src/lib/auth.js", "src/data.json"),
    )
    assert resolver.resolve(specifier, "src/app.ts") == expected


def test_paths_come_from_an_extended_tsconfig_with_comments(project):
    base = """\ufeff{ // shared\r
        "compilerOptions": {"baseUrl": "../src", "paths": {"#/*": ["no/*", "*"], "#/db/*": ["store/*"],},},
    }"""
    resolver = project(
        {"tsconfig.json": {"extends": "./config/base"}, "config/base.json": base},
        *("src/a.ts", "src/db/b.ts", "src/store/b.ts", "src/jsx.ts"),
    )
    assert resolver.resolve("#/a", "src/x/y.ts") == "src/a.ts"
    assert resolver.resolve("#/db/b", "src/a.ts") == "src/store/b.ts"
    assert resolver.resolve("db/b", "src/a.ts") == "src/db/b.ts"
    assert resolver.resolve("jsx", "src/a.ts") is None


def test_paths_come_from_a_referenced_tsconfig(project):
    resolver = project(
        {"tsconfig.json": {"references": [{"path": "./tsconfig.app.json"}]}},
        {"tsconfig.app.json": {"compilerOptions": {"paths": {"app/*": ["./client/*"]}}}},
        "client/a.ts",
    )
    assert resolver.resolve("app/a", "client/b.ts") == "client/a.ts"


def test_package_imports(project):
    resolver = project(
        {"package.json": {"imports": {"#db/*": {"node": "./dist/db/*.js"}}}}, "src/db/users.ts"
    )
    assert resolver.resolve("#db/users", "src/app.ts") == "src/db/users.ts"


@pytest.mark.parametrize(
    "link",
    [
        {"package.json": {"workspaces": ["packages/*"]}},
        {"pnpm-workspace.yaml": "packages:\n  - 'packages/*'"},
        {"apps/web/package.json": {"dependencies": {"@acme/db": "workspace:*"}}},
    ],
)
def test_workspace_packages_resolve_to_their_sources(project, link):
    exports = {".": {"types": "./a.d.ts", "import": "./dist/esm/index.js"}, "./users": "./dist/users.js"}
    resolver = project(
        link,
        {"packages/db/package.json": {"name": "@acme/db", "exports": exports}},
        {"fixtures/pg/package.json": {"name": "pg"}},
        *("packages/db/src/index.ts", "packages/db/src/users.ts", "fixtures/pg/index.js"),
    )
    assert resolver.resolve("@acme/db", "apps/web/app.ts") == "packages/db/src/index.ts"
    assert resolver.resolve("@acme/db/users", "apps/web/app.ts") == "packages/db/src/users.ts"
    assert resolver.resolve("pg", "apps/web/app.ts") is None


@pytest.mark.parametrize(
    ("manifest", "exposed"),
    [
        ({}, ["index.js"]),
        ({"private": True}, []),
        ({"main": "lib"}, ["lib/index.js", "src/index.ts"]),
        ({"main": "dist/tool.min.js"}, ["src/index.ts"]),
        ({"main": "src/index.ts", "bin": {"tool": "./cli.js"}}, ["src/index.ts", "cli.js"]),
        ({"exports": {"./*": "./dist/parts/*.js"}}, ["src/parts/a.ts"]),
    ],
)
def test_a_published_package_exposes_its_entries(project, manifest, exposed):
    files = ["index.js", "cli.js", "lib/index.js", "src/index.ts", "src/parts/a.ts", "src/inner.ts"]
    resolver = project({"package.json": {"name": "tool", **manifest}}, *files)
    assert {path for path in files if resolver.exposes(path) == "tool"} == set(exposed)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "[]",
        "[" * 100_000,
        '{"extends": "./tsconfig.json", "references": [1, {"path": 2}]}',
        '{"name": [], "main": 1, "exports": [[null]], "imports": 2, "workspaces": {"packages": 3}}',
        '{"name": "b", "bin": 1, "dependencies": [], "compilerOptions": {"baseUrl": 1, "paths": {"*": 1}}}',
    ],
    ids=lambda text: text[:20],
)
def test_broken_manifests_cost_only_what_they_would_have_said(project, text):
    resolver = project(dict.fromkeys(["package.json", "tsconfig.json", "pnpm-workspace.yaml"], text), "a.js")
    assert resolver.resolve("./a", "b.js") == "a.js"
    assert resolver.resolve("b", "a.js") is None
    assert resolver.resolve("#b", "a.js") is None
    assert resolver.exposes("a.js") is None


def test_a_computed_import_may_load_whatever_starts_like_it(project):
    resolver = project("app.js", "plugins/a.js", "plugins/a.md", "plugins2/b.js")
    assert list(resolver.starting_with("./plugins/", "app.js")) == ["plugins/a.js"]


def test_external_names(project):
    resolver = project()
    assert resolver.external_name("node:fs/promises") == "fs.promises"
    assert resolver.external_name("@nestjs/common") == "@nestjs.common"
    assert resolver.external_name("sdk/server/mcp.js") == "sdk.server.mcp"
