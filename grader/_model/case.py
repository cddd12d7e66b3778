"""What a judge or a figure is given, and what a judge raises."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class Case:
    """One call: its arguments, the model's answer, and what `Function(facts=...)` stored."""

    args: tuple[Any, ...]
    answer: Any
    facts: Any = None


class Wrong(Exception):
    """Raised by a judge, with the rule that the answer breaks."""
