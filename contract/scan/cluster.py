"""Spread work over the workers of a Dask scheduler, which hands a lost worker's share to the others."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from distributed import Client, KilledWorker

from contract.errors import ConfigurationError, WorkerDiedError
from contract.installation import VERSION
from contract.scan.workers import Item, Result, Shared

SECONDS_TO_CONNECT = 10
SECONDS_TO_FIRST_WORKER = 120


@dataclass(frozen=True, slots=True)
class Cluster:
    client: Client

    def map(
        self, function: Callable[[Shared, Item], Result], shared: Shared, items: Iterable[Item]
    ) -> Iterator[Result]:
        # Not pure: files may have changed since the same call. Bound: Dask looks into a task's arguments.
        tasks = (partial(_call, VERSION, function, shared, item) for item in items)
        for future in [self.client.submit(task, pure=False) for task in tasks]:
            try:
                yield future.result()
            except KilledWorker:
                raise WorkerDiedError("one job ended several workers, perhaps for lack of memory") from None


def _call(release: str, function: Callable[[Shared, Item], Result], shared: Shared, item: Item) -> Result:
    if release != VERSION:
        raise ConfigurationError(f"--cluster: a worker has audit-platform {VERSION}; install {release} there")
    return function(shared, item)


@contextmanager
def connect(scheduler: str) -> Iterator[Cluster]:
    remedy = "give the address of a running Dask scheduler, as in tcp://HOST:8786"
    if not scheduler.strip():
        raise ConfigurationError(f"--cluster: {remedy}")
    try:
        client = Client(scheduler, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ConfigurationError(f"--cluster: {error}; {remedy}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=SECONDS_TO_FIRST_WORKER)
        except TimeoutError:
            raise ConfigurationError(f"--cluster: no workers; run: dask worker {scheduler}") from None
        yield Cluster(client)
