"""Tokens and keys are put together as the tests run, so that this file holds none."""

import base64
import json
import random
import string

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

LETTERS_AND_DIGITS = string.ascii_letters + string.digits


def noise(length, alphabet=LETTERS_AND_DIGITS):
    return "".join(random.Random(length).choices(alphabet, k=length))


GITHUB = "ghp_" + noise(36)
KEY_BODY = base64.encodebytes(random.Random(0).randbytes(600)).decode().split()
KEY_LINES = [f"-----BEGIN RSA {'PRIVATE'} KEY-----", *KEY_BODY, f"-----END RSA {'PRIVATE'} KEY-----"]


@pytest.fixture
def project(project):
    project.scan_flags = ["--only=secrets"]
    return project.write({"main.py": project.CLEAN})


def found(project, files):
    findings = project.write(files).findings()
    return sorted((each["place"]["path"], each["place"]["line"], each["rule"]) for each in findings)


def everything_shown(project):
    return "".join(project.scan(f"--format={name}").output for name in ("terminal", "json", "sarif"))


@pytest.mark.parametrize(
    "token",
    [
        GITHUB,
        "github_pat_" + noise(82),
        "AKIA" + noise(16, string.ascii_uppercase + "234567"),
        "aws_secret_access_key = " + noise(40),
        "glpat-" + noise(20),
        "npm_" + noise(36),
        "sk_live_" + noise(24),
        f"xoxb-{noise(12, string.digits)}-{noise(13, string.digits)}-{noise(24)}",
        f"SG.{noise(22)}.{noise(43)}",
        "sk-proj-" + noise(100),
    ],
    ids=lambda token: token[:7],
)
def test_a_provider_token_in_any_text_file_blocks(project, token):
    assert found(project, {"notes/deploy.txt": f"Log in with\n{token}\n"}) == [
        ("notes/deploy.txt", 2, "provider-token")
    ]
    assert project.scan().exit_code == 1


@pytest.mark.parametrize(
    "text",
    [
        "ghp_" + "x" * 36,
        "ghp_1234567890abcdefghijklmnopqrstuvwxyz",
        "AKIA" + "QWERTYZ37EXAMPLE",
        "sk_test_" + noise(24),
        f"?X-Amz-Credential=AKIA{noise(16, string.ascii_uppercase)}%2F20310101",
        f"{KEY_LINES[0]}\n...\n{KEY_LINES[-1]}",
        "\n".join(KEY_LINES).replace("RSA PRIVATE", "PUBLIC"),
    ],
    ids=range(7),
)
def test_what_only_shows_a_shape_is_quiet(project, text):
    assert found(project, {"README.md": text}) == []


def test_a_token_in_a_test_is_reported_and_does_not_block(project):
    assert found(project, {"tests/test_api.py": f'TOKEN = "{GITHUB}"'}) == [
        ("tests/test_api.py", 1, "provider-token")
    ]
    assert project.scan().exit_code == 0


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("deploy/server.key", "\n".join(KEY_LINES)),
        ("account.json", json.dumps({"private_key": "\n".join(KEY_LINES)})),
        ("secrets.yaml", "key: |\n  " + "\n  ".join(KEY_LINES)),
        ("keys.js", "const pem = " + " +\n".join(f'"{line}\\n"' for line in KEY_LINES)),
    ],
    ids=["file", "escaped", "indented", "joined"],
)
def test_a_private_key_blocks_however_it_is_wrapped(project, path, text):
    assert [rule for _, _, rule in found(project, {path: text})] == ["private-key"]
    assert project.scan().exit_code == 1
    shown = everything_shown(project)
    assert not any(line[:12] in shown for line in KEY_BODY)


def test_the_keys_of_tests_are_quiet(project):
    assert found(project, {"tests/fixtures/server.key": "\n".join(KEY_LINES)}) == []


def test_the_keys_of_perl_style_tests_are_quiet(project):
    key = "\n".join(KEY_LINES)
    files = {"t/tls.t": "ok(1);", "t/certs/server.key": key, "conf/t/server.key": key}
    assert found(project, files) == [("conf/t/server.key", 1, "private-key")]


def test_a_token_with_a_telling_name_is_one_finding(project):
    assert found(project, {"app.py": f'API_KEY = "{GITHUB}"'}) == [("app.py", 1, "provider-token")]


