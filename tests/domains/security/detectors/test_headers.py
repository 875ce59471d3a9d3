import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

ALL = {
    "Content-Security-Policy": "default-src 'self'",
    "Strict-Transport-Security": "max-age=600",
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
}
CSP, HSTS, FRAME, NOSNIFF = ALL
HEADERS_FILE = "/*\n" + "".join(f"  {name}: {value}\n" for name, value in ALL.items())
CADDY_HEADERS = "header {\n" + "".join(f'{name} "{value}"\n' for name, value in ALL.items()) + "}\n"
PROXY = "server {\n listen 443 ssl;\n location / { proxy_pass http://app; %s }\n}"
EXPRESS = 'const app = require("express")();\nconst helmet = require("helmet");\n'
FLASK = "from flask import Flask\napp = Flask(__name__)\n"
WORKER = 'export default { fetch: () => new Response("", { headers: { "Content-Type": "%s" } }) };'


@pytest.fixture
def project(project):
    project.scan_flags = ["--only=headers"]
    return project.write({"main.py": project.CLEAN})


def rules(project, files):
    return sorted(finding["rule"] for finding in project.write(files).findings())


def missing(project, files):
    findings = [
        each for each in project.write(files).findings() if each["rule"] == "missing-security-headers"
    ]
    assert len(findings) <= 1
    return {name for name in ALL for finding in findings if name in finding["message"]}


def notes(project):
    return " ".join(note for each in project.report()["manifest"]["detectors"] for note in each["notes"])


def vercel(source):
    headers = [{"key": name, "value": ALL[name]} for name in (CSP, FRAME, NOSNIFF)]
    return json.dumps({"headers": [{"source": source, "headers": headers}]})


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"wrangler.toml": 'assets.directory = "www"', "www/index.html": ""}, {*ALL}),
        (
            {
                "wrangler.jsonc": '// Built.\n{"assets": {"directory": "./dist/"},}',
                "public/_headers": HEADERS_FILE,
            },
            set(),
        ),
        (
            {
                "wrangler.toml": 'pages_build_output_dir = "www"',
                "www/index.html": "",
                "www/_headers": f"{HEADERS_FILE}/\n  ! {FRAME}",
            },
            {FRAME},
        ),
        ({"wrangler.toml": 'main = "w.js"', "w.js": WORKER % "text/html"}, {*ALL}),
        ({"wrangler.toml": 'main = "w.js"', "w.js": WORKER % "application/json"}, {HSTS, NOSNIFF}),
        ({"wrangler.toml": 'main = "w.js"', "w.js": "export default { scheduled() {} };"}, set()),
        ({"netlify.toml": 'build.publish = "www"', "www/_headers": HEADERS_FILE}, set()),
        ({"netlify.toml": "", "_headers": HEADERS_FILE.replace("/*", "/*.js")}, {CSP, FRAME, NOSNIFF}),
        ({"netlify.toml": "", "_headers": HEADERS_FILE, "next.config.js": ""}, {CSP, FRAME, NOSNIFF}),
        ({"vercel.json": vercel("/(.*)"), "index.html": ""}, set()),
        ({"vercel.json": vercel("/api/(.*)"), "index.html": ""}, {CSP, FRAME, NOSNIFF}),
        ({"Caddyfile": f"(safe) {{\n{CADDY_HEADERS}}}\nshop.net {{\nimport safe\nfile_server\n}}"}, set()),
        ({"Caddyfile": f"shop.net\nhandle /admin/* {{\n{CADDY_HEADERS}}}\nfile_server"}, {*ALL}),
        ({"Caddyfile": ":8080 {\nfile_server\n}"}, {CSP, FRAME, NOSNIFF}),
        (
            {
                "Caddyfile": f"shop.net {{\nheader -{FRAME}\nheader -{HSTS}\nreverse_proxy app\n}}",
                "app.js": EXPRESS + "app.use(helmet());",
            },
            {HSTS},
        ),
        ({"site.conf": PROXY % "", "app.js": EXPRESS + "app.use(helmet({ noSniff: false }));"}, {NOSNIFF}),
        ({"site.conf": PROXY % "", "app.js": EXPRESS + "app.use(helmet(load()));"}, set()),
        (
            {"site.conf": PROXY % "", "app.py": FLASK + "from flask_talisman import Talisman\nTalisman(app)"},
            set(),
        ),
        ({"site.conf": PROXY % "", "app.py": FLASK, "templates/home.html": ""}, {*ALL}),
        ({"site.conf": PROXY % "", "app.py": FLASK, "ingress.yml": "stsSeconds: 600"}, {NOSNIFF}),
        ({"a.conf": PROXY % "", "b.conf": PROXY % "", "app.py": FLASK}, {HSTS, NOSNIFF}),
        ({"site.conf": "server {\n listen 80;\n return 301 https://$host;\n}"}, set()),
        ({"examples/site.conf": PROXY % "", "app.py": FLASK}, set()),
    ],
)
def test_what_a_deployment_lacks(project, files, expected):
    assert missing(project, files) == expected


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({"app.py": FLASK}, "No proxy or host of the Flask application"),
        ({"site.conf": PROXY % "", "index.php": "<?php"}, "the application behind it"),
        (
            {"site.conf": PROXY % "include /etc/nginx/company.conf;", "app.py": FLASK},
            "/etc/nginx/company.conf",
        ),
    ],
)
def test_absence_is_not_claimed_where_a_layer_is_unseen(project, files, reason):
    assert rules(project, files) == []
    assert reason in notes(project)


