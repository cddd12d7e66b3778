"""Recognising a known mistake by how it answers the probes."""

import zlib
from collections.abc import Sequence

from .._result import Diagnosis
from .._suite import KnownMistake, StoredCase
from .._values.display import show_answer
from .._worker.messages import Reply
from .judge import Judge

PROBE_SECONDS = 1.0
# Two people with one misconception still break ties differently, so a match need not be exact.
_LEAST_LIKENESS, _LEAST_LEAD = 0.8, 0.15


def mark(judge: Judge, case: StoredCase, reply: Reply) -> str:
    """Sum up a reply: nothing if right, else the exception's type or the wrong answer's hash."""
    if not judge.verdict(case, reply):
        return ""
    if reply.raised:
        return f"!{reply.raised.types[0]}"
    answer = judge.shaped_or_none(reply.answer)
    if judge.function.any_order and isinstance(answer, list | tuple):
        answer = sorted(map(show_answer, answer))
    text = (reply.answer or reply.not_plain) if answer is None else show_answer(answer)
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
