"""How a student's files that are not code become part of their result."""

import hashlib

from grader._model.result import Attachment, Result
from grader._model.submission import Submission


def attachments_of(work: Submission) -> tuple[Attachment, ...]:
    return tuple(
        Attachment(name, hashlib.sha256(content).hexdigest() if content else "")
        for name, content in sorted(work.attachments.items())
    )


def work_digest(
    work: Submission, attachments: tuple[Attachment, ...], batch: int, stored: Result | None
) -> str:
    """Give `work.digest`, unless an earlier release knew this same work by its code alone.

    Marks and exceptions name that digest, so it stands until the attachments first change.
    """
    if not stored or stored.submission_digest != work.code_digest:
        return work.digest
    if stored.attachments is None:
        is_same = batch == next((each.number for each in stored.attempts if each.counts), 1)
    else:
        is_same = {each.digest for each in stored.attachments} == {e.digest for e in attachments}
    return work.code_digest if is_same else work.digest
