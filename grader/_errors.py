"""The two ways a command can fail without any student being at fault."""

from collections.abc import Iterable


class InputError(Exception):
    """What the user gave cannot be used. The message names the cause and the fix. Exit 2."""


class GraderFault(Exception):
    """The grader or an assignment's own code went wrong. Exit 3."""


def suggest(word: str, known: Iterable[str]) -> str:
    """Finish a message about an unknown `word` with the nearest known one, or all of them."""
    from difflib import get_close_matches

    choices = sorted(known)
    if nearest := get_close_matches(word.lower(), choices, n=1):
        return f"did you mean {nearest[0]!r}?"
    return f"choose from {', '.join(choices)}" if choices else "there is none to choose from"
