"""The host from which this grader's commands start."""

from functools import partial

from grader._runtime.python import launching

_ROLE = f"{__package__}.inside.role"

new_host = partial(launching.new_launcher, role=_ROLE)
shared_host = partial(launching.shared_host, role=_ROLE)
