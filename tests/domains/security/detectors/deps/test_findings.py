"""What an advisory comes to: whether it applies, how bad it is, and whether it blocks."""

import itertools
import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from domains.security.detectors.deps import audit
from domains.security.detectors.deps.advisories import stock
from domains.security.detectors.deps.advisories.advisory import Advisory
from domains.security.detectors.deps.advisories.versions import order
from domains.security.detectors.deps.ecosystems import Ecosystem

CRITICAL = {"database_specific": {"severity": "CRITICAL"}}
PINNED = {"requirements.txt": "web==2.0"}


def notes(project):
    return next(
        entry["notes"] for entry in project.report()["manifest"]["detectors"] if entry["name"] == "deps"
    )


def npm_lock(packages, **declared):
    entries = {f"node_modules/{path}": entry for path, entry in packages.items()}
    return json.dumps({"lockfileVersion": 3, "packages": {"": declared, **entries}})


@pytest.mark.parametrize(
    ("events", "fixed_in"),
    [
        (["introduced 0", "fixed 2.0.1"], "2.0.1"),
        (["introduced 0", "fixed 2.0.0"], None),
        (["introduced 2.0.0", "last_affected 2"], ""),
        (["introduced 0", "last_affected 1.9"], None),
        (["fixed 10.0", "introduced 3.0", "fixed 1.5", "introduced 0"], None),
        (["introduced 1.0", "fixed 2.0", "introduced 2.0", "fixed 2.10"], "2.10"),
        (["introduced 0", "limit 2.0"], None),
        (["introduced 0", "limit 1.0", "limit *"], ""),
        (["introduced 0", "fixed 2.1-final-build"], "2.1-final-build"),
    ],
)
def test_range_decides_and_names_the_fix(project, advisories, events, fixed_in):
    advisories.store(advisories.record("web", *events))
    fixes = [finding["facts"]["fixed_in"] for finding in project.write(PINNED).findings()]
    assert fixes == ([] if fixed_in is None else [fixed_in])


@given(st.lists(st.integers(1, 30), unique=True, min_size=1), st.integers(1, 30), st.randoms())
def test_order_of_events_does_not_matter(bounds, minor, random):
    events = [(("introduced", "fixed")[n % 2], f"1.{bound}.0") for n, bound in enumerate(sorted(bounds))]
    random.shuffle(events)
    advisory = Advisory("TEST-1", [], "", "low", False, [events], set())
    is_inside = sum(bound <= minor for bound in bounds) % 2 == 1
    assert [advisory.affects(ecosystem, f"1.{minor}.0") for ecosystem in Ecosystem] == [is_inside] * 5


def test_maven_versions_are_ordered_as_maven_does():
    rising = [
        "1-alpha",
        "1-a2",
        "1-beta-9",
        "1-b10",
        "1-M1",
        "1.0-CR1",
        "1-rc2",
        "1-SNAPSHOT",
        "1",
        "1-sp1",
        "1-jre",
        "1-1",
        "1.2",
        "1.10",
    ]
    keys = [order(Ecosystem.MAVEN, version) for version in rising]
    assert all(lower < higher for lower, higher in itertools.pairwise(keys))
    assert {str(order(Ecosystem.MAVEN, same)) for same in ("1", "1.0.0", "1.0.Final", "1-GA")} == {
        str(keys[8])
    }


def test_local_build_has_the_flaws_of_its_release(project, advisories):
    advisories.store(advisories.record("web", versions=["2.0.0"]))
    assert len(project.write({"requirements.txt": "web==2.0+cpu"}).findings()) == 1


def test_version_that_cannot_be_compared_is_not_called_clean(project, advisories):
    advisories.store(advisories.record("web", "introduced 0", "fixed 3"))
    [skip] = project.write({"requirements.txt": "web===nightly"}).coverage()["skips"]
    assert skip["reason"] == "1 package with a version that cannot be compared (web)"


