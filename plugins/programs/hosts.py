"""The host from which this grader's commands start."""

from functools import partial
from pathlib import Path

from grader.provisional import sandbox

_ROLE = Path(__file__).with_name("inside") / "role.py"

new_host = partial(sandbox.new_launcher, role=_ROLE)
shared_host = partial(sandbox.shared_host, role=_ROLE)
