"""What a runtime needs in order to start confined processes, and to meter them."""

from grader._runtime.python.launching import shared_host, wasm_host
from grader._runtime.python.sandboxes import uses_wasm
from grader._sandbox.connection import Connection, Idle, Meter, NativeHost, Stopped, exit_of_worker
from grader._sandbox.host import CHUNK_BYTES, TICK, Host, Invocation, Process
from grader._sandbox.protections import ATTEMPTS, gap, protections_of, refuses_unconfined
