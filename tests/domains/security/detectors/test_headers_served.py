"""The detector's account of a site must be what real servers send for it."""

import http.client
import os
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The servers are started as on Unix.")

POLICY = "default-src 'self'"
SET_POLICY = f'add_header Content-Security-Policy "{POLICY}";'
SET_ALL = f"""
    {SET_POLICY}
    add_header Strict-Transport-Security max-age=600;
    add_header X-Frame-Options DENY;
    add_header X-Content-Type-Options nosniff;
"""
PROXY = "proxy_pass http://127.0.0.1:DJANGO; proxy_set_header X-Forwarded-Proto https;"
SECURITY = "django.middleware.security.SecurityMiddleware"
FRAMES = "django.middleware.clickjacking.XFrameOptionsMiddleware"
CSP, HSTS, FRAME, NOSNIFF = PROTECTIONS = (
    "Content-Security-Policy",
    "Strict-Transport-Security",
    "X-Frame-Options",
    "X-Content-Type-Options",
)

DJANGO_SERVER = """
    import sys
    from wsgiref.simple_server import make_server

    from django.core.wsgi import get_wsgi_application
    from django.http import HttpResponse
    from django.urls import path

    urlpatterns = [path("", lambda request: HttpResponse("<h1>Shop</h1>"))]
    make_server("127.0.0.1", int(sys.argv[1]), get_wsgi_application()).serve_forever()
"""
DJANGO_BASE = f"""
    ALLOWED_HOSTS = ["127.0.0.1"]
    ROOT_URLCONF = "__main__"
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    MIDDLEWARE = ["{SECURITY}", "{FRAMES}"]
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def nginx():
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if program is None:
        pytest.skip("nginx is not installed; .ci/install-programs installs it")
    return program


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "site.pem"
    key = [
        "-newkey",
        "ec",
        "-pkeyopt",
        "ec_paramgen_curve:P-256",
        "-nodes",
        "-keyout",
        path.with_suffix(".key"),
    ]
    name = ["-subj", "/CN=site", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *name, "-out", path], check=True, capture_output=True)
    return path


@pytest.fixture
def serve(project):
    with ExitStack() as stack:

        def start(command, port):
            environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "settings", "PYTHONDONTWRITEBYTECODE": "1"}
            server = stack.enter_context(subprocess.Popen(command, cwd=project.root, env=environment))
            stack.callback(server.terminate)
            while server.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        return
                time.sleep(0.02)
            pytest.fail(f"{command} ended with {server.returncode}")

        yield start


@pytest.fixture
def site(project, nginx, certificate, serve, tmp_path):
    """Write a site, serve it, and give the headers of its front page with the detector's findings."""

    def deploy(server, http_block="", settings=None):
        port, django_port = free_port(), free_port()
        temporary = (
            f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        configuration = f"""
            daemon off; master_process off; pid {tmp_path}/nginx.pid;
            events {{}}
            http {{
                access_log off; {" ".join(temporary)}
                {http_block}
                server {{
                    listen 127.0.0.1:{port} ssl;
                    ssl_certificate {certificate};
                    ssl_certificate_key {certificate.with_suffix(".key")};
                    root {project.root}/www;
                    {server.replace("DJANGO", str(django_port))}
                }}
            }}
        """
        project.write(
            {"nginx.conf": configuration, "snippets/protect.conf": SET_ALL, "www/index.html": "Shop"}
        )
        if settings is not None:
            files = {"base.py": DJANGO_BASE, "settings.py": f"from base import *\n{settings}"}
            project.write({**files, "serve.py": DJANGO_SERVER})
            serve([sys.executable, "serve.py", str(django_port)], django_port)
        serve([nginx, "-e", "stderr", "-p", project.root, "-c", project.root / "nginx.conf"], port)

        trust = ssl.create_default_context(cafile=certificate)
        with closing(http.client.HTTPSConnection("127.0.0.1", port, context=trust)) as connection:
            connection.request("GET", "/", headers={"Origin": "https://stranger.invalid"})
            response = connection.getresponse()
        assert response.status == 200
        project.scan_flags = ["--only=headers"]
        return response.headers, {finding["rule"]: finding["message"] for finding in project.findings()}

    return deploy


def assert_agreement(sent, findings, absent):
    assert {name for name in PROTECTIONS if name not in sent} == absent
    assert {name for name in PROTECTIONS if name in findings.get("missing-security-headers", "")} == absent


@pytest.mark.parametrize(
    ("server", "http_block", "absent"),
    [
        ("", "", {*PROTECTIONS}),
        (SET_ALL, "", set()),
        ("location / { expires 1h; }", SET_ALL, set()),
        (SET_POLICY, SET_ALL, {HSTS, FRAME, NOSNIFF}),
        ("include snippets/protect.conf;", "", set()),
        (SET_ALL + "location / { add_header Cache-Control no-cache; }", "", {*PROTECTIONS}),
        (SET_ALL + r"location ~ \.html$ { add_header X-Frame-Options DENY; }", "", {CSP, HSTS, NOSNIFF}),
        (SET_ALL + r"location ~ \.css$ { add_header Cache-Control public; }", "", set()),
        (f"location / {{ try_files $uri /index.html; }} location = /index.html {{ {SET_ALL} }}", "", set()),
        (f"location /admin/ {{ {SET_ALL} }} # {SET_POLICY}", "", {*PROTECTIONS}),
    ],
    ids=[
        "bare", "server", "inherited", "dropped-by-server", "included", "dropped-by-location",
        "dropped-for-index", "dropped-for-assets", "index-only", "elsewhere",
    ],
)  # fmt: skip
def test_nginx_serving_files(site, server, http_block, absent):
    assert_agreement(*site(server, http_block), absent)


@pytest.mark.parametrize(
    ("settings", "location", "absent"),
    [
        ("", "", {CSP, HSTS}),
        ("SECURE_HSTS_SECONDS = 600", SET_POLICY, set()),
        (f'SECURE_HSTS_SECONDS = 600\nMIDDLEWARE = ["{FRAMES}"]', "", {CSP, HSTS, NOSNIFF}),
        (f'SECURE_CONTENT_TYPE_NOSNIFF = False\nMIDDLEWARE = ["{SECURITY}"]', "", {*PROTECTIONS}),
        ("", "proxy_hide_header X-Frame-Options;", {CSP, HSTS, FRAME}),
        (f'SECURE_CSP = {{"default-src": ["{POLICY[12:]}"]}}', "", {CSP, HSTS}),
    ],
    ids=["defaults", "both-layers", "no-middleware", "switched-off", "hidden", "policy-without-middleware"],
)
def test_django_behind_nginx(site, settings, location, absent):
    assert_agreement(*site(f"location / {{ {PROXY} {location} }}", settings=settings), absent)


def test_django_lets_any_site_frame_it(site):
    sent, findings = site(f"location / {{ {PROXY} }}", settings='X_FRAME_OPTIONS = "ALLOWALL"')
    assert sent[FRAME] == "ALLOWALL"
    assert "framing-allowed" in findings


@pytest.mark.parametrize(("origin", "is_open"), [("$http_origin", True), ("$known", False)])
def test_nginx_echoes_an_origin(site, origin, is_open):
    sent, findings = site(
        f"add_header Access-Control-Allow-Origin {origin}; add_header Access-Control-Allow-Credentials true;",
        "map $http_origin $known { https://shop.invalid $http_origin; }",
    )
    assert (sent["Access-Control-Allow-Origin"] == "https://stranger.invalid") is is_open
    assert ("cors-any-origin" in findings) is is_open