@pytest.mark.parametrize(
    ("path", "text", "rule"),
    [
        ("app.py", 'app.config["SECRET_KEY"] = "your-key-here"', "hardcoded-key"),
        ("app.py", 'import hmac\nhmac.new("pear".encode("utf-8"), body)', "hardcoded-key"),
        ("app.py", 'class Settings:\n    JWT_SECRET: str = "pear"', "hardcoded-key"),
        ("app.py", 'User(username="admin", password="password")', "hardcoded-password"),
        (
            "app.py",
            'import smtplib\nmail = smtplib.SMTP("mx")\nmail.login("bot", "pear")',
            "hardcoded-password",
        ),
        ("app.py", 'requests.get(url, auth=("bot", "pear"))', "hardcoded-password"),
        ("app.py", 'connect("host=db user=shop password=pear2031")', "hardcoded-password"),
        ("app.py", 'if request.headers.get("X-Api-Key") != "pear2031": abort(403)', "hardcoded-token"),
        ("app.py", 'def connect(host, /, password="pear"): ...', "default-credential"),
        ("app.py", 'parser.add_argument("--password", default="pear")', "default-credential"),
        ("app.py", 'SECRET_KEY = os.getenv("KEY") or "dev"', "default-key"),
        ("app.py", 'SECRET_KEY = ini.get("site", "signing", fallback="pear")', "default-key"),
        ("app.py", 'SECRET_KEY = os.environ.get("KEY", "secret")', "default-key"),
        ("app.py", 'SECRET_KEY = env("KEY", default="dev")', "default-key"),
        ("app.js", 'const { DB_PASSWORD = "pear" } = process.env;', "default-credential"),
        ("app.ts", 'class Mail { private password = "pear"; }', "hardcoded-password"),
        ("app.py", 'first = os.getenv("ADMIN_PASSWORD", "changeme")', "default-credential"),
        ("app.py", 'connect("jdbc:mysql://db/shop?user=shop&password=pear2031")', "hardcoded-password"),
        (".env", "DB_PASSWORD=pear", "hardcoded-password"),
        ("app.properties", "db.password=${DB_PASSWORD:pear}", "default-credential"),
        ("config.xml", "<password>pear</password>", "hardcoded-password"),
        ("k8s/app.yaml", "- name: DB_PASSWORD\n  value: pear", "hardcoded-password"),
        ("Dockerfile", f"ENV API_TOKEN {noise(24)}", "hardcoded-token"),
        ("compose.yml", f'- "DB_PASSWORD={noise(24)}"', "hardcoded-password"),
        ("db.php", "<?php $password = 'pear2031';", "hardcoded-password"),
        ("src/main/java/com/example/Db.kt", 'val password = "pear2031"', "hardcoded-password"),
    ],
)
def test_a_literal_credential_is_reported_and_does_not_block(project, path, text, rule):
    assert [rule for _, _, rule in found(project, {path: text})] == [rule]
    assert not project.findings()[0]["blocking"]
    assert "pear" not in everything_shown(project)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("app.py", 'SECRET_KEY = os.environ.get("SECRET_KEY", "")'),
        ("app.py", 'SECRET_KEY = "{{ secret_key }}"'),
        ("keys.go", 'package keys\n\nconst SessionSecretKey = "SessionSecret"'),
        ("app.py", 'problems["password"] = "forms.errors.short"'),
        ("app.py", 'SECRET_KEY = ini.get("site", "secret")'),
        ("app.py", 'SECRET_KEY = ini.get("site", "signing", fallback=None)'),
        ("app.py", 'TABS = dict(host="post", port="post", user="post", password="post", tls="post")'),
        ("app.py", 'PASSWORD = "password"\nRESET_PASSWORD = "reset"\nPASSWORD_FIELD = "pw"'),
        ("app.py", 'API_KEY = "your-api-key-123"\nDB_PASSWORD = "changeme"'),
        ("app.py", 'errors = {"password": "Too short.", "token": "expired"}'),
        ("app.py", 'if token == "lparen" or SECRET_KEY == "insecure" or password == "changethis": ...'),
        ("app.py", 'class TestingConfig:\n    SECRET_KEY = "pear"'),
        ("app.py", f'USERS = [{{"user": "ann", "password": "$2b$12${noise(53)}"}}]'),
        ("app.py", '"""Connect with mysql://scott:tiger@db.net/shop."""\n# password = "pear2031"'),
        ("app.py", 'URL = "postgres://postgres:postgres@localhost/shop"'),
        (
            "app.js",
            'export default { username: "label.username", password: "label.password", host: "Host" };',
        ),
        ("app.js", 'fetch(url, { credentials: "include" }); const title = t("password", "Passwort");'),
        ("tests/test_login.py", 'login(username="ann", password="pear2031")'),
        ("settings/dev.py", 'SECRET_KEY = "pear"'),
        (".env.example", "DB_PASSWORD=pear2031"),
        (".env", "DB_PASSWORD=\nAPI_KEY=$OTHER\n# OLD_PASSWORD=pear\nKEY_PASSWORD=/run/secrets/key"),
        ("compose.yml", "POSTGRES_PASSWORD: shop"),
        ("docs/k8s/secrets.yaml", "password: pear2031"),
        (".github/workflows/ci.yml", f"SECRET_KEY: {noise(40)}"),
        ("app.js", f'start({{ apiKey: "{noise(39)}", authDomain: "shop.firebaseapp.com" }});'),
        ("locales/de.json", '{"password": "Passwort"}'),
    ],
)
def test_placeholders_labels_and_test_values_are_quiet(project, path, text):
    assert found(project, {path: text}) == []


