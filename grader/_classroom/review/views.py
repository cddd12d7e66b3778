"""What the page is sent. It is all data, which the page only ever sets as text."""

from collections import Counter
from collections.abc import Iterator

from grader._model.result import CheckResult, Result
from grader._support.text import printable

from ..colouring import coloured_lines
from ..folder import ClassFolder, Graded
from ..mark_tables import work_id
from ..marking import is_on_earlier_work, marking_of, place_of
from .changes import own_marks, wording_of
from .state import State, key_of, student_with

MOST_CHARACTERS = 300_000  # Of one student's code.
LONGEST_VALUE = 400
View = dict[str, object]


def class_view(state: State) -> View:
    uses = Counter(
        wording
        for student in state.marks.rows
        for wording in dict.fromkeys(wording_of(row, state) for row in state.marks.of(student))
        if wording and wording.text
    )
    return {
        "title": state.record.title,
        "items": list(state.record.items.items()),
        "students": [
            {"key": key_of(s.student), "name": s.name or s.student, "done": _is_done(s, state)}
            for s in state.record.students
        ],
        "comments": [{"comment": wording, "uses": count} for wording, count in uses.items()],
        "remarks": [printable(f"{what} {why}") for what, why in state.marks.remarks],
    }


def _is_done(graded: Graded, state: State) -> bool:
    rows, items = state.marks.of(graded.student), state.record.items
    if graded.terms and graded.terms.score is not None:
        return True
    if not rows:
        return False
    result = state.folder.required_result(graded.student)
    marked = all(mark.points is not None for mark in marking_of(rows, items, result).marks)
    return marked and not any(is_on_earlier_work(row, result) for row in rows)


def student_view(state: State, key: str) -> View:
    result, *others = state.team_of(state.student(key))
    student, rows = result.student, state.marks.of(result.student)
    marking = marking_of(rows, state.record.items, result, under_way=True)
    marks = [
        {
            "item": mark.item,
            "most": mark.max_points,
            "points": mark.points,
            "own": next((row.points for row in own_marks(state, student, mark.item)), None),
        }
        for mark in marking.marks
    ]
    groups = {g.title: len(g.students) for g in reversed(state.groups()) if student in g.students}
    return {
        "key": key,
        "work": work_id(result.submission_digest),
        "names": [text for each in (result, *others) for text in (each.student, each.name)],
        "team": [each.name or each.student for each in others],
        "checks": [result.raw_score, result.max_score - sum(m.max_points for m in result.marks)],
        "marks": marks,
        "comments": list(_comments(state, result)),
        "remarks": [printable(why) for why in marking.remarks],
        "unconfirmed": any(is_on_earlier_work(row, result) for row in state.own_rows(student)),
        "groups": list(groups.items()),
    }


def _comments(state: State, result: Result) -> Iterator[View]:
    for row in state.marks.of(result.student):
        if wording := wording_of(row, state):
            file, line = place_of(row, result)
            marker = "" if row.table == state.table.name else printable(row.table)
            yield {"row": row.key, "comment": wording, "file": file, "line": line, "marker": marker}


def work_view(folder: ClassFolder, key: str) -> View:
    """The part that no mark changes: the code, and what the checks found."""
    record = folder.record() or folder.finished_record()
    result = folder.required_result(student_with(key, record).student)
    files, room = [], MOST_CHARACTERS
    for file, source in result.sources.items():
        lines = coloured_lines(file, source[: max(room, 0)])
        files.append({"file": file, "lines": lines, "cut": len(source) > room})
        room -= len(source)
    # Checks of one function mostly fail for one reason, so show each kind of failure once.
    failures: dict[object, CheckResult] = {}
    for check in result.checks:
        if check.status not in ("passed", "skipped"):
            subject = check.function if check.counterexample else check.message
            failures.setdefault((subject, check.status, check.kind), check)
    return {
        "work": work_id(result.submission_digest),
        "files": files,
        "failures": list(map(_failure, failures.values())),
        "notes": [printable(note) for note in (*result.flags, *result.notes)],
    }


def _failure(check: CheckResult) -> View:
    example = check.counterexample
    frame = example.traceback[-1] if example and example.traceback else check.location
    call = example.call[:LONGEST_VALUE] if example else ""
    return {
        "function": check.function,
        "message": printable(check.message[:LONGEST_VALUE]),
        "call": "\n".join(map(printable, call.split("\n"))),
        "hint": check.diagnosis.hint if check.diagnosis else "",
        "file": frame.file if frame else "",
        "line": frame.line if frame else 0,
    }
