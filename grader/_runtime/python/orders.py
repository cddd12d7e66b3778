"""Which other orders of sets to try, to learn whether a failure rests on ours."""

import re
from collections.abc import Iterable

from grader._support.tokens import PYTHON

OTHER_HASH_SEEDS = (1, 2, 3, 4)  # Two strings keep their order in all of them once in 16 times.
_SET = re.compile(r"\b(?:frozen)?set\b|\{[^{}:]+\}|\.keys\(\) *[-&|^]")


def may_make_sets(sources: Iterable[str]) -> bool:
    """Each order needs an interpreter of its own, which other code is spared."""
    return any(_SET.search(PYTHON.without_text(text)) for text in sources)
