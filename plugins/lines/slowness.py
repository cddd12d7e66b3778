"""Why code is slow: the choice that makes its search large, or else its costliest line."""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from grader import Pointer
from grader.provisional.explainers import PythonRuntime, broken_rule, show_briefly, show_call
from grader.provisional.kinds import CaseRunner, StoredCase, StoredCheck, decode
from grader.translation import phrase, tr

from .confirming import is_seen
from .studies import Counts, Site, TracedCall, studied

_CAUSES = {
    "shift": phrase("`{text}` moves the whole list, {times:,} times."),
    "search": phrase("`{text}` searches through the whole sequence, {times:,} times."),
    "build": phrase("`{text}` builds a new copy of all its items, {times:,} times."),
    "walk": phrase("`{text}` goes through all its items, {times:,} times."),
    "yield": phrase(
        "`yield from` passes each item up through every level, {times:,} times in all."
    ),
    "call": phrase("This line makes {times:,} calls."),
    "loop": phrase("This loop goes round {times:,} times."),
}
_BRANCHES = phrase("Your search branches here, and makes {times:,} recursive calls.")
_LARGE = 500  # Calls or rounds. It must also be far more than the input and its answer hold.
_STEPS = 10_000
_SHORT = 60  # Characters of an input whose calls can be told apart as they are written.
_LEAST_REPEATS = 3


def hot_line(
    runtime: PythonRuntime, counts: Counts, case: StoredCase, size: int | None
) -> Pointer | None:
    if not counts.sites or counts.steps < _LARGE:  # As when one line asks for all the memory.
        return None
    large = max(_LARGE, 2 * (len(case.args) + len(case.answer)))
    recursive = [site for site in counts.sites if site.branches_at]
    long_loops = [site for site in counts.sites if 0 < site.entries <= site.times / large]
    if (calls := sum(site.times for site in recursive)) >= large:
        site, line = recursive[0], recursive[0].branches_at
        cause = tr(_BRANCHES, times=calls)
    else:
        # What is done only once may be the most so far, but is not what the time goes on.
        costliest = next((each for each in counts.sites if each.times > 1), counts.sites[0])
        site = max(long_loops, key=_rounds) if long_loops else costliest
        line, cause = site.line, tr(_CAUSES[site.cost], text=site.text, times=site.times)
    if not counts.finished:
        cause = tr("{cause} That is before it was stopped.", cause=cause)
    elif size:
        cause = tr("{cause} That is for a size of only {size:,}.", cause=cause, size=size)
    frame = runtime.code.frame(site.file, line)
    return Pointer("hot_line", cause, frame) if frame else None


def _rounds(loop: Site) -> float:
    return loop.times / loop.entries


def past_a_dead_end(runner: CaseRunner, check: StoredCheck) -> Pointer | None:
    """Find the first value which, by the author's judge, a pruned search never comes to."""
    assert isinstance(runner.runtime, PythonRuntime)
    if not check.dead_end:
        return None
    (case, judge_name), judge = check.dead_end, runner.judge
    opened = judge.opened(case)
    for file, line, name, text in studied(runner, case, {"values": _STEPS}).values:
        with suppress(ValueError, RecursionError):
            value = json.loads(text)
            why = broken_rule(judge.assignment, judge_name, (opened, value), value, opened.args)
            if why and (frame := runner.runtime.code.frame(file, line)):
                text = tr(
                    "On `{call}`, `{name}` comes to hold {value} here. {why}",
                    call=show_call(runner.function.name, opened.args)[0],
                    name=name,
                    value=show_briefly(value),
                    why=why.message,
                )
                return Pointer("dead_end", text, frame)
    return None


def repeated_work(runner: CaseRunner) -> str:
    """Name a recursive call that is worked out again and again, on a small input."""
    checks = filter(is_seen, runner.function.checks)
    short = [case for check in checks for case in check.public if len(case.args) <= _SHORT]
    if not short or runner.function.has_steps:
        return ""
    case = max(short, key=lambda each: len(each.args))
    trace = studied(runner, case, {"trace": _STEPS}).trace
    if not (trace and (call := _most_repeated(trace.calls))):
        return ""
    inner = f"{call.name}({', '.join(value for _, value in call.args)})"
    return tr(
        "On `{call}`, it works out `{inner}` again and again, and gets {result} each time.",
        call=show_call(runner.function.name, decode(case.args, runner.judge.given))[0],
        inner=inner,
        result=call.result,
    )


def _most_repeated(calls: Sequence[TracedCall]) -> TracedCall | None:
    """Where equal arguments ever give other results, the calls rest on more than those."""
    alike: dict[object, list[TracedCall]] = defaultdict(list)
    for call, following in pairwise(calls):
        recurses = (following.name, following.depth) == (call.name, call.depth + 1)
        if recurses and call.result is not None:
            alike[call.name, call.args].append(call)
    results = [{call.result for call in group} for group in alike.values()]
    if any(len(each) > 1 for each in results) or len(set().union(*results)) < 2:
        return None
    most = max(alike.values(), key=len)
    is_whole = not any("…" in value for _, value in most[0].args)
    return most[0] if is_whole and len(most) >= _LEAST_REPEATS else None
