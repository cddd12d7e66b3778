"""What lives on a Dask worker for the length of one run."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from distributed import WorkerPlugin, get_worker

# However many threads a worker has, and however many runs it serves, one thread grades.
_GRADING_THREAD = ThreadPoolExecutor(1, thread_name_prefix="algograder")


class Resident(WorkerPlugin):
    def __init__(self, pickled_task: bytes) -> None:
        self._pickled_task = pickled_task

    def setup(self, worker: Any) -> None:
        self.task = pickle.loads(self._pickled_task)


def call(name: str, pickled_job: bytes) -> Any:
    resident: Any = get_worker().plugins[name]
    return _GRADING_THREAD.submit(resident.task, pickle.loads(pickled_job)).result()
