"""Where two works match, as pairs of passages to show side by side."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from grader.provisional.support import Highlight

from ..reports.listing import coloured_lines
from .grams import LENGTH, grams_in_order, tokens_of

MOST_PASSAGES, MOST_LINES, WIDEST = 12, 60, 300
MOST_TOKENS = 50_000  # Of one work.
GAP = 24  # Matches that are no more tokens apart than this, on both sides, are one passage.
_TRIES = 8  # Places in the other work at which a match is tried.


class Line(NamedTuple):
    number: int
    spans: list[Highlight]
    matches: bool


class Passage(NamedTuple):
    file: str
    lines: list[Line]
    is_cut: bool


class _Run(NamedTuple):
    """Tokens that are the same, from `left` in one work and `right` in the other."""

    left: int
    right: int
    length: int


class _Code:
    """A work's files as one sequence of tokens."""

    def __init__(self, sources: Mapping[str, str]) -> None:
        self.sources, codes = sources, bytearray()
        self.places: list[tuple[str, int]] = []
        self._lines: dict[str, list[list[Highlight]]] = {}
        for file, source in sources.items():
            ends = list(accumulate(len(line) + 1 for line in source.split("\n")))
            for code, start in tokens_of(file, source):
                codes.append(code)
                self.places.append((file, bisect_right(ends, start) + 1))
        self._sizes = Counter(self.places)
        self.codes = bytes(codes[:MOST_TOKENS])

    def passage(self, tokens: list[int]) -> Passage:
        """A line matches if most of it does, as a run often takes in a token of the next."""
        found = Counter(map(self.places.__getitem__, tokens))
        whole = [place for place, count in found.items() if 2 * count > self._sizes[place]]
        file, first = (places := whole or list(found))[0]
        matching = {line for name, line in places if name == file}
        if file not in self._lines:
            self._lines[file] = coloured_lines(file, self.sources[file])
        shown = range(first, max(matching) + 1)[:MOST_LINES]
        lines = [Line(n, _narrowed(self._lines[file][n - 1]), n in matching) for n in shown]
        return Passage(file, lines, max(matching) not in shown)


def passages(
    one: Mapping[str, str], other: Mapping[str, str], rare_grams: Container[int]
) -> list[tuple[Passage, Passage]]:
    """Give the longest passages, in the order of the first work."""
    left, right = _Code(one), _Code(other)
    joined: list[list[_Run]] = []
    for run in _runs(left, right, rare_grams):
        if joined and _continues(joined[-1][-1], run, left, right):
            joined[-1].append(run)
        else:
            joined.append([run])
    joined.sort(key=lambda runs: -sum(run.length for run in runs))
    return [
        (
            left.passage([run.left + step for run in runs for step in range(run.length)]),
            right.passage([run.right + step for run in runs for step in range(run.length)]),
        )
        for runs in sorted(joined[:MOST_PASSAGES])
    ]


def _runs(left: _Code, right: _Code, rare_grams: Container[int]) -> list[_Run]:
    """Take the longest first, and use each token once."""
    runs: list[_Run] = []
    taken: set[tuple[bool, int]] = set()
    for run in sorted(_candidates(left, right, rare_grams), key=lambda run: -run.length):
        steps = range(run.length)
        free = [
            s for s in steps if taken.isdisjoint([(False, run.left + s), (True, run.right + s)])
        ]
        if len(free) >= LENGTH and free[-1] - free[0] < len(free):
            runs.append(_Run(run.left + free[0], run.right + free[0], len(free)))
            taken.update((False, run.left + s) for s in free)
            taken.update((True, run.right + s) for s in free)
    return sorted(runs)


def _candidates(left: _Code, right: _Code, rare_grams: Container[int]) -> Iterator[_Run]:
    places = defaultdict(list)
    for place, gram in enumerate(grams_in_order(right.codes)):
        places[gram].append(place)
    reached: dict[int, int] = {}  # For each offset between the works, where its last run ended.
    for start, gram in enumerate(grams_in_order(left.codes)):
        for place in places[gram][:_TRIES] if gram in rare_grams else ():
            if start >= reached.get(place - start, 0):
                length = _shared_length(left, right, start, place)
                reached[place - start] = start + length
                yield _Run(start, place, length)


def _shared_length(left: _Code, right: _Code, start: int, place: int) -> int:
    most, length = min(len(left.codes) - start, len(right.codes) - place), 0
    while length < most and left.codes[start + length] == right.codes[place + length]:
        length += 1
    return length


def _continues(last: _Run, run: _Run, left: _Code, right: _Code) -> bool:
    sides = ((left, last.left, run.left), (right, last.right, run.right))
    return all(
        0 <= after - before - last.length <= GAP and code.places[before][0] == code.places[after][0]
        for code, before, after in sides
    )


def _narrowed(spans: list[Highlight]) -> list[Highlight]:
    widths = accumulate((len(text) for _, text in spans), initial=0)
    kept = [(p[0], p[1][: WIDEST - w]) for p, w in zip(spans, widths, strict=False) if w < WIDEST]
    return kept if kept == spans else [*kept, ("comment", "…")]
