"""The levels of the items that have them, and finding the one that a marker means."""

import re
from collections.abc import Iterable, Mapping

from grader._model.course import WrittenCourse
from grader._model.settings import Level, Rubric
from grader._support.errors import InputError
from grader._support.translation import tr

from ..tables.table import SIGNS, letters

Levels = Mapping[str, Level]  # By name, in the course's order.
Rubrics = Mapping[str, Levels]  # By item.


def rubrics_in(written: WrittenCourse) -> dict[str, dict[str, Level]]:
    rubrics = {}
    for item, rubric in written.course.manual.items():
        if isinstance(rubric, Rubric):
            rubrics[item] = {
                " ".join(name.split()): level if isinstance(level, Level) else Level(level)
                for name, level in rubric.levels.items()
            }
            _verify_names(written, item, rubric.levels)
            if not any(level.points for level in rubrics[item].values()):
                where = written.place_of("manual", item)
                raise InputError(
                    tr("{where}: {item} needs a level that gives points", where=where, item=item)
                )
    return rubrics


def top_level(levels: Levels) -> str:
    return max(levels, key=lambda name: levels[name].points)


def level_named(typed: str, names: Iterable[str]) -> str:
    """Spell a level as the course does, or give nothing."""
    return next((name for name in names if _spelling(name) == _spelling(typed)), "")


def could_name_a_level(text: str) -> bool:
    """No name can then be taken for a number, or by a spreadsheet for a formula."""
    return text[:1].isalpha()


def _verify_names(written: WrittenCourse, item: str, names: Iterable[str]) -> None:
    earlier: list[str] = []
    for name in names:
        if not could_name_a_level(name):
            why = tr("a level's name must start with a letter, and {name!r} does not", name=name)
        elif same := level_named(name, earlier):
            why = tr(
                "the levels {first!r} and {second!r} are too alike; rename one",
                first=same,
                second=name,
            )
        else:
            earlier.append(name)
            continue
        raise InputError(f"{written.place_of('manual', item, 'levels', name)}: {why}")


def _spelling(name: str) -> str:
    """Keep what survives retyping, and the signs that tell A+ from A.

    >>> [_spelling(name) for name in ("Well-done", "A +", "a\\N{MINUS SIGN}")]
    ['welldone', 'a+', 'a-']
    """
    ending = re.split(r"[^\W_]", name)[-1]
    return letters(name) + "".join("+" if c == "+" else "-" for c in ending if c in SIGNS)
