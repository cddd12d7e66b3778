"""Recognising a known mistake by how it answers the probes."""

import zlib
from collections.abc import Sequence

from grader._grading.judge import Judge
from grader._model.result import Diagnosis
from grader._model.suite import KnownMistake, StoredCase
from grader._model.values.display import show_answer
from grader._runtime.protocol import Observation

PROBE_SECONDS = 1.0
# Two people with one misconception still break ties differently, so a match need not be exact.
_LEAST_LIKENESS, _LEAST_LEAD = 0.8, 0.15


def mark(judge: Judge, case: StoredCase, seen: Observation) -> str:
    """Sum up an observation: nothing if right, else its exception's type or answer's hash."""
    if not judge.verdict(case, seen):
        return ""
    if seen.error:
        return f"!{seen.error.types[0]}"
    answer = judge.shaped_or_none(seen.answer)
    if judge.function.any_order and isinstance(answer, list | tuple):
        answer = sorted(map(show_answer, answer))
    text = (seen.answer or seen.not_plain) if answer is None else show_answer(answer)
    return f"{zlib.crc32(text.encode(errors='replace')):x}"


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


def _likeness(marks: Sequence[str], fingerprint: Sequence[str]) -> float:
    """Of the probes that either fails, the share that both fail in the same way."""
    pairs = [pair for pair in zip(marks, fingerprint, strict=False) if any(pair)]
    if len(marks) < len(fingerprint) and len(pairs) < 3:
        return 0  # It ran out of time before showing much.
    return sum(a == b for a, b in pairs) / len(pairs) if pairs else 0
