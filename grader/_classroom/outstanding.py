"""What a class's record leaves for the instructor to see to."""

from grader._plugins.contracts import Remark

from .folder import Record


def ungraded(record: Record) -> list[str]:
    """List the students on whom the grader failed."""
    return [each.student for each in record.students if each.score is None and not each.to_mark]


def all_remarks(record: Record) -> tuple[Remark, ...]:
    return *record.remarks, *record.mark_remarks, *record.upload_remarks