def test_a_list_of_accounts_is_one_finding_that_masks_them_all(project):
    project.write(
        {
            "app.py": """
                ACCOUNTS = [
                    {"user": "ann", "password": "plum"},
                    {"user": "bob", "password": "quince"},
                ]
            """
        }
    )
    (finding,) = project.findings()
    assert [finding["place"]["line"], *(step["place"]["line"] for step in finding["trace"])] == [2, 3]
    shown = everything_shown(project)
    assert '"bob", "password": "******"' in shown
    assert "plum" not in shown


def test_an_edit_to_the_file_that_uses_a_constant_changes_the_result(project):
    assert found(project, {"names.py": 'STAMP = "pear"', "app.py": "from names import STAMP"}) == []
    user = "import jwt, names\njwt.encode({}, names.STAMP)"
    assert found(project, {"app.py": user}) == [("names.py", 1, "hardcoded-key")]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.text("\"'`#/\\;,=)é", max_size=4), st.text("\"'`#/\\;,=)é ", max_size=4))
def test_no_part_of_a_value_is_shown_whatever_it_holds(project, bare, quoted):
    project.write(
        {".env": f"DB_PASSWORD=Zq7{bare.strip('é')}Wv9\n", "app.py": f"SECRET_KEY = {f'Jx4{quoted}Kp2'!r}"}
    )
    shown = project.scan().output
    assert "app.py:1" in shown
    assert not any(part in shown for part in ("Zq7", "Wv9", "Jx4", "Kp2"))


def test_values_stay_out_of_the_cache(project, cache_folder):
    project.scan_flags = []
    files = {
        ".env": "DB_PASSWORD=gooseberry",
        "notes.txt": GITHUB,
        "settings.py": "SECRET_KEY = 'gooseberry-1'",
        "client.ts": f"const token: string = '{GITHUB}';",
        "page.html": "<script>const password = 'gooseberry-2';</script>",
        "requirements.txt": f"kit @ git+https://{GITHUB}@git.example.com/kit.git",
    }
    before = found(project, files)
    assert {path for path, _, _ in before} >= set(files) - {"page.html"}
    assert found(project, {"main.py": "import settings"}) == before
    stored = b"".join(path.read_bytes() for path in cache_folder.rglob("*") if path.is_file())
    assert b"hardcoded-password" in stored
    assert b"gooseberry" not in stored
    assert GITHUB.encode() not in stored


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(project, encoding):
    files = {
        ".env": "# Café\r\nDB_PASSWORD=pear\r\n".encode(encoding),
        "app.js": '// Café\r\nfunction f() { return { user: "ann", password: "pear" }; }'.encode(encoding),
    }
    assert found(project, files) == [(".env", 2, "hardcoded-password"), ("app.js", 2, "hardcoded-password")]


def test_a_text_file_too_large_to_read_is_listed(project):
    project.write({"dump.sql": b"-" * 20_000_001, "logo.png": b"\x89PNG\0"})
    assert [(skip["path"], skip["kind"]) for skip in project.coverage()["skips"]] == [
        ("dump.sql", "not-checked")
    ]


OWN_RULE = """
    version = 1
    detector = "secrets"

    [[rule]]
    id = "acme-token"
    class = "hardcoded-credentials"
    cwe = 798
    title = "Acme token"
    why = "It opens the warehouse."
    fix = "Revoke it."
    masks = true
    pattern.shapes."an Acme token" = 'acme_[A-Za-z0-9]{20}'
"""


def test_a_project_adds_a_shape_of_its_own(project):
    project.write({"audit.toml": '[security]\nrules = ["own.toml"]', "own.toml": OWN_RULE})
    assert found(project, {"notes.txt": "acme_" + noise(20)}) == [("notes.txt", 1, "acme-token")]
    project.write({"own.toml": OWN_RULE.replace("{20}", "(?=x)")})
    assert "syntax of RE2" in project.refusal()
    project.write({"own.toml": OWN_RULE.replace("masks = true", "")})
    assert "add masks = true" in project.refusal()


def test_a_bundle_of_translations_holds_no_password(project):
    text = "login.password=Kennwort\n"
    files = {"ApplicationResources_de.properties": text, "messages.properties": text, "db.properties": text}
    assert [each["place"]["path"] for each in project.write(files).report()["findings"]] == ["db.properties"]
