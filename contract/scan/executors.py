"""Choose where large, separate jobs run: in local processes, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Protocol

from contract.errors import ConfigurationError, installing_extra
from contract.scan.workers import Item, Result, Shared, Workers


class Executor(Protocol):
    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        """Yield `function(shared, item)` in the order of the items. It may be called twice for one item."""


@contextmanager
def open_executor(scheduler: str | None, jobs: int) -> Iterator[Executor]:
    if scheduler is None:
        yield Workers(jobs, min_items=2)
        return
    if not find_spec("distributed"):
        raise ConfigurationError(f"--cluster is an extra; {installing_extra('cluster')}")
    from contract.scan.cluster import connect

    with connect(scheduler) as cluster:
        yield cluster
