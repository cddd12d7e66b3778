"""Choosing the few small public cases that tell a function's known mistakes apart."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import combinations, islice

from msgspec.structs import replace

from .._assignment import Assignment
from .._errors import InputError
from .._grading.fingerprints import PROBE_SECONDS, mark
from .._grading.judge import Judge
from .._grading.trial import Trial
from .._submission import Ungradable
from .._suite import KnownMistake, StoredCase, StoredFunction
from .._values.size import size_of
from .._worker.runner import Runner
from .catalogue import Entry, entries, runner_of

_MAX_CHARACTERS = 3_000  # Of a probe's arguments.
_SPREAD = 12  # Probes taken evenly from the smaller cases, whatever the mistakes do on them.
_SOUGHT = 6  # Failures sought for each mistake,
_KEPT = 3  # and how many of its failures the probes must hold.


def with_probes(
    assignment: Assignment, functions: Sequence[StoredFunction]
) -> Iterator[StoredFunction]:
    mistakes = entries(assignment, "mistakes", [function.name for function in functions])
    for function in functions:
        own = [mistake for mistake in mistakes if function.name in mistake.functions]
        with ExitStack() as stack:
            judge = Judge(assignment, function)
            trials = [
                Trial(stack.enter_context(closing(_runner(assignment, m))), judge) for m in own
            ]
            probes = _choose(function, trials)
            known = (
                KnownMistake(mistake.path.stem, mistake.hint, tuple(_marks(trial, probes)))
                for mistake, trial in zip(own, trials, strict=True)
            )
            yield replace(
                function, probes=probes, mistakes=tuple(k for k in known if any(k.fingerprint))
            )


def _runner(assignment: Assignment, mistake: Entry) -> Runner:
    try:
        return runner_of(assignment, mistake)
    except Ungradable as error:
        raise InputError(f"{mistake.path}: {error}; mend it") from None


def _marks(
    trial: Trial,
    cases: Sequence[StoredCase],
) -> Generator[str, None, None]:
    with closing(trial.survey(cases, PROBE_SECONDS)) as replies:
        for case, reply in zip(cases, replies, strict=False):
            yield mark(trial.judge, case, reply)


def _choose(function: StoredFunction, trials: Sequence[Trial]) -> tuple[StoredCase, ...]:
    public = [check for check in function.checks if not check.hidden]
    public = [check for check in public if check.kind == "correctness"] or public
    small = {case for check in public for case in check.public if len(case.args) <= _MAX_CHARACTERS}
    pool = sorted(small, key=lambda case: (size_of(case.args), case.args))
    lower = range(len(pool) if len(pool) <= 2 * _SPREAD else len(pool) * 2 // 3)
    chosen = set(lower[:: max(1, len(lower) // _SPREAD)])
    if function.shape.kind == "bool":
        chosen.update(*(_spread_failures(trial, pool) for trial in trials))
    found = chosen.union(*(_failures(trial, pool) for trial in trials))
    candidates = sorted(found)
    table = [
        dict(zip(candidates, _marks(trial, [pool[i] for i in candidates]), strict=False))
        for trial in trials
    ]
    for marks in table:
        failing = [index for index, wrong in marks.items() if wrong]
        lacking = _KEPT - len(chosen.intersection(failing))
        chosen.update([index for index in failing if index not in chosen][: max(0, lacking)])
    for (one, first), (other, second) in combinations(zip(trials, table, strict=True), 2):
        differing = [index for index in first if second.get(index, first[index]) != first[index]]
        if not differing and any(first.values()):
            differing = _disagreements(one, other, pool)
        if not chosen.intersection(differing):
            chosen.update(differing[:2])
    return tuple(pool[index] for index in sorted(chosen))


def _failures(trial: Trial, pool: Sequence[StoredCase]) -> list[int]:
    """Find some of a mistake's failures: in a sample of the pool or, if it is rare, in it all."""
    sample = range(0, len(pool), max(1, len(pool) // 60))
    found: list[int] = []
    for indices in dict.fromkeys((sample, range(len(pool)))):
        if len(found) < _KEPT:
            with closing(_marks(trial, [pool[index] for index in indices])) as marks:
                failing = (i for i, wrong in zip(indices, marks, strict=False) if wrong)
                found += islice(failing, _SOUGHT)
    return found


def _spread_failures(trial: Trial, pool: Sequence[StoredCase]) -> list[int]:
    """A wrong yes or no says little, and on tiny inputs unlike mistakes give the same one."""
    failing = [index for index, wrong in enumerate(_marks(trial, pool)) if wrong]
    return [failing[len(failing) * part // (_KEPT + 1)] for part in range(1, _KEPT + 1) if failing]


def _disagreements(one: Trial, other: Trial, pool: Sequence[StoredCase]) -> list[int]:
    """Search the whole pool for what parts two mistakes that have looked alike so far."""
    pairs = zip(list(_marks(one, pool)), list(_marks(other, pool)), strict=False)
    return [index for index, (first, second) in enumerate(pairs) if first != second]
