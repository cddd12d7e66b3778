"""The process that builds a suite's pieces. Its last line on stderr says why, if it fails."""

import os
import sys
from pathlib import Path
from typing import NoReturn

import msgspec

from grader._authoring.cache.pieces import BUILT, Request
from grader._runtime.python.launching import close_hosts
from grader._support.errors import GraderFault, InputError

from .steps import build, unexpected


def main(request: str, output: str) -> NoReturn:
    try:
        build(msgspec.json.decode(request, type=Request), Path(output))
    except InputError as error:
        _leave(str(error), 2)
    except GraderFault as fault:
        _leave(str(fault), 3)
    except Exception as error:
        _leave(str(unexpected(error)), 3)
    _leave("", BUILT)


def _leave(message: str, code: int) -> NoReturn:
    """Wait for no thread of the author's, and spend no time on freeing the cases."""
    close_hosts()
    print("\n" + " ".join(message.splitlines()), file=sys.stderr, flush=True)
    os._exit(code)


if __name__ == "__main__":
    main(*sys.argv[1:])
