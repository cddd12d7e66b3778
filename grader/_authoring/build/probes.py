"""Choosing the few small public cases that tell a function's known mistakes apart."""

from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import combinations, islice, product
from typing import Any, TypeVar

from msgspec.structs import replace

from grader._authoring.authoring import authoring_for
from grader._authoring.catalogue import Entry, runner_of
from grader._feedback.feedback import Answer, feedback_for
from grader._feedback.fingerprints import PROBE_SECONDS, frequencies
from grader._grading.cases import CaseRunner, Failure, run_check
from grader._model.assignment import Assignment
from grader._model.submission import Ungradable
from grader._model.suite import KnownMistake, StoredCase, StoredTask
from grader._model.values.size import size_of
from grader._support.errors import InputError
from grader._support.machine import cores

T = TypeVar("T")
_MAX_CHARACTERS = 3_000  # Of a probe's arguments.
_SPREAD = 12  # Probes taken evenly from the smaller cases, whatever the mistakes do on them.
_SOUGHT = 6  # Failures sought for each mistake,
_KEPT = 3  # and how many of its failures the probes must hold.
_SHORTENED = 3  # Of a mistake's failing scripts, in each check.


def with_probes(
    assignment: Assignment, function: StoredTask, mistakes: Sequence[Entry], answer: Answer
) -> StoredTask:
    own = [mistake for mistake in mistakes if function.name in mistake.functions]
    with ExitStack() as stack:
        runners = [_runner(stack, assignment, mistake, function) for mistake in own]
        _for_each(_load, own, runners)
        if function.has_steps:
            function = replace(function, tiny_cases=_shortest_failures(function, runners, answer))
        probes = _choose(function, runners)
        known = _for_each(partial(_known, probes), own, runners)
    shown = tuple(each for each in known if any(each.fingerprint) or each.frequencies)
    return replace(function, probes=probes, mistakes=shown)


def _shortest_failures(
    function: StoredTask, mistakes: Sequence[CaseRunner], answer: Answer
) -> dict[str, tuple[StoredCase, ...]]:
    """Add to the tiny scripts a few that each mistake fails, as chance seldom finds those."""
    tiny = dict(function.tiny_cases)
    checks = [c for c in function.checks if c.id == f"{function.name}.{c.strategy}"]
    for runner, check in product(mistakes, (c for c in checks if c.strategy in tiny)):
        found = [*tiny[check.strategy]]
        with closing(_failing(runner, check.public)) as failures:
            failing = list(islice((f for f in failures if not f.seen.stopped), _SHORTENED))
        for failure in failing:
            shorter, _ = feedback_for(runner).with_fewest_steps(failure, (), PROBE_SECONDS, answer)
            found.append(shorter.case)
        tiny[check.strategy] = tuple(sorted(dict.fromkeys(found), key=_smallness))
    return tiny


def _smallness(case: StoredCase) -> tuple[tuple[int, float], str]:
    return size_of(case.args), case.args


def _biases(runner: CaseRunner) -> dict[str, dict[str, int]]:
    found = {}
    for check in (check for check in runner.function.checks if check.runs and not check.hidden):
        seconds = runner.seconds_for(check)
        with closing(runner.runtime.start()) as session:
            failure = run_check(runner, session, check, check.public, seconds).failure
        if failure and failure.verdict.part == "chance":
            found[check.id] = frequencies(runner, check)
    return found


def _for_each(step: Callable[..., T], *mistakes: Sequence[Any]) -> list[T]:
    """Threads will do, as most of the time is spent in workers."""
    with ThreadPoolExecutor(cores()) as pool:
        return [*pool.map(step, *mistakes)]


def _runner(
    stack: ExitStack, assignment: Assignment, mistake: Entry, function: StoredTask
) -> CaseRunner:
    submission = authoring_for(assignment, function.kind).submission(mistake)
    with _blaming(mistake):
        return stack.enter_context(runner_of(assignment, submission, function))


def _load(mistake: Entry, runner: CaseRunner) -> None:
    with _blaming(mistake):
        runner.runtime.look_up(runner.function)


@contextmanager
def _blaming(mistake: Entry) -> Iterator[None]:
    try:
        yield
    except Ungradable as error:
        raise InputError(f"{mistake.path}: {error}; mend it") from None


