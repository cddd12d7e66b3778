"""A process that runs one instance after another. It is ours: a student's code is only in those.

Nothing is granted to an instance but the folders that its job names, so it has no network.
"""

import ctypes
import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NoReturn

import wasmtime
from wasmtime import _ffi
from wasmtime.component import Component, Linker

from . import frames
from .engine import THREAD_BYTES, new_engine
from .frames import RATE, Frame, read_frame, write_frame

_OWN_MB = 96 + 64  # The stack that startup.wat makes, and the image's own memory.
_TICK = 0.02
_CLOSING_SECONDS = 0.1  # An instance that is busy for longer cannot be stopped, so we leave.
_SLEEP_GRACE = 3  # Seconds, on top of its limit.
# Counting bounds only the instance's own instructions, and not what it asks of the system.
_STALLED_SECONDS, _MOST_SLOWDOWN, _SPARE_SECONDS = 10, 50, 30


class _Ended(Exception):
    """Raised through the instance, to stop it."""


class _Server:
    def __init__(self, image: str) -> None:
        self._engine = new_engine()
        if sys.platform == "win32":  # Wine cannot map it, and Windows would keep it locked.
            self._component = Component.deserialize(self._engine, Path(image).read_bytes())
        else:
            self._component = Component.deserialize_file(self._engine, image)
        self._linker = Linker(self._engine)
        self._linker.add_wasip2()
        with self._linker.root() as root:
            for name in ("send", "receive", "pause", "sleep", "clock", "finish"):
                root.add_func(name, getattr(self, f"_{name}"))
        self._incoming: SimpleQueue[Frame] = SimpleQueue()
        self._writing, self._is_free = threading.Lock(), threading.Event()
        self._is_free.set()
        self._is_running = self._is_closed = self._is_watched = False
        self._ceiling, self._sleep_left, self._give_up_at = 0, 0.0, 0.0

    def listen(self) -> NoReturn:
        """Always read, so that the grader is never kept waiting to write."""
        while frame := read_frame(sys.stdin.buffer):
            if frame.kind == frames.START:
                self._is_closed = False
                self._is_free.clear()
            self._is_closed |= frame.kind == frames.CLOSE
            self._incoming.put(frame)
            if frame.kind == frames.CLOSE and not self._is_free.wait(_CLOSING_SECONDS):
                break
        os._exit(0)

    def serve(self) -> NoReturn:
        try:
            while True:
                if (frame := self._incoming.get()).kind == frames.START:
                    self._run(json.loads(frame.content), frame.number)
        finally:
            os._exit(1)

    def watch(self) -> NoReturn:
        """Give the grader turns to look at a program's output, and leave if the instance hangs."""
        stalled, spent = 0.0, 0.0
        while stalled < _STALLED_SECONDS and not (self._is_running and spent > self._give_up_at):
            time.sleep(tick := _TICK if self._is_watched else 10 * _TICK)
            before, spent = spent, time.process_time()
            stalled = stalled + tick if self._is_running and spent - before < tick / 50 else 0
            with self._writing:
                if self._is_watched:
                    write_frame(sys.stdout.buffer, frames.BUSY)
        self._write(frames.END, 0, frames.STUCK)
        os._exit(1)

    def _run(self, job: dict[str, Any], ceiling: int) -> None:
        with wasmtime.Store(self._engine) as store:
            store.set_limits(memory_size=min(_OWN_MB + job["memory_mb"], 4095) * 2**20)
            store.set_wasi(_system_for(job))
            self._is_watched = "streams" in job
            self._allow(store, ceiling, 0)
            try:
                run = self._linker.instantiate(store, self._component).get_func(store, "run")
                assert run
                run(store, json.dumps({**job["guest"], "rate": RATE}))
                end = frames.TRAPPED
            except _Ended as ended:
                end = ended.args[0]
            except (wasmtime.WasmtimeError, wasmtime.Trap) as error:
                end = frames.OVERFLOWED if "stack exhausted" in str(error) else frames.TRAPPED
            self._is_running = self._is_watched = False
            left = store.get_fuel()
        self._is_free.set()
        self._write(frames.END, self._ceiling - left, end if left else frames.SPENT)

    def _allow(self, store: Any, ceiling: int, count: int) -> None:
        seconds = max(0, ceiling - count) / RATE
        _ffi.wasmtime_context_set_fuel(store._context(), left := max(0, ceiling - count))
        self._ceiling, self._sleep_left = count + left, _SLEEP_GRACE + seconds
        self._give_up_at = time.process_time() + _SPARE_SECONDS + _MOST_SLOWDOWN * seconds
        self._is_running = True

    def _write(self, kind: bytes, number: int = 0, content: bytes = b"") -> None:
        with self._writing:
            write_frame(sys.stdout.buffer, kind, number, content)

    def _count(self, store: Any) -> int:
        if self._is_closed:
            raise _Ended(b"0")
        return self._ceiling - _fuel_in(store)

    def _wait(self, store: Any, kind: bytes) -> str:
        count, self._is_running = self._count(store), False
        self._write(kind, count)
        if (frame := self._incoming.get()).kind == frames.CLOSE:
            raise _Ended(b"0")
        self._allow(store, frame.number, count)
        return frame.content.decode(errors="replace")

    # What an instance can ask of us: worker.wit.

    def _send(self, store: Any, line: str) -> None:
        count, self._is_running = self._count(store), False
        self._write(frames.LINE, count, line.encode())
        self._is_running = True

    def _receive(self, store: Any) -> str:
        return self._wait(store, frames.WAITING)

    def _pause(self, store: Any) -> None:
        self._wait(store, frames.PAUSED)

    def _sleep(self, store: Any, seconds: float) -> None:
        self._sleep_left -= max(0, seconds)
        if self._sleep_left < 0:
            raise _Ended(frames.ASLEEP)

    def _clock(self, store: Any) -> int:
        return self._count(store)

    def _finish(self, store: Any, code: int) -> None:
        raise _Ended(b"%d" % code)


def _fuel_in(store: Any) -> int:
    fuel = ctypes.c_uint64()
    _ffi.wasmtime_context_get_fuel(store._context(), ctypes.byref(fuel))
    return fuel.value


def _system_for(job: dict[str, Any]) -> wasmtime.WasiConfig:
    system = wasmtime.WasiConfig()
    for inside, (path, may_write) in job["folders"].items():
        system.preopen_dir(path, inside, may_write)
    if "streams" in job:
        source, system.stdout_file, system.stderr_file = job["streams"]
        # A file would be read by another thread, and so in pieces that depend on timing.
        content, vector = Path(source).read_bytes(), _ffi.wasm_byte_vec_t()
        copy = (ctypes.c_ubyte * len(content)).from_buffer_copy(content)
        _ffi.wasm_byte_vec_new(vector, len(content), copy)
        _ffi.wasi_config_set_stdin_bytes(system.ptr(), vector)
    return system


def main() -> NoReturn:
    try:
        server = _Server(sys.argv[1])
    except wasmtime.WasmtimeError as error:
        Path(sys.argv[1]).unlink(missing_ok=True)  # As after a power cut. The next run makes it.
        write_frame(sys.stdout.buffer, frames.UNLOADED, 0, str(error).encode())
        sys.exit(1)
    threading.Thread(target=server.watch, daemon=True).start()
    threading.stack_size(THREAD_BYTES)
    threading.Thread(target=server.serve, daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.listen()
    os._exit(1)
