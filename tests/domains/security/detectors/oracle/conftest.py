"""The gate with the oracle alone, and the attack surface as a table."""

import json

import pytest


@pytest.fixture
def project(project):
    project.scan_flags = ["--only=oracle", "--no-cache"]
    return project


@pytest.fixture
def surface(project):
    def list_surface(files, *arguments):
        project.scan_flags, flags = [], project.scan_flags
        result = project.write(files).run("surface", "--format=json", *arguments)
        project.scan_flags = flags
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return list_surface


@pytest.fixture
def guards(surface):
    """Each route's guards, as `name: form` with the most that each proves."""

    def list_guards(files):
        return {
            f"{','.join(route['methods']) or 'ANY'} {route['path']}": [
                f"{guard['name']}: {guard['form']}, {guard['proves'][-1]}".removeprefix(": ")
                for guard in route["guards"]
            ]
            for route in surface(files)["routes"]
        }

    return list_guards
