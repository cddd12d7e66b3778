"""What a run leaves in class.json about who was graded."""

import hashlib
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from grader._support.text import printable
from grader._support.translation import tr

from ..collecting.class_list import ClassList
from ..folder import KEPT_GRADEBOOK, Graded, Record
from ..grading.progress import ClassProgress
from ..marks.sharing import deal
from ..policy.scores import Policy, Terms
from ..students import Student
from ..tables.reading import is_workbook


def record_of(
    run: ClassProgress, students: Sequence[Student], listed: ClassList, *, in_term: bool
) -> Record:
    outcomes, policy = run.outcomes, run.grader.policy
    keeps_terms = bool(policy.manual) or in_term
    authors = Counter(map(_handin, students))
    why = tr("has a result from an earlier run, which is kept but not counted")
    earlier = [
        (name, why) for name in sorted(run.grader.folder.stored_students() - outcomes.keys())
    ]
    graded = tuple(
        _graded(s, run, listed, authors, keeps_terms=keeps_terms)
        for s in students
        if s.id in outcomes
    )
    return replace(
        run.previous,
        title=run.grader.suite.assignment.title,
        language=run.grader.suite.assignment.settings.language,
        finished=True,
        students=graded,
        dealt=_dealt(graded, policy, run.previous),
        policy=policy if keeps_terms else None,
        in_term=in_term,
        without_work=tuple(_absent(s) for s in students if in_term and s.id not in outcomes),
        absent=tuple((s.id, s.name) for s in students if s.id not in outcomes),
        remarks=tuple((printable(what), printable(why)) for what, why in run.remarks + earlier),
        gradebook=hashlib.sha256(listed.gradebook).hexdigest() if listed.gradebook else "",
        gradebook_file=_kept_name(listed.gradebook, run.previous),
    )


def _graded(
    student: Student,
    run: ClassProgress,
    listed: ClassList,
    authors: Counter[str],
    *,
    keeps_terms: bool,
) -> Graded:
    in_gradebook = student.row is not None and student.row < listed.in_gradebook
    ids = {kind: printable(text) for kind, text in student.person.ids.items()}
    shared = _handin(student) if authors[_handin(student)] > 1 else ""
    outcome = run.outcomes[student.id]
    return Graded(
        student.id,
        outcome.score,
        row=student.row if in_gradebook else None,
        origin=student.handin.origin if in_gradebook and student.handin else "",
        to_mark=outcome.to_mark,
        held=student.held,
        no_code=bool(student.handin) and not outcome.has_code,
        excused=student.terms.excused is not None,
        unmatched=bool(listed.people) and student.row is None,
        basis=outcome.basis,
        name=student.name,
        ids={} if ids == {"student": student.id} else ids,
        teams=tuple(map(printable, filter(None, (student.person.group, shared)))),
        terms=student.terms if keeps_terms and student.terms != Terms() else None,
    )


def _absent(student: Student) -> Graded:
    """They may have work after all, if the download or the gradebook has something of theirs."""
    return Graded(
        student.id,
        None,
        name=student.name,
        ids={kind: printable(text) for kind, text in student.person.ids.items()},
        terms=student.terms,
        no_code=bool(student.handin or student.terms.submitted),
    )


def _dealt(students: Sequence[Graded], policy: Policy, before: Record) -> dict[str, dict[str, str]]:
    """Deal items that have the same markers together, so that one of them reads each student."""
    earlier = before.policy.markers if before.policy else {}
    teams = {each.student: each.teams for each in students}
    dealt: dict[str, dict[str, str]] = {}
    for markers in dict.fromkeys(policy.markers.values()):
        items = [item for item in policy.markers if policy.markers[item] == markers]
        kept = {}
        for item in items:
            # When its markers change, what is still to mark is dealt afresh.
            is_settled, place = {*earlier.get(item, ())} == {*markers}, [*policy.manual].index(item)
            for each in students:
                marker = before.marker_of(each.student, item)
                is_marked = each.basis and each.basis.marks[place] is not None
                if marker in markers and (is_settled or is_marked):
                    kept[each.student] = marker
        dealt |= dict.fromkeys(items, deal(teams, markers, kept))
    return dealt


def _handin(student: Student) -> str:
    return f"{student.batch}/{student.handin.origin}" if student.handin else ""


def _kept_name(gradebook: bytes, previous: Record) -> str:
    if not gradebook:
        return previous.gradebook_file
    return KEPT_GRADEBOOK.replace(".csv", ".xlsx") if is_workbook(gradebook) else KEPT_GRADEBOOK
