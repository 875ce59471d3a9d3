"""`audit-bench conform` on every installed domain, with one case for each cell."""

from functools import cache

import pytest

from contract.bench.conformance import admission_failures, check_cell
from contract.bench.corpus import cell_folders
from contract.bench.request import Filters, Request
from contract.bench.suite import open_suite
from contract.installation import INSTALLATION

DOMAINS = [plugin.parent for plugin in sorted(INSTALLATION.glob("domains/*/plugin.py"))]
CELLS = [
    pytest.param(domain.name, folder, id=f"{domain.name}/{folder.parent.name}/{folder.name}")
    for domain in DOMAINS
    for folder in cell_folders(domain / "corpus")
]


@cache
def suite_of(domain, class_):
    return open_suite(Request(filters=Filters(classes=[class_])), domain)


@pytest.mark.parametrize(("domain", "folder"), CELLS)
def test_cell_conforms(domain, folder):
    suite = suite_of(domain, folder.parent.name)
    [cell] = (cell for cell in suite.cells if cell.folder == folder)
    failures = check_cell(suite, cell).failures
    assert not failures, "\n".join(map(str, failures))


@pytest.mark.parametrize("domain", [domain.name for domain in DOMAINS])
def test_every_detector_and_enabled_rule_has_cells(domain):
    failures = admission_failures(open_suite(Request(), domain))
    assert not failures, "\n".join(map(str, failures))
