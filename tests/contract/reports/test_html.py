"""The HTML report, in a real Chromium that is offline."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
MARKUP = "</pre></script><img src=x onerror=alert(1)>{{7*7}}&amp;"

SHOP = {
    "app.py": """
        from flask import Flask, request
        from flask_login import login_required
        from store import find

        app = Flask(__name__)
        app.secret_key = "tangerine"

        @app.get("/items")
        def items():
            return str(len(find(request.args["name"])))

        @app.post("/orders/tangerine")
        @login_required
        def order():
            return "done"

        app.run(debug=True)
    """,
    "store.py": """
        import sqlite3

        def find(name):
            return sqlite3.connect("shop").execute(f"SELECT * FROM items WHERE name = '{name}'").fetchall()
    """,
    ".env": "SHOP_UNLOCK=quince-4\nDB_PASSWORD=gooseberry\n",
}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not installed; .ci/install-programs installs it.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    """Scans and opens the report. The page must load nothing else, and raise no error or dialog."""
    report, mishaps, pages = tmp_path / "report.html", [], []

    def visit(project, *arguments, fragment="", **options):
        assert project.scan("--output", report, *arguments).exit_code != 2
        page = browser.new_page(offline=True, **options)
        pages.append(page)
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda happening: mishaps.append(repr(happening)))
        page.on("request", lambda request: request.is_navigation_request() or mishaps.append(request))
        page.goto(report.as_uri() + fragment)
        return page

    yield visit
    for page in pages:
        page.close()
    assert mishaps == []


@pytest.fixture
def shop(project):
    project.scan_flags = ["--only=sast", "--only=secrets"]
    return project.write(SHOP)


def titles(page):
    return page.locator(".finding:visible > summary b").all_inner_texts()


def test_the_page_has_the_verdict_the_score_and_each_step_in_its_source(shop, visit):
    page, report = visit(shop), shop.report()
    expect(page.locator(".verdict")).to_have_text(f"blocked {report['verdict']['summary']}")
    expect(page.get_by_role("img")).to_have_text(f"{report['manifest']['scores']['security']['value']:g}")
    assert titles(page) == [finding["title"] for finding in report["findings"]]
    steps = page.locator(".finding[open] .trace li")
    places = [step["place"] for step in report["findings"][0]["trace"]]
    assert steps.locator(".place").all_inner_texts() == [f"{at['path']}:{at['line']}" for at in places]
    assert "request.args" in steps.locator("mark").all_inner_texts()
    expect(page.locator(".finding[open] .flaw mark").last).to_contain_text("SELECT * FROM items")


def test_filters_combine_and_count(shop, visit):
    page = visit(shop)
    filters, everything = page.get_by_role("search", name="Findings"), titles(page)
    filters.get_by_label("Status").select_option("blocking")
    assert titles(page) == ["SQL injection"]
    filters.get_by_label("Status").select_option("")
    filters.get_by_label("Search").fill("APP.PY debug=")
    filters.get_by_label("Search").press("Enter")
    assert titles(page) == ["Debug mode is on"]
    filters.get_by_label("Detector").select_option("secrets")
    expect(filters.get_by_role("status")).to_have_text(f"0 of {len(everything)}")


def test_the_attack_surface_lists_routes_and_their_guards(shop, visit):
    surface = visit(shop).locator("section", has_text="2 routes, 1 with no guard")
    expect(surface.get_by_role("row", name="POST /orders")).to_contain_text("login_required")
    surface.get_by_label("No guard").check()
    expect(surface.locator("tbody tr:visible")).to_have_text([re.compile(r"GET /items\s+items app.py:9")])


def test_the_coverage_map_shows_exactly_the_blind_spots(shop, visit):
    page = visit(shop)
    blind = page.locator(".map tr", has=page.locator(".no-detector, .unmeasured, .weak")).locator("small")
    assert blind.all_inner_texts() == [spot["class"] for spot in shop.report()["manifest"]["blind_spots"]]
    expect(page.locator(".map tr", has_text="sql-injection").first).to_contain_text("caught")


def test_no_secret_and_no_neighbour_of_one_is_in_the_file(shop):
    html = shop.scan("--format=html").stdout
    assert "DB_PASSWORD=" in html
    assert not [value for value in ("tangerine", "gooseberry", "quince") if value in html]
    assert html == shop.scan("--format=html").stdout == shop.scan("--format=html", "--no-cache").stdout


def test_cached_tables_follow_the_code_the_paths_and_the_masking(shop):
    shop.scan_flags = ["--only=sast"]
    assert "/orders/tangerine" in shop.scan("--format=html").stdout
    assert "/orders/*********" in shop.scan("--format=html", "--only=secrets").stdout
    assert "0 routes" in shop.scan("--format=html", "store.py").stdout
    shop.write({"app.py": SHOP["app.py"].replace("/orders/", "/baskets/")})
    assert "/baskets/tangerine" in shop.scan("--format=html").stdout


def test_hostile_names_and_source_stay_text(shop, visit):
    name = "\"><img src=x onerror=alert(1)>\u202e'é.py"
    source = f"from app import *\n@app.get('/{MARKUP}')\ndef run():\n    eval(request.args['{MARKUP}\u202e'])"
    page = visit(shop.write({name: source, f"<b>{name}": "# coding: none"}))
    assert page.locator("img, script:not(body > script), .rows b").count() == 0
    finding = page.locator(".finding", has_text="Code injection")
    expect(finding.locator("summary")).to_contain_text(name.replace("\u202e", "\\u202e"))
    expect(finding.locator(".flaw mark")).to_have_text(f"eval(request.args['{MARKUP}\\u202e'])")
    expect(page.locator(".exhibit")).to_contain_text(f"GET /{MARKUP}")
    expect(page.locator(".alert")).to_contain_text('<b>"><img')


def test_the_pages_policy_stops_a_script_that_is_not_its_own(project, browser):
    html = project.scan("--format=html").stdout.replace("<h1>", "<script>document.title = 'ran'</script><h1>")
    page = browser.new_page(offline=True)
    page.set_content(html)
    assert page.title() == "Audit of project: incomplete"


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_the_page_meets_wcag_22_aa(shop, visit, scheme, width):
    shop.commit({"old.py": "import hashlib"}).write({"odd.py": "# coding: none"})
    shop.write({"excused.py": "API_PASSWORD = 'plum-jam'  # audit: ignore[hardcoded-password] ours"})
    page = visit(shop, color_scheme=scheme, viewport={"width": width, "height": 800})
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("details:not([open])").count() == 0
    options = {"runOnly": {"type": "tag", "values": [*WCAG_22_AA, "best-practice"]}}
    results = Axe().run(page, options=options)
    assert results.violations_count == 0, results.generate_report()
    assert "color-contrast" in [rule["id"] for rule in results.response["passes"]]
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_change_shows_what_it_adds_and_excuses(project, visit):
    project.commit({"old.py": project.FLAWED})
    project.write({"new.py": project.FLAWED, "hush.py": "eval(a)  # audit: ignore[eval-call] trust me"})
    page = visit(project, "--since=HEAD")
    expect(page.locator(".finding > summary")).to_contain_text(["new.py:3", "hush.py:1"])
    expect(page.locator(".finding > summary .tag").first).to_have_text("new")
    change = page.locator("section", has_text="This change")
    expect(change).to_contain_text("1 earlier finding not shown")
    expect(change).to_contain_text("trust me")


def test_a_link_opens_its_finding_and_the_page_reads_without_scripts(project, visit):
    last = project.write({"a.py": project.FLAWED, "b.py": project.FLAWED}).findings()[-1]
    page = visit(project, fragment=f"#finding-{last['id']}")
    expect(page.locator(".finding").last.locator("pre").last).to_be_visible()
    page = visit(project, java_script_enabled=False)
    assert (len(titles(page)), page.locator(".filters:visible").count()) == (2, 0)


def test_a_fault_in_a_domains_tables_costs_only_those(shop, monkeypatch):
    monkeypatch.setattr("domains.security.surface.exhibit.surface_of", lambda *_: 1 / 0)
    result = shop.scan("--format=html")
    assert result.exit_code == 1
    assert "They could not be made: ZeroDivisionError" in result.stdout
    assert "SQL injection" in result.stdout