def _known(probes: Sequence[StoredCase], mistake: Entry, runner: CaseRunner) -> KnownMistake:
    fingerprint = tuple(_marks(runner, probes))
    if {*fingerprint} == {"!TypeError"} and _refuses_the_call(runner, probes[0]):
        # It was written for another task, and would match any student whose parameters are wrong.
        return KnownMistake(mistake.path.stem, mistake.hint, ())
    return KnownMistake(mistake.path.stem, mistake.hint, fingerprint, _biases(runner))


def _refuses_the_call(runner: CaseRunner, case: StoredCase) -> bool:
    """Say whether it raises before any line of its own has run."""
    errors = [failure.seen.error for failure in _failing(runner, [case])]
    return any(error and not error.frames for error in errors)


def _marks(runner: CaseRunner, cases: Sequence[StoredCase]) -> list[str]:
    """List as many as it answers in time."""
    marks, feedback = [""] * len(cases), feedback_for(runner)
    for failure in _failing(runner, cases):
        if failure.seen.stopped:
            return marks[: failure.seen.position]
        marks[failure.seen.position] = feedback.mark(failure.case, failure.seen)
    return marks


def _failing(runner: CaseRunner, cases: Sequence[StoredCase]) -> Generator[Failure, None, None]:
    if cases:
        with closing(runner.runtime.start()) as session:
            yield from runner.failures(session, cases, PROBE_SECONDS, "search")


def _positions(runner: CaseRunner, cases: Sequence[StoredCase], most: int | None) -> list[int]:
    """Find the first cases that it answers wrongly."""
    with closing(_failing(runner, cases)) as failures:
        return [*islice((f.seen.position for f in failures if not f.seen.stopped), most)]


def _choose(function: StoredTask, runners: Sequence[CaseRunner]) -> tuple[StoredCase, ...]:
    public = [check for check in function.checks if not check.hidden]
    public = [check for check in public if check.kind == "correctness"] or public
    small = [case for check in public for case in check.public if len(case.args) <= _MAX_CHARACTERS]
    if function.has_steps:  # On short scripts, one mistake gives the same results.
        shown = {check.strategy for check in public}
        small += [case for k, cases in function.tiny_cases.items() if k in shown for case in cases]
    pool = sorted(dict.fromkeys(small), key=_smallness)
    lower = range(len(pool) if len(pool) <= 2 * _SPREAD else len(pool) * 2 // 3)
    chosen = set(lower[:: max(1, len(lower) // _SPREAD)])
    if function.shape.kind == "bool":
        chosen.update(*_for_each(partial(_spread_failures, pool), runners))
    found = chosen.union(*_for_each(partial(_failures, pool), runners))
    candidates = sorted(found)
    rows = _for_each(partial(_marks, cases=[pool[index] for index in candidates]), runners)
    table = [dict(zip(candidates, row, strict=False)) for row in rows]
    for marks in table:
        failing = [index for index, wrong in marks.items() if wrong]
        lacking = _KEPT - len(chosen.intersection(failing))
        chosen.update([index for index in failing if index not in chosen][: max(0, lacking)])
    for (one, first), (other, second) in combinations(zip(runners, table, strict=True), 2):
        differing = [index for index in first if second.get(index, first[index]) != first[index]]
        if not differing and any(first.values()):
            differing = _disagreements(one, other, pool)
        if not chosen.intersection(differing):
            chosen.update(differing[:2])
    return tuple(pool[index] for index in sorted(chosen))


def _failures(pool: Sequence[StoredCase], runner: CaseRunner) -> list[int]:
    """Find some of a mistake's failures: in a sample of the pool or, if it is rare, in it all."""
    sample = range(0, len(pool), max(1, len(pool) // 60))
    found: list[int] = []
    for indices in dict.fromkeys((sample, range(len(pool)))):
        if len(found) < _KEPT:
            cases = [pool[index] for index in indices]
            found += (indices[position] for position in _positions(runner, cases, _SOUGHT))
    return found


def _spread_failures(pool: Sequence[StoredCase], runner: CaseRunner) -> list[int]:
    """A wrong yes or no says little, and on tiny inputs unlike mistakes give the same one."""
    failing = _positions(runner, pool, None)
    return [failing[len(failing) * part // (_KEPT + 1)] for part in range(1, _KEPT + 1) if failing]


def _disagreements(one: CaseRunner, other: CaseRunner, pool: Sequence[StoredCase]) -> list[int]:
    """Search the whole pool for what parts two mistakes that have looked alike so far."""
    pairs = zip(_marks(one, pool), _marks(other, pool), strict=False)
    return [index for index, (first, second) in enumerate(pairs) if first != second]
