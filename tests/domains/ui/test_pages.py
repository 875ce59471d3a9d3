"""The ui domain, through the commands. The corpus covers each rule."""

import json
import re
import socket
import subprocess
import sys

import pytest

from domains.ui.detectors.axe import engine

AXE, KEYBOARD = "--only=axe", "--only=keyboard"
IMAGE = '<img src="logo.png" width="40" height="40">'


def page(body):
    return f'<!doctype html>\n<html lang="en">\n<title>Shop</title>\n{body}\n'


def gap_of(site, *arguments):
    report = site.report(*arguments)
    assert report["verdict"]["exit_code"] == 3
    [gap] = report["manifest"]["coverage"]["gaps"]
    return f"{gap['reason']} {gap['remedy']}"


def test_fault_in_a_shared_header_is_one_finding_with_its_file_and_line(site):
    header = '<header class="{}">\n<img src="{}logo.png" width="40" height="40">\n</header>'
    own = '<main><img src="team.png" width="40" height="40"></main>'
    pages = {
        "dist/about/index.html": page(header.format("about", "../") + own),
        "dist/index.html": page(header.format("home", "")),
    }
    site.commit({".gitignore": "dist", "app.py": site.CLEAN}).write(pages)
    report = site.report(AXE, "--with=ui=dist")
    places = [
        (f["place"]["path"], f["place"]["line"], [step["place"]["path"] for step in f["trace"]])
        for f in report["findings"]
    ]
    assert places == [("dist/about/index.html", 6, []), ("dist/index.html", 5, ["dist/about/index.html"])]
    assert (report["verdict"]["exit_code"], report["manifest"]["coverage"]["examined"]) == (1, {"other": 2})
    blind = {spot["class"]: spot["kind"] for spot in report["manifest"]["blind_spots"]}
    assert blind["captions-live"] == "no-detector"
    assert "non-text-content" not in blind


def test_baseline_outlives_a_scan_without_the_domain_and_a_second_fault_is_new(site):
    site.commit({".gitignore": "dist", "app.py": site.CLEAN}).write({"dist/index.html": page(IMAGE)})
    assert "1 added" in site.run("baseline", "--with=ui=dist", "--skip=keyboard").stdout
    assert "holds 1 finding" in site.run("baseline", "--prune").stdout
    assert site.report()["manifest"]["suppressions"] == []
    site.write({"dist/index.html": page(f"<h1>Moved</h1>\n{IMAGE}\n{IMAGE}")})
    assert [finding["place"]["line"] for finding in site.findings(AXE, "--with=ui=dist")] == [6]


def test_page_on_a_server_is_seen_as_its_scripts_draw_it_and_in_every_report(site, server, tmp_path):
    draw = """<div id=app></div>
        <script>fetch("/part").then((part) => part.text()).then((text) => app.innerHTML = text)</script>"""
    server.routes |= {"/": page(draw), "/part": f"<p>{IMAGE}</p><p>{IMAGE}</p>"}
    address = server.address.replace("//", "//ada:hunter2@")
    forms = ("json", "html", "sarif", "markdown", "gitlab")
    reports = [f"--also={form}={tmp_path / form}" for form in forms]
    result = site.scan(AXE, f"--with=ui={server.address}", *reports)
    findings = json.loads((tmp_path / "json").read_text())["findings"]
    assert {finding["subject"] for finding in findings} == {
        f"#app > p:nth-of-type({n}) > img" for n in (1, 2)
    }
    assert result.exit_code == 1
    assert f"  {server.address}/ in body\n" in result.stdout
    assert "hunter2" not in site.scan(AXE, f"--with=ui={address}", "--format=json").stdout


