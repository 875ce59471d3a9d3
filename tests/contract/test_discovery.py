"""A domain or a detector is a folder, and a fault in it is reported as it loads."""

import pytest

from contract.discovery import discover
from contract.errors import ConfigurationError

PLUGIN = "from domains.security.plugin import formats, govern\n"
DETECTOR = """
from contract.hooks import Claims, hookimpl

@hookimpl
def claims():
    return Claims(band=3, classes=("races",))

@hookimpl
def applies_to(target):
    return True

@hookimpl
def check(target, rules):
    raise NotImplementedError
"""


@pytest.fixture
def load(project, tmp_path):
    def load(detector):
        # A module is imported once, so each test's domain has a name of its own.
        name = tmp_path.name
        files = {
            "plugin.py": PLUGIN,
            "detectors/new/detector.py": detector,
            "detectors/new/rules.toml": "version = 1",
        }
        project.write({f"{name}/{path}": text for path, text in files.items()})
        return discover(project.root / name)[-1]

    return load


def test_detector_is_found_by_its_folder(load):
    [detector] = load(DETECTOR).detectors
    assert (detector.name, detector.classes) == ("new", {"races"})


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("applies_to", "appliesTo", "unknown hook 'appliesTo'"),
        ("target, rules", "target, rulez", "rulez"),
        ("@hookimpl\ndef check", "def check", 'the hook "check" is missing'),
        ("import Claims", "import Clams", "ImportError"),
    ],
)
def test_faulty_detector_fails_as_it_loads(load, right, wrong, message):
    with pytest.raises(ConfigurationError, match=message):
        load(DETECTOR.replace(right, wrong))
