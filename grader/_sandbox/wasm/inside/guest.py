"""What an image is made of. Importing this is its making, and `run` is an instance's life."""

import gc
import json
import os
import random
import sys
from collections import deque
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

import clocks
import library
import startup
import threads
import wit_world as server

from grader._runtime.python.inside import depth, start
from grader._sandbox.inside.channel import BROKE_DOWN, Channel


class _Channel(Channel):
    def __init__(self) -> None:
        self._lines: deque[str] = deque()

    def read(self) -> str:
        if not self._lines:
            self._lines += server.receive().split("\n")[:-1]
        return f"{self._lines.popleft()}\n"

    def write(self, letter: str, text: str = "") -> None:
        line = letter + text
        server.send(line if line.isascii() else line.encode("utf-8", "replace").decode())

    def await_budget(self) -> None:
        server.pause()


class WitWorld(server.WitWorld):  # type: ignore[misc]
    def run(self, job: str) -> None:
        try:
            startup.deep(partial(_live, json.loads(job)))
        finally:
            server.finish(BROKE_DOWN)


def _live(job: dict[str, Any]) -> None:
    random.seed(0)
    clocks.start(job["rate"])
    library.read_whole(job.get("input_bytes", 0))
    depth.set_recursion_limit(depth.FRAMES + depth.SPARE_FRAMES)
    if job["folder"]:
        os.chdir(job["folder"])
    options = {
        "channel": _Channel(),
        "studies": getattr(_MODULES.get(job["studies"]), "Studies", None),
        "service": getattr(_MODULES.get(job["service"]), "serve", None),
    }
    _MODULES[job["role"]].alone(job["arguments"], options)


library.import_all()
threads.run_in_turn()
library.widen()
_names = ["grader._runtime.python.inside.role"]
_names += json.loads(Path(__file__).with_name("modules.json").read_text())
_MODULES = {name: import_module(name) for name in _names}
os._exit = lambda code: server.finish(code & 0xFF)  # type: ignore[assignment]
start.forget_engine([])
for _name in ("clocks", "library", "startup", "threads", "wit_world"):  # Students use such names.
    del sys.modules[_name]
sys.path_importer_cache.clear()
gc.collect()
gc.freeze()