def test_faults_in_frames_and_shadow_roots_are_found(site):
    frame = f"<iframe title=Map srcdoc='{IMAGE}'></iframe>"
    shadow = "<div id=host><template shadowrootmode=open><button></button></template></div>"
    findings = site.write({"index.html": page(f"{frame}\n{shadow}")}).findings(AXE)
    assert {(f["rule"], f["place"]["line"]) for f in findings} == {
        ("image-without-text", 4),
        ("control-without-name", 5),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_page_is_read_however_it_was_saved(site, encoding):
    text = page("<p>Café\n<IMG\nSRC=logo.png>").replace("\n", "\r\n")
    [finding] = site.write({"Café 100% #1.HTM": text.encode(encoding)}).findings(AXE, "--with=ui=.")
    assert list(finding["place"].values()) == ["Café 100% #1.HTM", 5, 1, 6, 14]


def test_page_from_a_folder_reaches_no_network_and_no_file_outside(site, server, tmp_path):
    with socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(("127.0.0.1", 0))
        host, peer = server.address.removeprefix("http://"), f"127.0.0.1:{datagrams.getsockname()[1]}"
        body = f"""
            <link rel="preconnect" href="{server.address}"><link rel="stylesheet" href="{server.address}/a">
            <iframe title="Out" src="{server.address}/b"></iframe>
            <p id="out">Hello</p>
            <script src="link.js"></script><script src="/..%2fsecret.js"></script>
            <script>
              fetch("{server.address}/c");
              navigator.sendBeacon("{server.address}/d");
              open("{server.address}/e");
              new WebSocket("ws://{host}");
              new Worker(URL.createObjectURL(new Blob(['new WebSocket("ws://{host}")'])));
              const relay = {{urls: "turn:{host}?transport=tcp", username: "a", credential: "b"}};
              const peer = new RTCPeerConnection({{iceServers: [{{urls: "stun:{peer}"}}, relay]}});
              peer.createDataChannel("out");
              peer.setLocalDescription().then(() => out.innerHTML = "<button></button>");
            </script>"""
        site.write({"dist/index.html": page(body), "secret.js": f"document.write('{IMAGE}')"})
        (site.root / "dist/link.js").symlink_to("../secret.js")
        report = site.report(AXE, "--with=ui=dist")
        datagrams.setblocking(False)
        with pytest.raises(BlockingIOError):
            datagrams.recv(1)
    assert server.connections == 0
    # The button shows that the script ran to its end, and the lack of an image that the secret was not read.
    assert [finding["rule"] for finding in report["findings"]] == ["control-without-name"]
    assert any("seen without 3 files" in skip["reason"] for skip in report["manifest"]["coverage"]["skips"])


def test_no_page_sees_what_another_has_stored(site):
    script = f"""<p>Hello</p><script>
        if (localStorage.seen || sessionStorage.seen || document.cookie) document.write('{IMAGE}');
        document.cookie = localStorage.seen = sessionStorage.seen = "a=1";
    </script>"""
    assert site.write({"a.html": page(script), "b.html": page(script)}).scan(AXE).exit_code == 0


def test_keys_change_nothing_on_a_server(site, server):
    trap = """<form method=post action=/order><button onclick="fetch('/order', {method: 'POST'})">OK</button>
        </form><script>
        onkeydown = (event) => event.key === "Tab" && event.target.form && event.preventDefault()
        </script>"""
    server.routes |= {"/": page(trap), "/order": "Done"}
    [finding] = site.findings(KEYBOARD, f"--with=ui={server.address}")
    assert finding["rule"] == "keyboard-trap"
    assert not [request for request in server.seen if request.startswith("POST")]


def test_ordinary_controls_and_a_modal_dialog_are_no_traps_and_hide_nothing(site):
    body = """<dialog id=note><button>One</button><button>Two</button></dialog>
        <input type=date aria-label=Day><iframe title=Map srcdoc="<a href=a>A</a> <a href=b>B</a>"></iframe>
        <a href=first tabindex=1>First</a><select aria-label=Size><option>S</select>
        <a id=bare href=last style="outline: none">Last</a><script>note.showModal()</script>"""
    findings = site.write({"index.html": page(body)}).findings(KEYBOARD)
    assert [(f["rule"], f["facts"]["selector"]) for f in findings] == [("invisible-focus", "#bare")]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (None, "did not load in 0.5 seconds"),
        ((500, {}), "status 500"),
        ((302, {"Location": "/login"}), "it leads on to"),
        ((200, {"Content-Type": "application/json"}), "no HTML page"),
    ],
)
def test_page_that_does_not_load_is_a_gap_with_its_cause(site, server, answer, cause):
    server.routes |= {"/": answer, "/login": page("Sign in")}
    site.write({"audit.toml": f"[ui]\nload_seconds = {30 if answer else 0.5}"})
    assert cause in gap_of(site, AXE, f"--with=ui={server.address}")


