"""The process that builds one suite. Its last line on stderr says why, if it fails."""

import gc
import os
import sys
import time
import traceback
from pathlib import Path
from typing import NoReturn

from .._assignment import find_assignment
from .._errors import InputError
from .._suite import write_suite
from .._worker.inside.depth import start_deep
from .build import build

STEP_SECONDS = 60  # Of CPU time, for one call of an author's code.


def main(folder: str, seeds: str, source: str, output: str) -> None:
    step = ("importing it", time.process_time())

    def doing(what: str) -> None:
        nonlocal step
        step = what, time.process_time()

    def work() -> None:
        try:
            numbers = tuple(map(int, seeds.split(",")))
            write_suite(build(find_assignment(folder), numbers, source, doing), Path(output))
        except InputError as error:
            _fail(str(error), 2)
        except BaseException as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            _fail(f"{error!r} ({place.filename}, line {place.lineno})", 3)

    gc.set_threshold(200_000)  # Or it walks the large inputs again and again.
    running = start_deep(work)
    while not running.acquire(timeout=1):
        if step[0] and time.process_time() - step[1] > STEP_SECONDS:
            problem = f"{step[0]} takes over {STEP_SECONDS} s; mend it, or use smaller inputs"
            _fail(f"{Path(folder, 'checks.py')}: {problem}", 2)


def _fail(message: str, code: int) -> NoReturn:
    print("\n" + " ".join(message.splitlines()), file=sys.stderr, flush=True)
    os._exit(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
