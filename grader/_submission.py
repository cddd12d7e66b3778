"""What a student handed in, as data."""

import hashlib

from msgspec import Struct


class Submission(Struct, frozen=True):
    """One student's files, by relative path with forward slashes."""

    student: str
    files: dict[str, bytes]
    # What was left out on reading, and why: a link, a broken archive, a file past a limit.
    notes: tuple[str, ...] = ()

    @property
    def digest(self) -> str:
        """Identify the content, whoever handed it in."""
        return digest_of(self.files)


def digest_of(files: dict[str, bytes]) -> str:
    summary = [(name, hashlib.sha256(content).hexdigest()) for name, content in files.items()]
    return hashlib.sha256(ascii(sorted(summary)).encode()).hexdigest()
