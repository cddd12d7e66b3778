"""What a runtime needs in order to start confined processes, and to meter them."""

from grader._runtime.python.launching import new_launcher, shared_host
from grader._sandbox.connection import Idle, Meter, MeteredConnection, Stopped
from grader._sandbox.host import CHUNK_BYTES, TICK, Host, Invocation, Process
from grader._sandbox.protections import ATTEMPTS, protections_of