def test_a_value_that_is_set_at_run_time_is_named(project):
    assert rules(project, {"site.conf": PROXY % "", "app.js": EXPRESS + "app.use(helmet(load()));"}) == []
    assert "only the running site can show Strict-Transport-Security" in notes(project)


@pytest.mark.parametrize(
    ("function", "expected"), [("download", {*ALL}), ("process_response", {*ALL} - {CSP})]
)
def test_in_django_only_middleware_protects_every_page(project, function, expected):
    code = f'''def {function}(response):\n    response["{CSP}"] = "{ALL[CSP]}"'''
    assert (
        missing(project, {"site.conf": PROXY % "", "settings.py": "MIDDLEWARE = []", "a.py": code})
        == expected
    )


def test_a_library_gets_neither_a_finding_nor_a_note(project):
    assert rules(project, {"extension.py": "from flask import Flask\ndef init_app(app: Flask): ..."}) == []
    assert notes(project) == ""


def test_each_application_answers_for_its_own_headers(project):
    project.write(
        {
            **{f"{name}/package.json": "{}" for name in ("shop", "blog")},
            **{f"{name}/deploy/site.conf": PROXY % "" for name in ("shop", "blog")},
            "shop/app.js": EXPRESS + "app.use(helmet());",
            "blog/app.js": EXPRESS,
        }
    )
    assert project.flawed_files() == ["blog/deploy/site.conf"]


@pytest.mark.parametrize(
    ("policy", "is_weak"),
    [
        ("default-src *", True),
        ("default-src 'self'; script-src 'self' 'UNSAFE-INLINE'", True),
        ("script-src 'self' data:", True),
        ("script-src *; script-src 'self'", True),
        ("default-src *; script-src 'self'", False),
        ("default-src 'self'; style-src 'unsafe-inline'; img-src *", False),
        ("script-src 'nonce-{nonce}' 'unsafe-inline'", False),
        ("script-src 'sha256-AAAA' 'strict-dynamic' https: 'unsafe-inline'", False),
        ("script-src *, script-src 'self'", False),
    ],
)
def test_a_policy_is_judged_as_browsers_read_it(project, policy, is_weak):
    assert rules(project, {"app.py": f'response.headers["{CSP}"] = f"{policy}"'}) == ["weak-csp"] * is_weak


def test_a_strict_policy_at_the_proxy_covers_a_weak_one_behind_it(project):
    weak = FLASK + f'response.headers["{CSP}"] = "script-src *"'
    assert "weak-csp" in rules(project, {"app.py": weak, "site.conf": PROXY % ""})
    assert "weak-csp" not in rules(project, {"site.conf": PROXY % f'add_header {CSP} "{ALL[CSP]}";'})


def test_frame_ancestors_overrides_frame_options(project):
    assert rules(project, {"_headers": f"{HEADERS_FILE}  {CSP}: frame-ancestors *"}) == ["framing-allowed"]


def test_a_policy_in_a_meta_tag_is_read(project):
    assert rules(project, {"index.html": f'<meta http-equiv="{CSP}" content="default-src *">'}) == [
        "weak-csp"
    ]


