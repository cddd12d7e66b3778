"""Looking up a plain sentence for a language's own error."""

import re
from collections.abc import Iterable

from .translation import tr


def meaning_in(table: Iterable[tuple[str, str]], message: str) -> str:
    """Give the sentence of the first pattern that `message` starts with, filled from its groups."""
    for pattern, sentence in table:
        if found := re.match(pattern, message):
            return tr(sentence, **found.groupdict())
    return ""
