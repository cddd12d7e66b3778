"""The process that builds one suite. Its last line on stderr says why, if it fails."""

import faulthandler
import gc
import os
import sys
import time
import traceback
from pathlib import Path
from typing import NoReturn

import psutil

from grader._assignments.finding import from_folder
from grader._assignments.limits import STEP_SECONDS
from grader._model.suite import write_suite
from grader._runtime.python.inside.depth import start_deep
from grader._support.errors import GraderFault, InputError

from .suite import build

_WAITING_FACTOR = 5
_MAX_GB = 8


def main(folder: str, seeds: str, output: str) -> None:
    step = "importing it", time.process_time(), time.monotonic()

    def doing(what: str) -> None:
        nonlocal step
        step = what, time.process_time(), time.monotonic()

    def work() -> None:
        try:
            numbers = tuple(map(int, seeds.split(",")))
            write_suite(build(from_folder(Path(folder)), numbers, doing), Path(output))
        except InputError as error:
            _fail(str(error), 2)
        except GraderFault as fault:
            _fail(str(fault), 3)
        except BaseException as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            _fail(f"{error!r} ({place.filename}, line {place.lineno})", 3)

    gc.set_threshold(200_000)  # Or it walks the large inputs again and again.
    running = start_deep(work)
    while True:
        # One long call into C would keep this thread from ever looking again.
        faulthandler.dump_traceback_later(STEP_SECONDS * _WAITING_FACTOR, exit=True)
        if running.acquire(timeout=0.2):
            return
        if excess := _excess(*step):
            _fail(f"{Path(folder, 'checks.py')}: {excess}; mend it, or use smaller inputs", 2)


def _excess(what: str, cpu_start: float, wall_start: float) -> str:
    waited = (time.monotonic() - wall_start) / _WAITING_FACTOR
    if what and max(time.process_time() - cpu_start, waited) > STEP_SECONDS:
        return f"{what} takes over {STEP_SECONDS} s"
    if psutil.Process().memory_info().rss > _MAX_GB * 2**30:
        return f"{what or 'building'} takes over {_MAX_GB} GB of memory"
    return ""


def _fail(message: str, code: int) -> NoReturn:
    print("\n" + " ".join(message.splitlines()), file=sys.stderr, flush=True)
    os._exit(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
