"""Finding code that a clone holds outside the line of commits that is graded."""

import hashlib
from collections.abc import Iterator

from grader import read_submission

from .git import Clone, files_of

_CODE = [f":(icase)*.{suffix}" for suffix in ("py", "ipynb", "c", "cc", "cpp", "h", "java")]
_KINDS = {"refs/heads/": "branch", "refs/remotes/": "branch", "refs/tags/": "tag"}
_MOST_REFS = 20


def ungraded_code(clone: Clone, tip: str, until: list[str]) -> Iterator[str]:
    """Name each such place. `until` holds git's options for the commits that count."""
    if name := _uncommitted(clone):
        yield f"{name!r} has changes that are not committed"
    others = {
        target: f"the {kind} {ref.removeprefix(prefix)!r}"
        for ref, target in reversed(clone.refs.items())  # So that a local name is preferred.
        for prefix, kind in _KINDS.items()
        if ref.startswith(prefix) and target != tip and not ref.endswith("/HEAD")
    }
    for target, place in list(others.items())[-_MOST_REFS:]:
        search = ("rev-list", "--ignore-missing", "-1", *until, target, f"^{tip}", "--", *_CODE)
        # A branch that was squashed into the graded one has other commits, but the same code.
        if clone.git(*search) and clone.git(
            "diff-tree", "-r", "--name-only", tip, target, "--", *_CODE
        ):
            yield f"{place} has other code"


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