def test_page_that_stays_blank_for_want_of_its_script_is_a_gap(site):
    site.write({"dist/index.html": page('<div id=app></div><script src="/shop/app.js"></script>')})
    assert "stays blank without 1 file" in gap_of(site, AXE, "--with=ui=dist")


def test_what_is_missing_is_a_gap_with_its_remedy(site, monkeypatch, tmp_path):
    site.write({"templates/base.html": page("{% block body %}")})
    assert "no whole page" in gap_of(site, AXE)
    site.write({"index.html": page("Hello")})
    monkeypatch.setenv("AUDIT_BROWSER", "no-such-browser")
    assert "no-such-browser, which is no program" in gap_of(site, KEYBOARD)
    monkeypatch.setenv("AUDIT_BROWSER", "false")
    assert "the browser did not start" in gap_of(site, KEYBOARD)
    monkeypatch.setattr(engine, "default_cache_folder", lambda: tmp_path)
    assert "audit-gate ui setup" in gap_of(site, AXE)


def test_wrong_requests_are_refused(site):
    site.commit({"index.html": page("Hello")})
    assert "no such folder" in site.refusal("--with=ui=dist")
    assert "nothing follows" in site.refusal("--with=ui=")
    assert 'no domain "security"' in site.refusal("--with=security")
    assert "no earlier side" in site.refusal("--with=ui=.", "--since=HEAD")


def test_change_is_judged_by_what_it_adds(site):
    site.commit({"index.html": page(IMAGE)}).write({"index.html": page(f"{IMAGE}<button></button>")})
    assert [finding["rule"] for finding in site.findings(AXE, "--since=HEAD")] == ["control-without-name"]


def test_setup_keeps_only_the_pinned_package(site, server, monkeypatch, tmp_path, cache_folder):
    monkeypatch.setattr(engine, "default_cache_folder", lambda: tmp_path)
    monkeypatch.setenv("NPM_CONFIG_REGISTRY", server.address)
    server.routes[f"/axe-core/-/axe-core-{engine.VERSION}.tgz"] = b"something else"
    result = site.command("ui", "setup")
    assert (result.exit_code, list(cache_folder.rglob("*.js"))) == (2, [])
    assert "by its hash" in result.stderr


def test_our_own_report_passes(shop, tmp_path):
    shop.write({"app.py": shop.UNGUARDED}).scan("--output", tmp_path / "site/report.html")
    report = shop.report(AXE, KEYBOARD, f"--with=ui={tmp_path / 'site'}")
    assert (report["findings"], report["verdict"]["exit_code"]) == ([], 0)


def test_default_scan_loads_nothing_of_the_resting_domains_but_their_hooks(project):
    project.write({"app.py": project.CLEAN, "index.html": page(IMAGE)})
    code = "import atexit, sys, gate; atexit.register(lambda: print(*sys.modules)); gate.app(['scan'])"
    output = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"domains\.(?:ui|agent)\.(\S+)|playwright", output)) == {"plugin", "settings"}


def test_model_is_asked_through_the_shared_ladder_and_only_on_request(site, model):
    claim = {"rule": "llm-unhelpful-alternative", "path": "index.html", "line": 4, "quote": 'alt="IMG_1.png"'}
    model.script = lambda seen: (
        {"claim_1": {"reason": "A file name.", "ruling": "confirmed"}}
        if "claim_1" in seen.text
        else {"findings": [claim | {"explanation": "It names the file."}] if "WCAG" in seen.text else []}
    )
    site.write({"index.html": page('<img src="a.png" alt="IMG_1.png">'), "app.py": site.CLEAN})
    site.scan("--llm")
    assert model.seen
    assert not any("WCAG" in seen.text for seen in model.seen)
    [finding] = site.findings("--llm", "--only=ui_llm")
    assert (finding["domain"], finding["band"], finding["place"]["line"]) == ("ui", 1, 4)