def test_aliases_are_one_finding_with_the_worst_rating_and_a_fix_for_all(project, advisories):
    advisories.store(
        advisories.record("web", "introduced 0", "fixed 2.1", id="PYSEC-1", aliases=["CVE-1"]),
        advisories.record("web", "introduced 0", "fixed 2.2", id="A-1", aliases=["GHSA-1"], **CRITICAL),
        advisories.record("web", "introduced 0", "fixed 2.1", id="GHSA-1", aliases=["CVE-1"]),
        advisories.record("web", id="OTHER-1", related=["CVE-1"], upstream=["CVE-1"]),
        advisories.record("web", id="GONE-1", withdrawn="2020-01-01T00:00:00Z"),
    )
    merged, other = project.write(PINNED).findings()
    assert (merged["message"], merged["severity"]) == ("web 2.0 has CVE-1, fixed in 2.2", 5)
    assert merged["facts"]["aliases"] == "GHSA-1 A-1 PYSEC-1"
    assert other["message"] == "web 2.0 has OTHER-1, with no known fix"


@pytest.mark.parametrize(
    ("kind", "score", "word", "severity"),
    [
        ("CVSS_V3", "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H", None, 5),
        ("CVSS_V3", "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H", "LOW", 2),
        ("CVSS_V4", "CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:N/VI:N/VA:H/SC:N/SI:N/SA:N", None, 4),
        ("CVSS_V2", "AV:L/AC:H/Au:N/C:P/I:N/A:N", None, 2),
        ("CVSS_V3", "nonsense", None, 3),
    ],
)
def test_severity_follows_the_advisory(project, advisories, kind, score, word, severity):
    rating = {"severity": [{"type": kind, "score": score}], "database_specific": {"severity": word}}
    advisories.store(advisories.record("web", **rating))
    assert [finding["severity"] for finding in project.write(PINNED).findings()] == [severity]


@pytest.mark.parametrize(("row", "severity"), [("1,X,,Critical", 1), ("1,X,,low", 5), ("2,X,,", 2)])
def test_own_policy_rates_advisories(project, advisories, row, severity):
    advisories.store(advisories.record("web", **CRITICAL))
    table = f"CWE ID,Flaw Severity,Static,Dynamic,Advisory Rating\n1395,{row}"
    project.write({**PINNED, "policy.csv": table, "audit.toml": 'security.policy = "policy.csv"'})
    assert [finding["severity"] for finding in project.findings()] == [severity]


@pytest.mark.parametrize(
    ("package", "files", "reachability"),
    [
        ("web", {"app.py": "from web.server import run"}, "reachable"),
        ("PyYAML", {"app.py": "def load():\n    import yaml"}, "reachable"),
        ("Pillow", {"app.py": "from PIL import Image"}, "reachable"),
        ("google-cloud-storage", {"app.py": "from google.cloud import storage"}, "reachable"),
        ("google-cloud-storage", {"app.py": "from google.cloud import logging"}, "unknown"),
        ("web", {"shop/__init__.py": "", "shop/web.py": "import web"}, "reachable"),
        ("web", {"app.py": "import front"}, "inferred-file-surface"),
        ("web", {"app.py": "# import web\nimport webbing"}, "unknown"),
        ("web", {"app.py": "import web", "web.py": ""}, "unknown"),
        ("web", {"app.py": "", "tests/test_app.py": "import web"}, "unknown"),
        ("web", {"job/run.py": "import web", "job/requirements.txt": "web==3.0"}, "unknown"),
        ("web", {"job/run.py": "import web", "job/requirements.txt": "other==3.0"}, "reachable"),
    ],
)
def test_critical_flaw_blocks_if_python_code_imports_the_package(
    project, advisories, package, files, reachability
):
    advisories.store(advisories.record(package, "introduced 0", "fixed 3", **CRITICAL))
    project.write({"deploy/requirements.txt": f"front==1.0\n{package}==2.0  # via front", **files})
    [finding] = project.findings()
    assert (finding["reachability"], finding["blocking"]) == (reachability, reachability == "reachable")


