"""Saying why a program did not compile or end well, and where it opens a file that is not here."""

import re
import signal
from collections.abc import Sequence
from typing import NamedTuple

from grader import Frame, Pointer
from grader.provisional.kinds import CaseError, Place
from grader.provisional.sandbox import Idle, Stopped
from grader.provisional.support import printable
from grader.translation import phrase, tr

from .building import DoesNotCompile, Plan
from .command import Ended

_MAX_ERRORS, _MAX_FRAMES, _MAX_CHARACTERS = 3, 8, 300
_SIGNALS = {
    "SIGSEGV": phrase("crashed with a segmentation fault"),
    "SIGBUS": phrase("crashed with a bus error"),
    "SIGFPE": phrase("crashed with an arithmetic error, such as a division by zero"),
    "SIGABRT": phrase("was aborted"),
}


class Crash(NamedTuple):
    """What a run's standard error says. A program can write anything there."""

    cause: str
    frames: tuple[Frame, ...]
    meaning: str = ""


def stop_error(plan: Plan, stop: Stopped) -> CaseError:
    reason = str(stop)
    if stop.status == "memory":  # The meter's own figure includes the language's share.
        reason = tr("needed more than {memory_mb} MB of memory", memory_mb=plan.memory_mb)
    return CaseError(stop.status, reason, doubtful=stop.doubtful, was_idle=isinstance(stop, Idle))


def compile_errors(plan: Plan, failure: DoesNotCompile) -> list[tuple[str, Frame | None]]:
    """Word the first few, each with its line."""
    found = []
    for file, line, message in [*dict.fromkeys(failure.errors)][:_MAX_ERRORS]:
        frame = plan.frame(file, line) if file else None
        subject = (
            tr("line {line} of {file}", line=line, file=frame.file) if frame else tr("the program")
        )
        text = tr("{subject} does not compile: {message}", subject=subject, message=_short(message))
        found.append((text, frame))
    return found


def compile_meaning(plan: Plan, failure: DoesNotCompile) -> str:
    """Only the first error gets a sentence, as the others often follow from it."""
    (file, line, message), explain = failure.errors[0], plan.language.error_meaning
    frame = plan.frame(file, line) if file else None
    if not explain or (file and not frame):
        return ""
    return explain(_short(message), plan.code.sources[frame.file] if frame else "", line)


def _crash_meaning(plan: Plan, cause: str, places: Sequence[Place]) -> str:
    """Code that we cannot show may have raised it on purpose."""
    frame = plan.frame(*places[-1]) if places else None
    if not plan.language.crash_meaning or (places and not frame):
        return ""
    return plan.language.crash_meaning(cause, frame.code if frame else "")


def crash_in(plan: Plan, errors: str) -> Crash:
    read = plan.language.read_crash
    cause, places = read(errors) if read and errors else ("", ())
    frames = (plan.frame(file, line, _short(name)) for file, line, name in places)
    # A recursion repeats its frames. The last of each keeps the innermost one in its place.
    distinct = [*dict.fromkeys(filter(None, reversed([*frames])))][:_MAX_FRAMES]
    cause = _short(cause)
    return Crash(cause, tuple(reversed(distinct)), _crash_meaning(plan, cause, places))


def busy_loop_in(plan: Plan, errors: str) -> Frame | None:
    def text_of(file: str) -> str:
        frame = plan.frame(file, 1)
        return plan.code.sources[frame.file] if frame else ""

    read = plan.language.read_busy_loop
    return plan.frame(*place) if read and (place := read(errors, text_of)) else None


def case_error(plan: Plan, ended: Ended, *, has_answered: bool) -> CaseError:
    if (words := plan.language.out_of_memory) and words in ended.errors:
        return CaseError(
            "memory", tr("needed more than {memory_mb} MB of memory", memory_mb=plan.memory_mb)
        )
    cause, frames, meaning = crash_in(plan, ended.errors)
    name = next((each.name for each in signal.Signals if each == -ended.code), "")
    if cause:
        reason = tr("crashed: {cause}", cause=cause)
    elif name in _SIGNALS:
        reason = tr(_SIGNALS[name])
    elif name:
        reason = tr("was ended by the signal {name}", name=name)
    else:
        reason = tr("exited with the code {code}, but must exit with 0", code=ended.code)
    # Only a machine that is short of memory sends this one, unless the program does itself.
    was_killed = name == "SIGKILL"
    # At home nobody minds how it ends, an editor may start it, and more may be installed.
    looks_right = ended.code > 0 and has_answered
    never_started = bool(cause) and ended.code > 0 and not frames
    lacks_library = bool(words := plan.language.not_installed) and words in cause
    doubtful = was_killed or looks_right or never_started or lacks_library
    exception = cause.partition(":")[0]  # As Python and Java print it.
    exception = exception if exception.isidentifier() else ""
    types = (name or "exit",)
    return CaseError(
        "error", reason, types, frames, doubtful=doubtful, exception=exception, meaning=meaning
    )


def _short(text: str) -> str:
    return printable(text[:_MAX_CHARACTERS]) + ("…" if len(text) > _MAX_CHARACTERS else "")


def file_opened(plan: Plan) -> Pointer | None:
    if not plan.language.opens_file:
        return None
    for file in sorted(plan.shown):
        code = plan.language.syntax.without_prose(plan.code.sources[file])
        for use in re.finditer(plan.language.opens_file, code):
            name = (use[1] or "").removeprefix("./")
            if not name or name in plan.code.data or name.startswith("/dev/"):
                continue
            text = tr(
                "This opens the file `{name}`, but a graded program has no files of its own. "
                "Read standard input, and print your answer.",
                name=printable(name),
            )
            frame = plan.code.frame(file, code.count("\n", 0, use.start()) + 1)
            return Pointer("opens_file", text, frame) if frame else None
    return None
