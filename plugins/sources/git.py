"""Running git on a stranger's clone.

A clone's own configuration can name commands for git to run. So it is consulted only to resolve
names, which reads no object and runs nothing. Objects are read through an empty repository of ours.
"""

import os
import subprocess
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

from grader import InputError
from grader.translation import tr

SECONDS = 30
MAX_OUTPUT_BYTES = 60_000_000


class Clone(NamedTuple):
    folder: Path
    hash_name: str
    refs: dict[str, str]  # The object of each full name, and of HEAD if it has a commit.
    git: Callable[..., bytes]


@contextmanager
def opened(folder: Path) -> Iterator[Clone]:
    theirs = folder / ".git"
    _require_own_objects(theirs)

    def resolved(*arguments: str) -> list[str]:
        output = _git({"GIT_DIR": theirs}, "rev-parse", *arguments)
        return [line.decode(errors="replace") for line in output.split()]

    hash_name, *objects = resolved("--show-object-format", "--all", "--revs-only", "HEAD")
    refs = dict(zip([*resolved("--symbolic", "--all"), "HEAD"], objects, strict=False))
    with TemporaryDirectory(prefix="algograder-") as ours:
        _git({"GIT_DIR": ours}, "init", "--bare", "--template=", f"--object-format={hash_name}")
        places: dict[str, str | Path] = {
            "GIT_DIR": ours,
            "GIT_OBJECT_DIRECTORY": theirs / "objects",
            "GIT_SHALLOW_FILE": theirs / "shallow",
        }
        yield Clone(folder, hash_name, refs, partial(_git, places))


def _require_own_objects(theirs: Path) -> None:
    """Any of these could lead to a classmate's repository."""
    objects = theirs / "objects"
    if (
        not theirs.is_dir()
        or any(map(os.path.lexists, (objects / "info" / "alternates", theirs / "commondir")))
        or any(map(Path.is_symlink, chain((theirs, objects), objects.rglob("*"))))
    ):
        raise InputError(tr("it borrows from another repository; clone it afresh"))


def files_of(clone: Clone, commit: str) -> tuple[dict[str, tuple[bytes, int]], list[str]]:
    """Map each ordinary file to its object and size, and name the links and submodules."""
    blobs, others = {}, []
    for entry in clone.git("ls-tree", "-r", "-l", "-z", commit).split(b"\0")[:-1]:
        about, _, name = entry.partition(b"\t")
        mode, _, blob, size = about.split()
        if mode.startswith(b"100"):
            if not size.isdigit():
                raise InputError(
                    tr("it lacks some of its files; clone it in full, with no --filter")
                )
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
        "GIT_NO_LAZY_FETCH": "1",
        "GIT_REF_PARANOIA": "1",  # Lists names without looking for their objects.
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
            raise RuntimeError(tr("git is not installed")) from None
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
            reason = said or tr("it is too large, or too slow")
            raise InputError(tr("git cannot read it ({reason})", reason=reason))
    return output