@pytest.mark.parametrize(("comparison", "expected"), [("!==", []), ("===", ["cors-any-origin"])])
def test_what_only_development_allows_is_quiet(project, comparison, expected):
    code = f"""
        const cors = require("cors");
        if (process.env.NODE_ENV {comparison} "production")
            app.use(cors({{ origin: true, credentials: true }}));
    """
    assert rules(project, {"app.js": code}) == expected


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("site.conf", "server {\n listen 80;", "the block on line 1 is not closed"),
        ("site.conf", "server {\n add_header A 'b;\n}", "the quote on line 2 is not closed"),
        ("site.conf", "server {" * 1000, "nests over 50 blocks"),
        ("Caddyfile", "shop.net {\n}\n}", "the brace on line 3 closes no block"),
        ("wrangler.toml", "main =", "Invalid value"),
        ("vercel.json", '{"headers": 1}', "$.headers"),
        ("vercel.json", "[" * 5000, "nests too deeply"),
    ],
    ids=range(7),
)
def test_broken_settings_make_the_scan_incomplete(project, path, text, cause):
    report = project.write({path: text}).report()
    assert report["verdict"]["exit_code"] == 3
    assert cause in report["manifest"]["coverage"]["gaps"][0]["reason"]


def test_files_that_include_each_other_end(project):
    loop = "add_header A b;\n" + "include {}.conf;\n" * 30
    files = {
        f"{name}.conf": loop.format(*[other] * 30) for name, other in zip("abcdef", "bcdefa", strict=True)
    }
    assert missing(project, {**files, "site.conf": "server {\n listen 80; root /www; }"}) == {
        CSP,
        FRAME,
        NOSNIFF,
    }


WORDS = 'server location if add_header header include import try_files = ~ / (a) $a { } ; \n " #'


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=40)
@given(st.lists(st.sampled_from([*WORDS.split(" "), CSP]), max_size=12))
def test_no_soup_of_directives_crashes_the_readers(project, words):
    text = f"server {{\n{' '.join(words)};\n}}"
    detectors = project.write({"site.conf": text, "Caddyfile": text}).report()["manifest"]["detectors"]
    assert [each["state"] for each in detectors if each["name"] == "headers"] == ["ran"]


@pytest.mark.parametrize(
    ("code", "is_flawed"),
    [
        ("if (list.includes(origin)) { ECHO; CREDENTIALS; }", False),
        ("if (!list.includes(origin)) { ECHO; CREDENTIALS; }", True),
        ("if (!list.includes(origin)) console.log(origin); ECHO; CREDENTIALS;", True),
        ("if (origin && !list.includes(origin)) return next(); ECHO; CREDENTIALS;", False),
        ("if (list.indexOf(origin) !== -1) { ECHO; } CREDENTIALS;", False),
        ("const known = list.includes(origin); known && ECHO; CREDENTIALS;", False),
        ("const host = new URL(origin).host; if (host === 'shop.net') { ECHO; } CREDENTIALS;", False),
        ("if (await isKnown(req)) { ECHO; CREDENTIALS; }", False),
        ("for (const each of list) { if (origin === each) ECHO; } CREDENTIALS;", False),
        ("ECHO; if (list.includes(origin)) CREDENTIALS;", False),
        ("ECHO; CREDENTIALS; if (!list.includes(origin)) return res.sendStatus(403);", False),
        ("ECHO; CREDENTIALS; if (req.method === 'OPTIONS') return res.sendStatus(204);", True),
        ("ECHO; CREDENTIALS; if (isPreflight(req)) return res.sendStatus(204);", True),
        ("if (origin !== undefined) { ECHO; CREDENTIALS; }", True),
        ("if (origin.endsWith('.shop.net')) { ECHO; CREDENTIALS; }", False),
        ("if (origin.endsWith('shop.net')) { ECHO; CREDENTIALS; }", True),
        ("if (origin.startsWith('https://shop.net')) { ECHO; CREDENTIALS; }", True),
        ("if (origin.includes('shop.net')) { ECHO; CREDENTIALS; }", True),
    ],
)
def test_an_echoed_origin_needs_a_test_that_keeps_strangers_out(project, code, is_flawed):
    code = code.replace("ECHO", "res.set('Access-Control-Allow-Origin', origin)")
    code = code.replace("CREDENTIALS", "res.set('Access-Control-Allow-Credentials', 'true')")
    source = f"{EXPRESS}app.use(async (req, res, next) => {{ const origin = req.headers.origin; {code} }});"
    assert rules(project, {"server.js": source}) == ["cors-any-origin"] * is_flawed
