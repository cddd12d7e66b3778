"""A folder of git clones, each graded at its last commit before the deadline."""

import os
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import takewhile
from pathlib import Path

from msgspec.structs import replace

from grader import Handin, InputError, Person, Source, Submission

from . import folder
from .files import gather, noted, work_suffix
from .git import Clone, files_of, opened
from .ungraded import ungraded_code


def _is_clone(entry: Path) -> bool:
    return entry.is_dir() and os.path.lexists(entry / ".git")


def recognises(entries: Sequence[Path]) -> bool:
    # Some students zip their .git along with their work: that is still a plain folder.
    work = [entry for entry in entries if entry.is_dir() or work_suffix(entry.name)]
    return 2 * sum(map(_is_clone, work)) > len(work)


def read(entries: Sequence[Path], branch: str = "") -> Iterator[Handin | tuple[str, str]]:
    clones = [entry for entry in entries if _is_clone(entry)]
    # Repositories are named COURSE-ASSIGNMENT-USERNAME.
    columns = zip(*(clone.name.split("-")[:-1] for clone in clones), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, columns)))
    for entry in entries:
        if _is_clone(entry):
            username = entry.name.split("-", shared)[-1]
            person = Person(entry.name, {"student": entry.name, "github": username})
            yield Handin(entry.name, entry.name, partial(_read_clone, entry, branch), person)
        else:
            yield from folder.read([entry])


def _read_clone(path: Path, branch: str, deadline: datetime | None) -> Submission:
    with opened(path) as clone:
        tip = _tip(clone, branch)
        until = [f"--min-age={int(deadline.timestamp())}"] if deadline else []
        commit = clone.git("rev-list", "--first-parent", "-1", *until, tip).decode().strip()
        if not commit and (path / ".git" / "shallow").exists():
            raise InputError(
                "it is a shallow clone, which lacks the commits before the deadline; "
                "run `git fetch --unshallow` in it"
            )
        if not commit:
            raise InputError(
                "it has no commit before the deadline; give an extension, or a `submitted` time"
            )
        blobs, others = files_of(clone, commit)

        def fetch(names: list[str]) -> Iterator[bytes]:
            ids = b"".join(blobs[name][0] + b"\n" for name in names)
            output, start = clone.git("cat-file", "--batch", given=ids), 0
            for name in names:
                start = output.index(b"\n", start) + 1
                yield output[start : start + blobs[name][1]]
                start += blobs[name][1] + 1

        submission = gather({name: size for name, (_, size) in blobs.items()}, fetch)
        # After the deadline of a named branch or tag, the clone moves on to other work.
        elsewhere = "; ".join(ungraded_code(clone, tip, until if branch else []))
    if others:
        submission = noted(submission, f"links and submodules are not followed: {others[0]!r}")
    later = "; later commits are past the deadline" if commit != tip else ""
    version = f"at commit {commit[:12]}{later}" + (elsewhere and f"; {elsewhere}")
    flags = (f"the work may be elsewhere in the clone: {elsewhere}",) if elsewhere else ()
    submission = replace(submission, late_work=bool(later), flags=flags)
    if submission.files or submission.notes:
        return replace(submission, version=version)
    return noted(submission, f"there is no code {version}")


def _tip(clone: Clone, branch: str) -> str:
    places = ("tags", "heads", "remotes/origin", "remotes")
    for name in [f"refs/{place}/{branch}" for place in places] if branch else ["HEAD"]:
        if name in clone.refs:  # A tag may be an object of its own, which points to the commit.
            return (
                clone.git("rev-parse", "--verify", f"{clone.refs[name]}^{{commit}}")
                .decode()
                .strip()
            )
    if branch:
        raise InputError(f"it has no branch or tag {branch!r}; fetch it, or change `branch`")
    if clone.refs:
        other = next(iter(clone.refs)).split("/", 2)[-1]
        raise InputError(f"its HEAD has no commit; check out {other!r}, or set `branch`")
    raise InputError("it has no commit")


SOURCE = Source(
    "git",
    recognises,
    read,
    "each clone is graded at its last commit before the deadline, but students can backdate "
    "commits; to be sure, clone at the deadline",
    read_branch=read,
)
