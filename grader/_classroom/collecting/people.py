"""Who is in the class, which of them a name or an id means, and the ids that name their files."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

from grader._plugins.contracts import Person
from grader._support.text import printable

from ..tables.table import letters

MAX_ID_BYTES = 100
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)

# What these two columns hold differs from roster to roster, so a difference proves nothing.
_LOOSE_KINDS = ("student", "id")


class Directory:
    """Finds people by id, or failing that by full name. Each answer is a list of indices."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._by_id: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_group: dict[str, list[int]] = defaultdict(list)
        self._by_alias: dict[str, set[int]] = defaultdict(set)
        for index, person in enumerate(people):
            if alias := person.ids.get("alias"):
                for key in (_id_key(alias), *_name_keys(alias)):
                    self._by_alias[key].add(index)
            for key in set(map(_id_key, person.ids.values())):
                self._by_id[key].append(index)
            for key in _name_keys(person.name):
                self._by_name[key].append(index)
            if key := letters(person.group):
                self._by_group[key].append(index)

    def members(self, group: str) -> list[int]:
        """An LMS drops punctuation from a group's name, but "Team 1-1" is not "Team 11"."""
        alike = self._by_group.get(letters(group), [])
        if len({_words(self.people[index].group) for index in alike}) < 2:
            return alike
        return [index for index in alike if _words(self.people[index].group) == _words(group)]

    def find(self, who: Person) -> list[int]:
        if self._by_alias:  # The instructor has said who this is, whatever else differs.
            keys = (*map(_id_key, who.ids.values()), *_name_keys(who.name))
            if aliased := {index for key in keys for index in self._by_alias.get(key, ())}:
                return sorted(aliased)
        sharing = {i for text in who.ids.values() for i in self._by_id.get(_id_key(text), ())}
        named = {i for key in _name_keys(who.name) for i in self._by_name.get(key, ())}
        if same_kind := [i for i in sorted(sharing) if any(self._agreements(who, i).values())]:
            return same_kind
        sharing = {index for index in sharing if _share_an_id(who, self.people[index])}
        for candidates in (sharing, named):
            if found := [i for i in sorted(candidates) if not self.differing_ids(who, i)]:
                return found
        return []

    def differing_ids(self, who: Person, index: int) -> list[str]:
        return [kind for kind, agrees in self._agreements(who, index).items() if not agrees]

    def _agreements(self, who: Person, index: int) -> dict[str, bool]:
        other = self.people[index].ids
        kinds = (kind for kind in who.ids if kind in other and kind not in _LOOSE_KINDS)
        return {kind: _id_key(who.ids[kind]) == _id_key(other[kind]) for kind in kinds}


def _share_an_id(who: Person, other: Person) -> bool:
    """Numbers of two kinds can be equal by chance, so they need more than that to count."""
    return any(
        not key.isdigit()
        or same_name(who.name, other.name)
        or ((kind in _LOOSE_KINDS or theirs in _LOOSE_KINDS) and not _named_apart(who, other))
        for kind, text in who.ids.items()
        for theirs, other_text in other.ids.items()
        if (key := _id_key(text)) == _id_key(other_text)
    )


def _named_apart(*pair: Person) -> bool:
    """Whether both have a name, other than an id that stands in for one, with no word in common."""
    first, second = (set() if p.name in p.ids.values() else set(_words(p.name)) for p in pair)
    return bool(first and second) and first.isdisjoint(second)


def _words(name: str) -> tuple[str, ...]:
    return tuple(filter(None, map(letters, re.split(r"[\s,._-]+", name))))


def merged(first: Sequence[Person], second: Sequence[Person]) -> list[Person]:
    """Add what `second` knows to `first`, whose people keep their indices."""
    directory, people, joined = Directory(first), list(first), set()
    for person in second:
        match directory.find(person):
            case [index] if index not in joined:
                joined.add(index)
                people[index] = combined(first[index], person)
            case _:
                people.append(person)
    return people


def combined(first: Person, second: Person) -> Person:
    ids = {**second.ids, **first.ids}
    return Person(first.name or second.name, ids, first.group or second.group)


def _id_key(text: str) -> str:
    """Spreadsheets drop a number's leading zeros, and scripts add a decimal."""
    text = unicodedata.normalize("NFC", text).strip().casefold()
    number = re.fullmatch(r"(\d+)(\.0)?", text)
    return number[1].lstrip("0") if number else text


def same_name(first: str, second: str) -> bool:
    return not _name_keys(first).isdisjoint(_name_keys(second))


def _name_keys(name: str) -> set[str]:
    """Spell a name with each word first in turn, so that "Okafor, Mira" meets "Mira Okafor"."""
    words = [word for word in map(letters, re.split(r"[\s,_]+", name)[:12]) if word]
    return {"".join(words[start:] + words[:start]) for start in range(len(words))}


def unique_ids(wanted: Sequence[str]) -> list[str]:
    """Make each id safe as a file name, a link and a cell. Those that then clash are numbered."""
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
    text = text.encode()[:MAX_ID_BYTES].decode(errors="ignore").strip()
    text = re.sub(r"^[=+@.~-]|\.$", "_", text)
    return f"_{text}" if not text or _DEVICE.match(text) else text


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKD", text.upper().casefold())
