"""Noticing that what is read as a plain folder is some LMS's download."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.translation import tr

# What a program puts in a name, and a person would not.
_MARKS = re.compile(
    r"""20\d\d[-_.]\d\d[-_.]\d\d[-_\ T]+\d\d[-_.:h]?\d\d  # A time of day.
    | (?<!\d)20\d\d[01]\d[0-3]\d[-_T]?[0-2]\d[0-5]\d[0-5]\d(?!\d)
    | ^\d+-\d+\ -\ .+\ -\  # Brightspace.
    | (?i:(?<![a-z])(?:attempt|intento|versuch|poging|tentativ[aeo])[-_\ ]?\d)
    | _\d+_[a-z]+(?:submission_|_file_|_onlinetext)  # Moodle.
    | ^submission_\d{4,}$  # Gradescope.
    | ^[^,]+,\ [^(]*[^(\ ]\([^\ ()]+\)$  # Sakai.
    """,
    re.VERBOSE,
)
_ILIAS = re.compile(r"([^\d_]+)_[^\d_]+_([^\s_]+)_(\d{3,})")  # LAST_FIRST_LOGIN_NUMBER.


def misfit(entries: Sequence[Path]) -> str:
    """Say so if at least half of the entries have such names."""
    marked = [e for e in entries if _MARKS.search(e.name)]
    found = [match for e in entries if (match := _ILIAS.fullmatch(e.name)) and e.is_dir()]
    # A course's name or a year would be the same for everyone.
    surnames, logins, numbers = ({each[part] for each in found} for part in (1, 2, 3))
    if len(surnames) > 1 and len(logins) == len(numbers) == len(found):
        marked = max(marked, [Path(each[0]) for each in found], key=len)
    if len(marked) < 2 or 2 * len(marked) < len(entries):
        return ""
    return tr(
        "looks like an LMS's download in a layout that is not known, with names such as {name!r}; "
        "each file or folder is graded as one student, so check the rows of grades.csv, and pass "
        "--source folder if they are right",
        name=marked[0].name,
    )
