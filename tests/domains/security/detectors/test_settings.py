"""Spring Boot's settings files."""

import json

import pytest

EVERYTHING = "management.endpoints.web.exposure.include=*\n"
SECURITY = "import org.springframework.security.web.SecurityFilterChain;\nclass Security { %s }"
OPENED = 'void open(HttpSecurity http) { http.requestMatchers("/actuator/**").permitAll(); }'


@pytest.fixture
def lines(project):
    project.scan_flags = ["--only=settings"]
    return lambda files: [each["place"]["line"] for each in project.write(files).report()["findings"]]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("application.properties", "# A comment\r\n" + EVERYTHING.replace("\n", "\r\n"), 2),
        ("application.properties", "management.endpoints.web.exposure.include = ${SHOWN:health,env}", 1),
        ("application-prod.yml", "management.endpoints:\n  web.exposure.include:\n  - health\n  - env\n", 4),
        ("application.yaml", "name: @project.name@\n---\nspring.h2.console.settings.webAllowOthers: true", 3),
    ],
)
def test_setting_is_found_however_it_is_spelt(lines, name, text, line):
    assert lines({name: text}) == [line]


@pytest.mark.parametrize(
    "files",
    [
        {"application.properties": f"# {EVERYTHING}"},
        {"application.properties": f"{EVERYTHING}management.server.port=9001"},
        {"application.properties": f"a=b\n#---\nspring.config.activate.on-profile=dev\n{EVERYTHING}"},
        {"application-dev.properties": EVERYTHING},
        {"application.properties": EVERYTHING, "Security.java": SECURITY % ""},
    ],
)
def test_what_strangers_cannot_reach_is_quiet(lines, files):
    assert lines(files) == []


def test_security_that_lets_everyone_in_covers_nothing(lines):
    assert lines({"application.properties": EVERYTHING, "Security.java": SECURITY % OPENED}) == [1]


@pytest.mark.parametrize("text", ["a: [b", "a: " + "[" * 5000])
def test_unreadable_settings_are_listed(project, text):
    project.scan_flags = ["--only=settings", "--only=sast"]
    report = project.write({"application.yml": text, "A.java": "class A {}"}).report()
    assert "its settings were not checked" in json.dumps(report["manifest"])
