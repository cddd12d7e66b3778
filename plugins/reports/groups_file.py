"""groups.json: the class page's groups, from which `grader review` comments on a whole group."""

import json
from collections.abc import Iterable
from pathlib import Path

from grader import write_atomically

from .groups import Group


def write_groups(folder: Path, groups: Iterable[Group]) -> None:
    shared = [
        {"title": group.topic.title, "students": [member.student for member in group.members]}
        for group in groups
        if group.members[1:]
    ]
    write_atomically(folder / "groups.json", json.dumps({"schema": 1, "groups": shared}).encode())
