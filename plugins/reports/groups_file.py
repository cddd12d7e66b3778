"""groups.json: the class page's groups, from which `grader review` comments on a whole group."""

import json
from collections.abc import Iterable
from pathlib import Path

from grader import CheckResult, write_atomically

from .findings import SHORT_CALL
from .wording import VERDICTS


def write_groups(folder: Path, groups: Iterable[tuple[CheckResult | None, list[str]]]) -> None:
    """Each group is a failure that shows its mistake, and the ids of its students."""
    shared = [
        {"title": _title(example), "students": students}
        for example, students in groups
        if example and students[1:]
    ]
    write_atomically(folder / "groups.json", json.dumps({"schema": 1, "groups": shared}).encode())


def _title(check: CheckResult) -> str:
    """Quote nothing that a student wrote, as a marker may have asked not to see names."""
    if check.diagnosis:
        return check.diagnosis.id.replace("_", " ").capitalize()
    example = check.counterexample
    call = example.call if example and len(example.call) <= SHORT_CALL else check.function
    return f"{VERDICTS[check.status]}: {call}"
