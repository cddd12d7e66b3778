"""Who is to mark what: the markers of each item, and dealing the students out among them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from grader._model.course import WrittenCourse
from grader._support.errors import InputError, suggest
from grader._support.translation import tr

from ..tables.table import letters

Teams = Mapping[str, Sequence[str]]  # Of each student.


def markers_in(written: WrittenCourse) -> dict[str, tuple[str, ...]]:
    """Give the markers of each item that has any."""
    markers, items = written.course.markers, written.course.manual
    if len(set(map(letters, markers)) - {""}) < len(markers):
        raise InputError(
            tr(
                "{where}: each marker needs a name of their own, whatever its case and punctuation",
                where=written.place_of("markers"),
            )
        )
    if not isinstance(markers, dict):
        return dict.fromkeys(items, markers) if markers else {}
    named = {name: [own] if isinstance(own, str) else own for name, own in markers.items()}
    # A term's markers may name an item that only some of its weeks have.
    term = written.sections[0]
    if written.setting("markers") is not term or written.setting("manual") is term:
        for name, item in ((n, i) for n, own in named.items() for i in own if i not in items):
            raise InputError(
                tr(
                    "{where}: {marker} is to mark {item!r}, which is not in `manual`; {advice}",
                    where=written.place_of("markers", name),
                    marker=name,
                    item=item,
                    advice=suggest(item, items) if items else tr("add it there"),
                )
            )
    by_item = {item: tuple(name for name in named if item in named[name]) for item in items}
    return {item: names for item, names in by_item.items() if names}


def deal(teams: Teams, markers: Sequence[str], kept: Mapping[str, str]) -> dict[str, str]:
    """Give each student a marker: the one that they keep, their team's, or whoever has fewest."""
    dealt = dict(kept)
    loads = Counter(dealt.values())
    groups = sorted(_together(teams), key=lambda g: (kept.keys().isdisjoint(g), -len(g), g))
    for group in groups:
        theirs = next((kept[student] for student in group if student in kept), "")
        marker = theirs or min(markers, key=lambda name: loads[name])
        new = [student for student in group if student not in kept]
        dealt |= dict.fromkeys(new, marker)
        loads[marker] += len(new)
    return dealt


def _together(teams: Teams) -> Iterator[list[str]]:
    """A student may be in two teams: their group, and those who share their hand-in."""
    members = defaultdict(list)
    for student, own in teams.items():
        for team in own:
            members[team].append(student)
    seen: set[str] = set()
    for student in teams:
        group, waiting = set(), {student} - seen
        while waiting:
            group.add(member := waiting.pop())
            waiting |= {mate for team in teams[member] for mate in members.pop(team, ())} - group
        if group:
            seen |= group
            yield sorted(group)
