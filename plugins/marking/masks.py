"""Blanking out who wrote a piece of work, however they spell their name."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from pathlib import PurePosixPath

from grader import Result, Table
from grader.provisional.classroom import Graded
from grader.translation import tr

BLANK = "•••"
_WORD = re.compile(r"[^\W\d_]+|\d+")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+")
_SUFFIX = re.compile(r"\.[A-Za-z]{1,5}\Z")
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "a", "œ": "o"})  # noqa: RUF001
_MOST_WORDS, _MOST_LETTERS = 6, 40  # Of one name.


@dataclass(frozen=True)
class Mask:
    """An empty one hides nothing."""

    words: frozenset[str] = frozenset()  # Each is hidden where it is a whole word.
    parts: frozenset[str] = frozenset()  # Each is hidden inside a longer word too.
    files: Mapping[str, str] = field(default_factory=dict)  # What each is called instead.

    def text(self, text: str) -> str:
        if not self.words and not self.files:
            return text
        for file, label in self.files.items():
            names = "|".join(map(re.escape, (file, PurePosixPath(file).name)))
            text = label.join(re.split(rf"(?<![\w/])(?:{names})(?!\w)", text))
        return self._blanked(_EMAIL.sub(BLANK, text), shortest=2)

    def span(self, kind: str, text: str) -> str:
        """In the code itself a short name is left, as Max would lose every `max`."""
        if kind in ("comment", "docstring", "string", "directive"):
            return self.text(text)
        return self._blanked(text, shortest=6) if self.words and kind != "keyword" else text

    def _blanked(self, text: str, shortest: int) -> str:
        parts = [part for part in self.parts if len(part) >= shortest]

        def blanked(found: re.Match[str]) -> str:
            word = _plain(found[0])
            is_whole = word in self.words and len(word) >= shortest
            return BLANK if is_whole or any(part in word for part in parts) else found[0]

        return _WORD.sub(blanked, unicodedata.normalize("NFC", text))


def mask_for(team: Sequence[Graded], result: Result) -> Mask:
    words: set[str] = set()
    parts: set[str] = set()
    for graded in team:
        name = _words(graded.name or graded.student)
        ids = [word for text in (graded.student, *graded.ids.values()) for word in _words(text)]
        joined = ["".join(pair) for pair in permutations(name, 2)]
        whole = [*name, *ids, *joined]
        words |= {word for word in whole if len(word) > 2 or not word.isdigit()}
        parts |= {w for w in whole if w.isalpha() and len(w) >= (4 if w.isascii() else 2)}
        match [word for word in name if word.isalpha()]:
            case [run_together]:
                pieces = set(_pieces(run_together[:_MOST_LETTERS]))
                words |= pieces
                parts |= {piece for piece in pieces if len(piece) >= 5}
    files = {file: tr("File {number}", number=n) for n, file in enumerate(result.sources, 1)}
    mask = Mask(frozenset(words), frozenset(parts))
    for each in result.attachments or ():
        # A download needs its suffix to open.
        suffix = found[0] if (found := _SUFFIX.search(each.name)) else ""
        label = tr("File {number}", number=len(files) + 1)
        files.setdefault(each.name, label + mask.text(suffix))
    return Mask(mask.words, mask.parts, files)


def _pieces(name: str) -> Iterator[str]:
    """Canvas calls Mira Okafor `okaformira`, so any stretch of that may be one of her names."""
    for start in range(len(name)):
        for end in range(start + 2, len(name) + 1):
            if start == 0 or end == len(name) or end - start >= 4:
                yield name[start:end]


def _words(text: str) -> list[str]:
    """Leave out the kind of an id, and the domain of an address."""
    text = unicodedata.normalize("NFC", text).rpartition(":")[2].partition("@")[0]
    return [_plain(word) for word in _WORD.findall(text)][:_MOST_WORDS]


def _plain(word: str) -> str:
    """Give Müller, Muller and Mueller one spelling."""
    return re.sub(r"(?<=[aou])e", "", Table.letters(word).translate(_PLAIN))
