"""Wasmtime, set up in the one way that both compiles an image and runs it."""

import wasmtime
from wasmtime import _ffi

THREAD_BYTES = 255 * 2**20  # Of the stack that an instance runs on. Windows refuses 256 MB.


def new_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.cranelift_nan_canonicalization = True  # Processors differ in the bits of a NaN.
    config.max_wasm_stack = THREAD_BYTES - 2**24
    # It is unused, but must be the larger, and has no public setter.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_BYTES)
    return wasmtime.Engine(config)