def test_node_code_reaches_the_copy_that_it_asks_for(project, advisories):
    advisories.flag("npm", "@s/web", "lint", "url")
    packages = {
        "@s/web": {"version": "2.0.0", "dependencies": {"old": "1", "url": "1"}},
        "old": {"version": "1.0.0", "dependencies": {"@s/web": "1"}},
        "old/node_modules/@s/web": {"version": "1.0.0"},
        "lint": {"version": "3.0.0", "dev": True},
        "url": {"version": "0.1.0"},
    }
    project.write(
        {
            "package-lock.json": npm_lock(
                packages, dependencies={"@s/web": "2"}, devDependencies={"lint": "3"}
            ),
            "app.ts": 'import "lint";\nimport "url";\nconst web = require("@s/web/server");',
        }
    )
    findings = {finding["facts"]["version"]: finding for finding in project.findings()}
    assert [version for version in findings if findings[version]["reachability"] == "reachable"] == ["2.0.0"]
    assert [step["note"] for step in findings["1.0.0"]["trace"]] == [
        "The code imports @s/web",
        "The project installs @s/web 2.0.0",
        "@s/web requires old 1.0.0",
        "old requires @s/web 1.0.0",
    ]
    assert findings["1.0.0"]["trace"][0]["place"]["line"] == 3


def test_development_only_flaws_can_be_left_out_but_malware_blocks(project, advisories):
    advisories.store(advisories.record("lint"), advisories.record("evil", id="MAL-1"))
    project.write({"requirements-dev.txt": "lint==1.0\nevil"})
    assert len(project.findings()) == 2
    project.write({"audit.toml": "security.dependencies.development = false"})
    assert [(found["rule"], found["blocking"]) for found in project.findings()] == [
        ("malicious-dependency", True)
    ]
    assert "leaves out 1 flaw" in notes(project)[-1]


def test_exception_holds_through_its_last_day_even_when_cached(project, advisories, monkeypatch):
    advisories.store(advisories.record("web", aliases=["CVE-1"]), advisories.record("codec", id="CVE-1"))
    configuration = """
        [[security.dependencies.exceptions]]
        advisory = "test-1"
        package = "Web"
        reason = "We parse no uploads."
        until = 2020-06-30

        [[security.dependencies.exceptions]]
        advisory = "CVE-2"
        reason = "Long gone."
    """
    project.write({"requirements.txt": "web==2.0\ncodec==1.0", "audit.toml": configuration})
    for day, flawed, note in [
        (date(2020, 6, 30), ["codec"], "test-1 in Web is excepted until 2020-06-30: We parse no uploads."),
        (date(2020, 7, 1), ["web", "codec"], "The exception for test-1 in Web expired after 2020-06-30."),
    ]:
        for module in (audit, stock):
            monkeypatch.setattr(module, "today", lambda day=day: day)
        assert [finding["symbol"] for finding in project.findings()] == flawed
        assert notes(project)[1:] == [note, "The exception for CVE-2 matches nothing; remove it."]


def test_exception_needs_a_reason(project):
    project.write({"audit.toml": '[[security.dependencies.exceptions]]\nadvisory = "CVE-1"\nreason = " "'})
    assert "audit.toml:3: security.dependencies.exceptions[1].reason" in project.refusal()


@pytest.mark.parametrize(
    ("modified", "words"), [("2020-01-01", "up to 2020-01-01; stale, "), ("0001-01-01", "of unknown age")]
)
def test_stale_data_is_named_with_its_age(project, advisories, modified, words):
    advisories.store(advisories.record("other", modified=f"{modified}T00:00:00Z"))
    result = project.write(PINNED).scan()
    assert result.exit_code == 0
    assert f"PyPI: 1 advisory {words}" in result.stdout


def test_id_survives_a_move_and_an_upgrade_that_mends_nothing(project, advisories):
    advisories.flag("PyPI", "web")
    [before] = project.write(PINNED).findings()
    [after] = project.write({"requirements.txt": "other==1\nweb==2.1"}).findings()
    assert before["id"] == after["id"]
