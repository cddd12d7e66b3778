"""Recognising a known mistake by how it answers the probes."""

import zlib
from collections import Counter
from collections.abc import Sequence

from grader._grading.cases import CaseRunner
from grader._model.result import Diagnosis
from grader._model.suite import KnownMistake, StoredCheck

PROBE_SECONDS = 1.0
# Two people with one misconception still break ties differently, so a match need not be exact.
_LEAST_LIKENESS, _LEAST_LEAD = 0.8, 0.15
_RUNS_PER_ANSWER, _DEVIATIONS = 20, 4


def recognise(marks: Sequence[str], mistakes: Sequence[KnownMistake]) -> Diagnosis | None:
    """Name the mistake that `marks` resemble, if no other with a different hint comes close."""
    ranked = sorted(((_likeness(marks, m.fingerprint), m) for m in mistakes), key=lambda p: -p[0])
    if not ranked:
        return None
    best, mistake = ranked[0]
    rival = next((likeness for likeness, other in ranked if other.hint != mistake.hint), 0)
    if best == 1 > rival or (best >= _LEAST_LIKENESS and best - rival >= _LEAST_LEAD):
        return Diagnosis(mistake.id, mistake.hint)
    return None


def frequencies(runner: CaseRunner, check: StoredCheck) -> dict[str, int]:
    """Count the answers to the first case of a check of chance, unless they are all unlike."""
    seconds = check.seconds or runner.judge.assignment.settings.limits.seconds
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
