"""Scoring pairs of works by the grams that they share, each weighted by its rarity."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from math import log
from typing import NamedTuple

from .works import Work, WrongAnswer

FEW = 5  # So many can share code, and in a tiny class still not be "most of it".
ENOUGH_GRAMS = 40  # A work that weighs less than so many of the rarest is too short to tell.
ANSWER_GRAMS = 10  # What a rare wrong answer weighs, in the rarest grams.
# A near copy counts however common its code is. People who work alone can share a short solution,
# so it takes this many grams, and this share of the rest of the shorter work.
COPY_GRAMS, COPY_SHARE = 80, 0.6
# Every pair of a small class is scored. In a large one, each work's likeliest partners are.
MOST_PAIRS, LEAST_PARTNERS = 20_000, 10
MOST_VISITS, LEAST_VISITS = 2_000_000, 1_000  # To the lists of who has a gram.


class Pair(NamedTuple):
    similarity: float
    first: int  # Of this class. Both are indices of works.
    second: int
    wrong_answers: tuple[WrongAnswer, ...]
    is_near_copy: bool


class Ranking(NamedTuple):
    pairs: list[Pair]  # Most alike first.
    rare_grams: frozenset[int]  # The grams that several works have, but not most.
    short: frozenset[int]
    rings: list[list[int]]  # Three or more works that near copies link. Largest first.


def rank(works: Sequence[Work]) -> Ranking:
    """A pair's similarity is the share of the lighter work that is also in the other.

    So padding one of them changes little. A ring makes its own code common, so in a near copy
    all grams may weigh the same.
    """
    counts = Counter(chain.from_iterable(work.grams for work in works))
    most = max(FEW, len(works) / 2)
    by_count = [log((len(works) + 1) / n) if 0 < n <= most else 0 for n in range(len(works) + 3)]
    weights = {gram: by_count[n] for gram, n in counts.items() if n > 1}
    totals = [sum(by_count[counts[gram]] for gram in work.grams) for work in works]
    del counts
    least, answer_weight = ENOUGH_GRAMS * by_count[2], ANSWER_GRAMS * by_count[2]
    rare = _rare_answers(works)
    pairs, scored = [], set()
    for first, own, partners in _partners(works, weights):
        partners.update(chain.from_iterable(rare.get(a, ()) for a in works[first].wrong_answers))
        for second in partners:
            low, high = sorted((first, second))
            if (low, high) in scored or not _is_pair(works[low], works[high]):
                continue
            scored.add((low, high))
            both = works[low].wrong_answers & works[high].wrong_answers
            answers = tuple(sorted(answer for answer in both if answer in rare))
            extra = answer_weight * len(answers)
            grams = own.intersection(works[second].grams)
            shared = sum(map(weights.__getitem__, grams)) + extra
            whole = max(min(totals[low], totals[high]), least) + extra
            copied = _copied_share(len(grams), works[low], works[high])
            if similarity := max(shared / whole, copied):
                pairs.append(Pair(round(similarity, 4), low, high, answers, bool(copied)))
    pairs.sort(key=lambda pair: (-pair.similarity, -len(pair.wrong_answers), pair[1:3]))
    groups = _linked([pair for pair in pairs if pair.is_near_copy])
    light = frozenset(index for index, total in enumerate(totals) if total < least)
    return Ranking(
        pairs,
        rare_grams=frozenset(gram for gram, weight in weights.items() if weight),
        short=light.difference(*groups),
        rings=[group for group in groups if len(group) > 2],
    )


def _copied_share(shared: int, one: Work, other: Work) -> float:
    """Give the share of the shorter work's grams that both have, or 0 if it is no near copy."""
    shorter = min(len(one.grams), len(other.grams))
    needed = COPY_GRAMS + COPY_SHARE * (shorter - COPY_GRAMS)
    return shared / shorter if shared >= needed else 0


def _linked(pairs: Sequence[Pair]) -> list[list[int]]:
    """Group the works that a chain of these pairs joins."""
    groups: dict[int, list[int]] = {}
    for pair in pairs:
        both = (groups.setdefault(work, [work]) for work in (pair.first, pair.second))
        smaller, larger = sorted(both, key=len)
        if smaller is not larger:
            larger += smaller
            groups |= dict.fromkeys(smaller, larger)
    distinct = (sorted(group) for work, group in groups.items() if work == group[0])
    return sorted(distinct, key=len, reverse=True)


def _is_pair(one: Work, other: Work) -> bool:
    return one is not other and one.teams.isdisjoint(other.teams)


def _partners(
    works: Sequence[Work], weights: Mapping[int, float]
) -> Iterator[tuple[int, set[int], set[int]]]:
    """Give each work of this class, its grams, and the works that have most of its rarest."""
    holders: dict[int, array[int]] = defaultdict(lambda: array("I"))
    for index, work in enumerate(works):
        for gram in filter(weights.__contains__, work.grams):
            holders[gram].append(index)
    current = [index for index, work in enumerate(works) if not work.is_earlier]
    wanted = max(LEAST_PARTNERS, MOST_PAIRS // max(len(current), 1))
    for index in current:
        own = set(filter(weights.__contains__, works[index].grams))
        visits, met = max(LEAST_VISITS, MOST_VISITS // len(current)), array("I")
        for gram in sorted(own, key=weights.__getitem__, reverse=True):
            met += holders[gram][: visits - len(met)]
            if len(met) == visits:
                break
        likeliest = Counter(met).most_common(wanted + 1)  # One of them is the work itself.
        yield index, own, {other for other, _ in likeliest}


def _rare_answers(works: Sequence[Work]) -> dict[WrongAnswer, list[int]]:
    """Rare is two works, or one in a hundred up to ten."""
    givers = defaultdict(list)
    for index, work in enumerate(works):
        for answer in work.wrong_answers:
            givers[answer].append(index)
    most = min(max(2, len(works) // 100), 10)
    return {answer: who for answer, who in givers.items() if 1 < len(who) <= most}
