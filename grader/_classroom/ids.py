"""Student ids, which become file names, links and spreadsheet cells."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import count

from grader._support.text import printable

MAX_BYTES = 100
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def unique_ids(wanted: Sequence[str]) -> list[str]:
    """Make each id safe. Those that then clash, whatever their case, are all numbered."""
    safe = [_safe(text) for text in wanted]
    uses = Counter(map(_folded, safe))
    numbers = {key: count(1) for key, times in uses.items() if times > 1}
    ids = []
    for text in safe:
        if (key := _folded(text)) in numbers:
            text += f"-{next(n for n in numbers[key] if f'{key}-{n}' not in uses)}"
        ids.append(text)
    return ids


def _safe(text: str) -> str:
    text = re.sub(r'[<>:"/\\|?*#%\ufffd]', "_", printable(unicodedata.normalize("NFC", text)))
    text = text.encode()[:MAX_BYTES].decode(errors="ignore").strip()
    text = re.sub(r"^[=+@.~-]|\.$", "_", text)
    return f"_{text}" if not text or _DEVICE.match(text) else text


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", text.upper().casefold())
