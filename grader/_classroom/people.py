"""Who is in the class, and which of them a name or an id means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from .._errors import InputError
from .contracts import Person
from .tables import Table, letters, read_table

_IDS = {
    "student": ("student",),
    "id": ("id",),
    "sid": ("student id", "sid", "id number", "student number"),
    "login": ("login", "username"),
    "github": ("github", "github username"),
    "email": ("email", "email address"),
}
_NAME = ("name", "full name", "student name")
_FIRST, _LAST = ("first name", "given name"), ("last name", "surname", "family name")
# What these two columns hold differs from roster to roster, so a difference proves nothing.
_LOOSE_KINDS = ("student", "id")


def read_roster(path: Path) -> list[Person]:
    table = read_table(path, _is_roster)
    if table is None:
        raise InputError(f"{path} needs a header with a column student, id, email or name")
    ids = {kind: table.column(*names) for kind, names in _IDS.items()}
    name, first, last = (table.column(*names) for names in (_NAME, _FIRST, _LAST))
    group = table.column("group", "team")
    people: dict[str, Person] = {}
    for line in table.rows:
        known = {kind: text for kind, column in ids.items() if (text := table.text(line, column))}
        called = table.text(line, name) or f"{table.text(line, first)} {table.text(line, last)}"
        person = Person(called.strip() or known.get("student", ""), known, table.text(line, group))
        if not (person.name or known):
            raise InputError(f"{path}, line {line} names nobody; fill it in, or delete it")
        if letters("".join([person.name, *known.values()])):  # Not a rule of dashes.
            people[repr(person)] = person  # A row that is there twice is one person.
    return list(people.values())


def _is_roster(row: Table) -> bool:
    known = {letters(name) for names in (*_IDS.values(), _NAME, _LAST) for name in names}
    return any(letters(cell) in known for cell in row.header)


class Directory:
    """Finds people by id, or failing that by full name. Each answer is a list of indices."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._by_id: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_group: dict[str, list[int]] = defaultdict(list)
        for index, person in enumerate(people):
            for key in set(map(_id_key, person.ids.values())):
                self._by_id[key].append(index)
            for key in _name_keys(person.name):
                self._by_name[key].append(index)
            if key := letters(person.group):
                self._by_group[key].append(index)

    def members(self, group: str) -> list[int]:
        return self._by_group.get(letters(group), [])

    def find(self, who: Person) -> list[int]:
        sharing = {i for text in who.ids.values() for i in self._by_id.get(_id_key(text), ())}
        named = {i for key in _name_keys(who.name) for i in self._by_name.get(key, ())}
        if same_kind := [i for i in sorted(sharing) if any(self._agreements(who, i).values())]:
            return same_kind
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
