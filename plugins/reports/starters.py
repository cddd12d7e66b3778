"""Recognising a starter that was handed in with nothing written."""

import re

from grader import Result
from grader.provisional.support import syntax_of

from .findings import is_unwritten
from .listing import MOST_CHARACTERS

_PLACEHOLDER = re.compile(
    r"(def|class) .*:|(import|from) .*|@.*|pass|\.\.\.|return( None)?|raise NotImplementedError.*"
)


def is_untouched(result: Result) -> bool:
    """Every call met a starter's `raise`, or else no function has a body."""
    tried = [check for check in result.checks if check.status != "skipped"]
    if result.raw_score or not any(check.counterexample for check in tried):
        return False
    if all(check.status == "error" and is_unwritten(check) for check in tried):
        return True
    bare = (
        syntax_of(f).without_prose(text[:MOST_CHARACTERS]) for f, text in result.sources.items()
    )
    code = [line.strip() for text in bare for line in text.split("\n") if line.strip()]
    return bool(code) and all(map(_PLACEHOLDER.fullmatch, code))
