"""Recognising a known mistake by how it answers the probes."""

import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

from grader._grading.cases import CaseRunner
from grader._model.result import Diagnosis
from grader._model.suite import KnownMistake, StoredCheck, StoredTask

PROBE_SECONDS = 1.0
# Two people with one misconception still break ties differently, so a match need not be exact.
_LEAST_LIKENESS, _LEAST_LEAD = 0.8, 0.15
_LEAST_PROBES = 12  # With fewer, unlike mistakes often give the same answers.
_LEAST_MARKS = 3  # Different ones, where a match is not exact.
_RUNS_PER_ANSWER, _DEVIATIONS = 20, 4


class Guess(Diagnosis, frozen=True):
    """A known mistake that other bugs could imitate, so that it yields to a repair."""


def recognise(marks: Sequence[str], function: StoredTask) -> Diagnosis | None:
    """Name the mistake that `marks` resemble, if no other with a different hint comes close.

    A mark may have a second, rough part, which is the same however ties are broken.
    """
    exact, rough = ([_part(mark, part) for mark in marks] for part in (0, -1))
    best, rival, mistake = _nearest(exact, function.mistakes, 0)
    if mistake and (best == 1 > rival or (best >= _LEAST_LIKENESS and best - rival >= _LEAST_LEAD)):
        pairs = zip(exact, mistake.fingerprint, strict=False)
        shared = {mark for mark, known in pairs if mark and mark == _part(known, 0)}
        # Many bugs end in one answer, such as None or 0. A yes or no tells by where it is wrong.
        is_telling = len(shared) > 1 or function.shape.kind == "bool" or any(map(_way, shared))
        is_telling = is_telling if best == 1 else len(shared) >= _LEAST_MARKS
        is_firm = is_telling and len(marks) >= _LEAST_PROBES
        return (Diagnosis if is_firm else Guess)(mistake.id, mistake.hint)
    best, rival, mistake = _nearest(rough, function.mistakes, -1)
    if mistake and best == 1 > rival and len({*filter(None, rough)}) >= _LEAST_MARKS:
        return Diagnosis(mistake.id, mistake.hint)
    return None


def fails_alike(mark: str, others: Iterable[str]) -> bool:
    """Say whether one of the others is also a wrong answer, or else fails as this does."""
    return any(_way(other) == _way(mark) for other in others if other)


def _way(mark: str) -> str:
    """Name the exception, or the limit or invariant that was broken. A wrong answer has none."""
    return mark.partition("(")[0] if mark.startswith("!") or "(" in mark else ""


def _part(mark: str, index: int) -> str:
    return mark.split(" ")[index]


def _nearest(
    marks: Sequence[str], mistakes: Sequence[KnownMistake], part: int
) -> tuple[float, float, KnownMistake | None]:
    """Give its likeness, that of the best with another hint, and the mistake."""
    ranked = [(_likeness(marks, [_part(m, part) for m in k.fingerprint]), k) for k in mistakes]
    best, mistake = max(ranked, key=lambda pair: pair[0], default=(0, None))
    rivals = (likeness for likeness, other in ranked if mistake and other.hint != mistake.hint)
    return best, max(rivals, default=0), mistake


def frequencies(runner: CaseRunner, check: StoredCheck) -> dict[str, int]:
    """Count the answers to the first case of a check of chance, unless they are all unlike."""
    seconds = runner.seconds_for(check)
    observed = runner.observe(check.public[:1] * check.runs, seconds, "sample")
    counts = Counter(hashed(seen.answer or "") for seen in observed)
    return counts if counts.total() == check.runs >= _RUNS_PER_ANSWER * len(counts) else {}


def recognise_bias(runner: CaseRunner, check: StoredCheck) -> Diagnosis | None:
    """Name the one mistake whose answers come about as often as these do."""
    known = [m for m in runner.function.mistakes if check.id in m.frequencies]
    if not (known and (counts := frequencies(runner, check))):
        return None

    def is_alike(other: dict[str, int]) -> bool:
        pairs = ((counts.get(key, 0), other.get(key, 0)) for key in {*counts, *other})
        return all((a - b) ** 2 <= _DEVIATIONS**2 * (a + b) for a, b in pairs)

    alike = {m.hint: m for m in known if is_alike(m.frequencies[check.id])}
    return next((Diagnosis(m.id, m.hint) for m in alike.values() if len(alike) == 1), None)


def _likeness(marks: Sequence[str], fingerprint: Sequence[str]) -> float:
    """Of the probes that either fails, the share that both fail in the same way."""
    pairs = [pair for pair in zip(marks, fingerprint, strict=False) if any(pair)]
    if len(marks) < len(fingerprint) and len(pairs) < 3:
        return 0  # It ran out of time before showing much.
    return sum(a == b for a, b in pairs) / len(pairs) if pairs else 0


def hashed(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):x}"
