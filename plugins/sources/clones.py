"""A folder of git clones, each graded at its last commit before the deadline."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from grader import Handin, InputError, Person, Source, Submission, read_submission
from grader.provisional.kinds import languages
from grader.translation import phrase, tr

from . import folder
from .folder import gather, noted, shared_start, work_suffix
from .git import Clone, files_of, opened

_BRANCH = phrase("the branch {name!r} has other code")
_TAG = phrase("the tag {name!r} has other code")
_SENTENCES = {"refs/heads/": _BRANCH, "refs/remotes/": _BRANCH, "refs/tags/": _TAG}
_MOST_REFS = 20


def _is_clone(entry: Path) -> bool:
    return entry.is_dir() and os.path.lexists(entry / ".git")


def recognises(entries: Sequence[Path]) -> bool:
    # Some students zip their .git along with their work: that is still a plain folder.
    work = [entry for entry in entries if entry.is_dir() or work_suffix(entry.name)]
    return 2 * sum(map(_is_clone, work)) > len(work)


def read(entries: Sequence[Path], branch: str = "") -> Iterator[Handin | tuple[str, str]]:
    clones = [entry for entry in entries if _is_clone(entry)]
    # Repositories are named COURSE-ASSIGNMENT-USERNAME.
    shared = len(shared_start((clone.name for clone in clones), "-"))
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
                tr(
                    "it is a shallow clone, which lacks the commits before the deadline; "
                    "run `git fetch --unshallow` in it"
                )
            )
        if not commit:
            raise InputError(
                tr("it has no commit before the deadline; give an extension, or a `submitted` time")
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
        note = tr("links and submodules are not followed: {name!r}", name=others[0])
        submission = noted(submission, note)
    has_later, flags, besides = commit != tip, [], []
    if has_later:
        besides.append(tr("later commits are past the deadline"))
    if elsewhere:
        besides.append(elsewhere)
        flags.append(tr("the work may be elsewhere in the clone: {places}", places=elsewhere))
    submission = replace(submission, late_work=has_later, flags=tuple(flags))
    if submission.files or submission.notes:
        version = tr("at commit {commit}", commit=commit[:12])
        return replace(submission, version="; ".join([version, *besides]))
    note = tr("there is no code at commit {commit}", commit=commit[:12])
    return noted(submission, "; ".join([note, *besides]))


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
        raise InputError(
            tr("it has no branch or tag {branch!r}; fetch it, or change `branch`", branch=branch)
        )
    if clone.refs:
        other = next(iter(clone.refs)).split("/", 2)[-1]
        raise InputError(
            tr("its HEAD has no commit; check out {branch!r}, or set `branch`", branch=other)
        )
    raise InputError(tr("it has no commit"))


SOURCE = Source(
    "git",
    recognises,
    read,
    phrase(
        "each clone is graded at its last commit before the deadline, but students "
        "can backdate commits; to be sure, clone at the deadline"
    ),
    read_branch=read,
)


def ungraded_code(clone: Clone, tip: str, until: list[str]) -> Iterator[str]:
    """Name each place with code that is not graded. `until` has git's options for the deadline."""
    if name := _uncommitted(clone):
        yield tr("{name!r} has changes that are not committed", name=name)
    others = {
        target: tr(sentence, name=ref.removeprefix(prefix))
        for ref, target in reversed(clone.refs.items())  # So that a local name is preferred.
        for prefix, sentence in _SENTENCES.items()
        if ref.startswith(prefix) and target != tip and not ref.endswith("/HEAD")
    }
    code = _patterns_of_code()
    for target, said in list(others.items())[-_MOST_REFS:]:
        search = ("rev-list", "--ignore-missing", "-1", *until, target, f"^{tip}", "--", *code)
        # A branch that was squashed into the graded one has other commits, but the same code.
        if clone.git(*search) and clone.git(
            "diff-tree", "-r", "--name-only", tip, target, "--", *code
        ):
            yield said


def _patterns_of_code() -> list[str]:
    known = (s for each in languages().values() for s in (*each.suffixes, *each.other_suffixes))
    return [f":(icase)*{suffix}" for suffix in {".py", ".ipynb", *known}]


def _uncommitted(clone: Clone) -> str | None:
    """Compare by hash, as `git status` would run the clone's own filters."""
    files = files_of(clone, clone.refs["HEAD"])[0] if "HEAD" in clone.refs else {}
    committed = {blob.decode() for blob, _ in files.values()}
    for name, content in read_submission(clone.folder).files.items():
        forms = content, content.replace(b"\r\n", b"\n")  # Git on Windows changes line ends.
        blobs = (hashlib.new(clone.hash_name, b"blob %d\0%b" % (len(f), f)) for f in forms)
        if (clone.folder / name).is_file() and committed.isdisjoint(b.hexdigest() for b in blobs):
            return name
    return None
