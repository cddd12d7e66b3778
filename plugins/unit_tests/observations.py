"""From how a test has ended to what is observed of the student's code."""

from msgspec import ValidationError, convert
from msgspec.structs import replace

from grader.provisional.kinds import CaseError, Observation
from grader.provisional.python import ForbiddenUse, PythonRuntime, Raised, case_error, forbidden
from grader.provisional.sandbox import Idle
from grader.translation import phrase, tr

from .process import Ended
from .reports import Report

PASSED = "null"

_MANY_MESSAGES = 20_000
_GARBLED = phrase("gave something that could not be passed on to the test")
# Each with whether an honest solution could be behind it.
_ENDINGS = {
    "rigged": (phrase("gave a {name} object that claims to equal anything"), True),
    "not_plain": (phrase("gave a {name} object, where the test needs plain data"), True),
    "too_large": (phrase("gave a value far larger than any right answer"), False),
    "garbled": (_GARBLED, True),
    "subclass": (phrase("led the test to extend {name}, which it cannot do here"), True),
    "interrupted": (phrase("was stopped by the test's own clock"), True),
    "uncollected": (phrase("left this test with nothing to run on"), False),
    "skipped": (phrase("made the test skip itself, which earns nothing"), False),
}


def observation_of(python: PythonRuntime, position: int, ended: Ended) -> Observation:
    report = ended.report
    seen = Observation(position, printed=report.printed, evidence=report)
    try:
        error = _forbidden(python, report) or _stopped(ended) or _error(python, report)
    except ValidationError:
        error = CaseError("error", tr(_GARBLED), ("garbled",), doubtful=True)
    if error:
        return replace(seen, error=error)
    return replace(seen, answer="" if report.cause else PASSED)


def _forbidden(python: PythonRuntime, report: Report) -> CaseError | None:
    """It costs the tests that use it."""
    refusals = [python.what_is_forbidden(name).refusal for name in report.used]
    if report.forbidden:
        refusals.append(forbidden.refusal(python.code, [convert(report.forbidden, ForbiddenUse)]))
    for refusal in filter(None, refusals):
        frames = (refusal.location,) if refusal.location else ()
        return CaseError(refusal.status, refusal.message, ("forbidden",), frames)
    return None


def _stopped(ended: Ended) -> CaseError | None:
    if not (stop := ended.stop):
        return None
    if ended.is_tests_stop:
        reason = tr("gave something on which the test itself {stopped}", stopped=stop)
        return CaseError(stop.status, reason, doubtful=True)
    is_doubtful = stop.doubtful or ended.report.messages > _MANY_MESSAGES
    return CaseError(stop.status, str(stop), doubtful=is_doubtful, was_idle=isinstance(stop, Idle))


def _error(python: PythonRuntime, report: Report) -> CaseError | None:
    if report.cause == "raised":
        raised = convert(report.raised, Raised)
        error = case_error(python.code, "", raised)
        if raised.is_endless_recursion:
            reason = tr("raised RecursionError: the recursion does not end, or goes too deep")
            return error._replace(reason=reason)
        if raised.frames or not {"AttributeError", "ModuleNotFoundError"} & {*raised.types}:
            return error
        # No line of the student's has run: the test has asked for something that is not there.
        return _missing(raised.name, raised.nearest, is_module=raised.barrier == "module")
    if report.cause == "missing":
        return _missing(report.name, "", is_module=False)
    if report.cause in _ENDINGS:
        sentence, is_doubtful = _ENDINGS[report.cause]
        return CaseError(
            "error", tr(sentence, name=report.name), (report.cause,), doubtful=is_doubtful
        )
    return None


def _missing(name: str, nearest: str, *, is_module: bool) -> CaseError:
    name = f"{name.replace('.', '/')}.py" if is_module else name
    reason = tr("the test needs {name}, which your code does not have", name=name)
    if nearest:
        reason = tr("{absent}; did you mean to call {other} that?", absent=reason, other=nearest)
    return CaseError("missing", reason, ("missing",), missed=name)
