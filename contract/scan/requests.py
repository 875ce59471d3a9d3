"""Ask for a domain that runs only on request: `--with DOMAIN`, or `--with DOMAIN=SUBJECT`."""

from collections.abc import Mapping, Sequence

from contract.errors import ConfigurationError, suggest
from contract.project import Project
from contract.scan.options import Options

Requests = Mapping[str, Sequence[str]]


def requests_of(project: Project, options: Options) -> Requests:
    """To name a detector in `--only` is to ask for its domain."""
    offered = {d.name: d for d in (*project.domains, *project.resting) if d.is_on_request}
    for name, subjects in options.requests.items():
        # An unset shell variable must not turn one request into another.
        if not all(subjects):
            raise ConfigurationError(f"--with {name}=: nothing follows the sign; name what to examine")
        if name not in offered:
            raise ConfigurationError(f'--with: no domain "{name}" runs on request; {suggest(name, offered)}')
    return {
        name: options.requests.get(name, ())
        for name, domain in offered.items()
        if name in options.requests or any(detector in domain.detector_names for detector in options.only)
    }
