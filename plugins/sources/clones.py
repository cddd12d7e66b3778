"""A folder of git clones, each graded at its last commit before the deadline.

A clone's own configuration can name commands for git to run. So it is consulted only to resolve
HEAD, which reads no object and runs nothing. Objects are read through an empty repository of ours.
"""

import os
import subprocess
import threading
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from itertools import chain, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from msgspec.structs import replace

from grader import Handin, InputError, Person, Source, Submission

from . import folder
from .files import WORK, gather, noted

SECONDS = 30
MAX_OUTPUT_BYTES = 60_000_000


def _is_clone(entry: Path) -> bool:
    return entry.is_dir() and os.path.lexists(entry / ".git")


def recognises(entries: Sequence[Path]) -> bool:
    # Some students zip their .git along with their work: that is still a plain folder.
    work = [entry for entry in entries if entry.is_dir() or WORK.search(entry.name)]
    return 2 * sum(map(_is_clone, work)) > len(work)


def read(entries: Sequence[Path]) -> Iterator[Handin | tuple[str, str]]:
    clones = [entry for entry in entries if _is_clone(entry)]
    # Repositories are named COURSE-ASSIGNMENT-USERNAME.
    columns = zip(*(clone.name.split("-")[:-1] for clone in clones), strict=False)
    shared = len(list(takewhile(lambda words: len(set(words)) == 1, columns)))
    for entry in entries:
        if _is_clone(entry):
            username = entry.name.split("-", shared)[-1]
            person = Person(entry.name, {"student": entry.name, "github": username})
            yield Handin(entry.name, entry.name, partial(_read_clone, entry / ".git"), person)
        else:
            yield from folder.read([entry])


def _read_clone(theirs: Path, deadline: datetime | None) -> Submission:
    objects = theirs / "objects"
    _require_own_objects(theirs)
    found = _git({"GIT_DIR": theirs}, "rev-parse", "--show-object-format", "--revs-only", "HEAD")
    hash_name, *head = found.decode().split()
    if not head:
        raise InputError("it has no commit")
    with TemporaryDirectory(prefix="algograder-") as ours:
        _git({"GIT_DIR": ours}, "init", "--bare", "--template=", f"--object-format={hash_name}")
        places: dict[str, str | Path] = {
            "GIT_DIR": ours,
            "GIT_OBJECT_DIRECTORY": objects,
            "GIT_SHALLOW_FILE": theirs / "shallow",
        }
        git = partial(_git, places)
        until = [f"--min-age={int(deadline.timestamp())}"] if deadline else []
        last = git("rev-list", "--timestamp", "--first-parent", "-1", *until, head[0]).split()
        if not last:
            raise InputError(
                "it has no commit before the deadline; give an extension, or a `submitted` time"
            )
        commit = last[1].decode()
        blobs, others = _blobs(git("ls-tree", "-r", "-l", "-z", commit))

        def fetch(names: list[str]) -> Iterator[bytes]:
            ids = b"".join(blobs[name][0] + b"\n" for name in names)
            output, start = git("cat-file", "--batch", given=ids), 0
            for name in names:
                start = output.index(b"\n", start) + 1
                yield output[start : start + blobs[name][1]]
                start += blobs[name][1] + 1

        submission = gather({name: size for name, (_, size) in blobs.items()}, fetch)
    if others:
        submission = noted(submission, f"links and submodules are not followed: {others[0]!r}")
    later = "; later commits are past the deadline" if commit != head[0] else ""
    version = f"at commit {commit[:12]}{later}"
    submission = replace(submission, late_work=bool(later))
    if submission.files or submission.notes:
        return replace(submission, version=version)
    return noted(submission, f"there is no Python file {version}")


def _require_own_objects(theirs: Path) -> None:
    """Any of these could lead to a classmate's repository."""
    objects = theirs / "objects"
    if (
        not theirs.is_dir()
        or any(map(os.path.lexists, (objects / "info" / "alternates", theirs / "commondir")))
        or any(map(Path.is_symlink, chain((theirs, objects), objects.rglob("*"))))
    ):
        raise InputError("it borrows from another repository; clone it afresh")


def _blobs(listing: bytes) -> tuple[dict[str, tuple[bytes, int]], list[str]]:
    """Map each ordinary file to its object and size, and name the links and submodules."""
    blobs, others = {}, []
    for entry in listing.split(b"\0")[:-1]:
        about, _, name = entry.partition(b"\t")
        mode, _, blob, size = about.split()
        if mode.startswith(b"100"):
            if not size.isdigit():
                raise InputError("it lacks some of its files; clone it in full, with no --filter")
            blobs[name.decode(errors="replace")] = (blob, int(size))
        else:
            others.append(name.decode(errors="replace"))
    return blobs, others


def _git(places: dict[str, str | Path], *arguments: str, given: bytes = b"") -> bytes:
    environment = {key: value for key, value in os.environ.items() if not key.startswith("GIT_")}
    environment |= {key: str(value) for key, value in places.items()}
    environment |= {
        "GIT_CONFIG_NOSYSTEM": "1",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_ALLOW_PROTOCOL": "none",
        "GIT_ALLOC_LIMIT": "500m",
    }
    pipe = subprocess.PIPE
    with TemporaryFile() as request, TemporaryFile() as errors:
        request.write(given)
        request.seek(0)
        try:
            git = subprocess.Popen(
                ["git", *arguments], stdin=request, stdout=pipe, stderr=errors, env=environment
            )
        except FileNotFoundError:
            raise RuntimeError("git is not installed") from None
        # A few small objects can list as billions of files, and a named pipe can block for ever.
        timer = threading.Timer(SECONDS, git.kill)
        timer.start()
        try:
            assert git.stdout
            with git:
                output = git.stdout.read(MAX_OUTPUT_BYTES)
                if len(output) == MAX_OUTPUT_BYTES:
                    git.kill()
        finally:
            timer.cancel()
            timer.join()
        if git.returncode:
            errors.seek(0)
            said = errors.readline(200).decode(errors="replace").strip()
            raise InputError(f"git cannot read it ({said or 'it is too large, or too slow'})")
    return output


SOURCE = Source(
    "git",
    recognises,
    read,
    "each clone is graded at its last commit before the deadline, but students can backdate "
    "commits; to be sure, clone at the deadline",
)
