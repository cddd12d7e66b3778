"""What a plugin may use inside a fork server, which exists only on Linux."""

from grader._sandbox.inside.confine import NOBODY, Guards, may_drop_user
from grader._sandbox.inside.forking import Life, fork_on_request
from grader._sandbox.inside.rights import (
    Access,
    Rights,
    loose_libraries,
    rights_to_read,
    shared_libraries,
    without_python,
)
from grader._sandbox.inside.syscalls import Role
