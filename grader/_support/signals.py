"""Ending on Ctrl-C or SIGTERM, at any moment, with one line and the usual exit code.

This is imported before anything else, so it must stay light.
"""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = signal.SIGINT, signal.SIGTERM
_OWNER = os.getpid()


class Interrupted(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.number = number


def leave_on_signals() -> None:
    """From now on, exit at once. A signal that our parent had us ignore stays ignored."""
    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _leave)
    sys.unraisablehook = _heed_lost_interrupt


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Meanwhile, raise `Interrupted` for the first signal, so that the command can tidy up."""
    ours = [number for number in _SIGNALS if signal.getsignal(number) is _leave]
    received = []

    def restore() -> None:
        for number in ours:
            signal.signal(number, _leave)

    def unwind(number: int, frame: object) -> None:
        _end_if_forked(number)
        restore()
        received.append(number)
        raise Interrupted(number)

    try:
        for number in ours:
            signal.signal(number, unwind)
        yield
    finally:
        restore()
        if received:  # An import, for one, may have turned it into another exception.
            raise Interrupted(received[0])


def _leave(number: int, frame: object = None) -> None:
    _end_if_forked(number)
    os.write(2, b"grader: interrupted\n")
    os._exit(128 + number)


def _end_if_forked(number: int) -> None:
    """A forked process inherits the handlers, but has nothing to say or to tidy."""
    if os.getpid() != _OWNER:
        os._exit(128 + number)


def _heed_lost_interrupt(lost: sys.UnraisableHookArgs) -> None:
    """Python would print an exception that is raised inside a finaliser, and carry on."""
    if isinstance(lost.exc_value, Interrupted):
        _leave(lost.exc_value.number)
    sys.__unraisablehook__(lost)
