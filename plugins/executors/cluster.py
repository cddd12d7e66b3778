"""Grading on Dask distributed. The task reaches each worker once, as a worker plugin."""

import pickle
import time
import uuid
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from grader import InputError
from grader.translation import tr

CONNECT_SECONDS = 10
WORKER_SECONDS = 120  # How long to go on waiting while the cluster has no worker.
JOBS_PER_WORKER = 4  # In flight: enough to keep it busy, without loading the whole class.


def run(
    task: Callable[[Any], Any], jobs: Iterator[Any], processes: int | None, address: str | None
) -> Generator[tuple[Any, Any], None, None]:
    try:
        import distributed
    except ImportError:
        raise InputError(tr("--cluster needs Dask: pip install distributed")) from None
    from .resident import Resident

    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            tr(
                "no Dask scheduler answers at {address} ({error}); start one with `dask scheduler`",
                address=address,
                error=error,
            )
        ) from None
    name = f"algograder-{uuid.uuid4().hex}"
    with client:
        try:
            client.register_plugin(Resident(pickle.dumps(task)), name=name)
        except Exception as error:
            raise InputError(
                tr(
                    "the workers at {address} cannot take the work ({error}); install this "
                    "release of algograder on the scheduler and on each worker",
                    address=address,
                    error=error,
                )
            ) from None
        try:
            yield from _outcomes(client, name, jobs, processes)
        finally:
            if client.status == "running":
                with suppress(Exception):
                    client.unregister_worker_plugin(name)


def _outcomes(
    client: Any, name: str, jobs: Iterator[Any], most: int | None
) -> Iterator[tuple[Any, Any]]:
    from .resident import call

    flying: dict[Any, Any] = {}
    landed: SimpleQueue[Any] = SimpleQueue()
    workers, last_count, staffed = 0, float("-inf"), time.monotonic()
    while True:
        if (now := time.monotonic()) - last_count > 1:
            workers, last_count = _count_workers(client), now
            staffed = now if workers else staffed
        if now - staffed > WORKER_SECONDS:
            raise InputError(
                tr("the cluster has no worker; start `dask worker`, and run this again")
            )
        room = (most or JOBS_PER_WORKER * max(workers, 1)) - len(flying)
        for job in islice(jobs, max(room, 0)):
            # As bytes, because Dask would look inside a tuple for tasks of its own.
            future = client.submit(call, name, pickle.dumps(job), pure=False)
            future.add_done_callback(landed.put)
            flying[future] = job
        if not flying:
            return
        try:
            future = landed.get(timeout=1)
        except Empty:
            continue
        try:
            outcome = future.result()
        except Exception as error:
            _count_workers(client)  # A lost scheduler is not this one job's failure.
            outcome = error
        yield flying.pop(future), outcome
        future.release()


def _count_workers(client: Any) -> int:
    with suppress(OSError):
        if client.status == "running":
            return len(client.nthreads())
    raise InputError(tr("the Dask scheduler is gone; start it, and the same command will carry on"))
