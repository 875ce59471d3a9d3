import re

import pytest

_MARK = re.compile(r"// finds ([\w-]+)")


@pytest.fixture
def project(project):
    project.scan_flags = ["--only=sast"]
    return project


@pytest.fixture
def check(project):
    """Scan the files, and expect a finding on each line that ends in `// finds RULE`, and on no other."""

    def scan_and_compare(files):
        report = project.write(files).report()
        expected = [
            (path, number, mark[1])
            for path in files
            for number, line in enumerate((project.root / path).read_text().split("\n"), 1)
            if (mark := _MARK.search(line))
        ]
        found = [(each["place"]["path"], each["place"]["line"], each["rule"]) for each in report["findings"]]
        assert sorted(found) == sorted(expected)
        return report

    return scan_and_compare
