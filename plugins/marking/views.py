"""What the page is sent. It is all data, which the page only ever sets as text."""

from collections.abc import Iterator

from msgspec.structs import asdict

from grader import Result
from grader.provisional.classroom import once_each, work_id
from grader.provisional.support import printable
from grader.translation import phrase, tr

from ..reports.findings import Problem, problems_of
from ..reports.listing import coloured_lines
from .attachments import attachment_views
from .changes import own_mark
from .desk import KEYS, Preferences
from .masks import Mask, mask_for
from .state import State, Wording, key_of

MOST_CHARACTERS = 300_000  # Of one student's code.
LONGEST_VALUE = 400
LOST = phrase("This file is no longer in the class's folder. Run `grader grade` again.")
View = dict[str, object]


def page_view(state: State, preferences: Preferences, key: str, seen: str, shown: str) -> View:
    """`seen` and `shown` are from the page's last view, so that it gets only what is new."""
    hidden = preferences.hide_names
    edition = f"{state.id}-{hidden}"
    view: View = {
        "seen": f"{edition}:{len(state.news)}",
        "hidden": hidden,
        "keys": [(each, preferences.keys[each]) for each in KEYS if each in preferences.keys],
    }
    their_edition, _, count = seen.partition(":")
    if their_edition == edition and count.isdecimal():
        news = list(dict.fromkeys(state.news[int(count) :]))
    else:
        view["class"] = _class_view(state, hidden)
        news = [*state.done, *state.uses]
    view["done"] = {key_of(s): s in state.done for s in news if isinstance(s, str)}
    view["uses"] = [(w, len(state.uses.get(w, ()))) for w in news if isinstance(w, Wording)]
    if key:
        graded = state.student(key)
        team = state.team_of(graded)
        mask = mask_for([graded, *state.teammates(graded)], team[0]) if hidden else Mask()
        view["student"] = {"key": key} | _student_view(state, team, mask, hidden)
        view["shown"] = f"{key}-{work_id(team[0])}-{edition}"
        if view["shown"] != shown:
            view["work"] = _work_view(state, team[0], mask)
    return view


def _class_view(state: State, hidden: bool) -> View:
    names = {key: graded.name or graded.student for key, graded in state.students.items()}
    remarks = [printable(f"{what} {why}") for what, why in state.remarks]
    if hidden:
        names = {key: tr("Student {number}", number=n) for n, key in enumerate(sorted(names), 1)}
        if remarks:  # They quote the tables, where a name can be spelt in any way.
            remarks = [tr("Some parts of the tables are not used. Show the names to see which.")]
    return {
        "title": state.graded_class.title,
        "items": list(state.graded_class.items.items()),
        "rubrics": [
            (item, [{"name": name} | asdict(level) for name, level in levels.items()])
            for item, levels in state.graded_class.rubrics.items()
        ],
        "students": [{"key": key, "name": name} for key, name in names.items()],
        "share": [key_of(student) for student in state.share],
        "remarks": remarks,
    }


def _student_view(state: State, team: list[Result], mask: Mask, hidden: bool) -> View:
    result, *others = team
    student, rows = result.student, state.rows(result.student)
    marking = state.marking(result, under_way=True)
    marks = [
        {
            "item": mark.item,
            "most": mark.max_points,
            "points": mark.points,
            "level": mark.level,
            "own": own_mark(state, student, mark.item),
            "isDue": mark.item in state.items_for(student),
            "marker": (
                ""
                if mark.item in state.share.get(student, ())
                else state.graded_class.marker_of(student, mark.item)
            ),
        }
        for mark in marking.marks
    ]
    groups = {g.title: len(g.students) for g in reversed(state.groups) if student in g.students}
    also_for = tr("Also for {students}", students=", ".join(r.name or r.student for r in others))
    return {
        "work": work_id(result),
        "team": (tr("For the whole team") if hidden else also_for) if others else "",
        "checks": [result.raw_score, result.max_from_checks],
        "marks": marks,
        "comments": list(_comments(state, team, mask)),
        "remarks": [mask.text(printable(why)) for why in marking.remarks],
        "unconfirmed": any(r.is_on_earlier_work(result) for r in rows if r.table == state.own),
        "groups": [(title, mask.text(title), size) for title, size in groups.items()],
    }


def _comments(state: State, team: list[Result], mask: Mask) -> Iterator[View]:
    result, items = team[0], state.graded_class.items
    rows = sorted(state.rows(result.student), key=lambda row: row.table != state.own)
    named = {row._replace(item=row.item_among(items)): row for row in rows}
    for row in (named[each] for each in once_each(list(named), result)):
        if wording := state.wording_of(row):
            file, line = row.place_in(result)
            users = state.uses.get(wording, set())
            yield {
                "row": row.key,
                "comment": wording,
                "shown": mask.text(wording.text),
                "file": file,
                "line": line,
                "marker": "" if row.table == state.own else printable(row.table),
                "others": len(users) - sum(each.student in users for each in team),
            }


def _work_view(state: State, result: Result, mask: Mask) -> View:
    """The part that no mark changes: what was handed in, and what the checks found."""
    files, room = [], MOST_CHARACTERS
    for file, source in result.sources.items():
        lines = coloured_lines(file, source[: max(room, 0)])
        lines = [[(kind, mask.span(kind, text)) for kind, text in line] for line in lines]
        title = mask.files.get(file, file)
        files.append({"file": file, "title": title, "lines": lines, "cut": len(source) > room})
        room -= len(source)
    return {
        "files": files,
        "attachments": attachment_views(state.graded_class, result, mask),
        "failures": [_failure(problem, mask) for problem in problems_of(result)],
        "notes": [mask.text(printable(note)) for note in (*result.flags, *result.notes)],
    }


def _failure(problem: Problem, mask: Mask) -> View:
    check, example = problem.lead, problem.lead.counterexample
    frame = example.traceback[-1] if example and example.traceback else check.location
    call = example.call[:LONGEST_VALUE] if example else ""
    message = "; ".join(problem.messages)
    message = f"{check.meaning} ({message})" if check.meaning else message
    return {
        "function": ", ".join(problem.functions),
        "message": printable(mask.text(message)[:LONGEST_VALUE]),
        "call": "\n".join(map(printable, call.split("\n"))),
        "hint": mask.text(check.diagnosis.hint) if check.diagnosis else "",
        "file": frame.file if frame else "",
        "line": frame.line if frame else 0,
    }


def script_words() -> dict[str, str]:
    """The page's scripts fill in the placeholders, with `say` in static/words.js."""
    return {
        "revise": tr("Change or remove"),
        "draft": tr("Save your comment first, or cancel it."),
        "fromItem": tr("from {item}"),
        "forStudent": tr("For this student"),
        "everywhere": tr("For all {size} students who have it"),
        "choose": tr("For whom?"),
        "chooseScope": tr("Other students have this comment. Choose who gets the new points."),
        "forGroup": tr("For all {size} in the group: {title}"),
        "badPoints": tr("Not saved. The points must be a number."),
        "progress": tr("{done} of {total} marked"),
        "noItems": tr("The course's file has no `manual` items, so you can only comment."),
        "inDoubt": tr("In doubt"),
        "remark": tr("This student {why}."),
        "badMark": tr("Not saved. The mark for {item} must be a number."),
        "stopped": tr("Press Esc or click to go on."),
        "unused": tr("These keys were not used: {keys}"),
        "tooEarly": tr("The page was not ready for that."),
        "noBox": tr("Nothing here is left to mark. To change a mark, click its box."),
        "noServer": tr(
            "The server does not answer. Start `grader review` again, and open its new address."
        ),
        "saving": tr("Saving…"),
        "failed": tr("Not saved. {why}"),
        "saved": tr("Saved"),
        "unsaved": tr("Not saved"),
        "cut": tr("The rest is too long to show."),
        "noCode": tr("There is no code to show."),
        "noScore": tr("No score"),
        "passed": tr("Every check passed."),
        "line": tr("line {line}"),
        "badLevel": tr("Not saved. {item} has levels: press a key from 1 to {most}."),
        "yourShare": tr("Your share"),
        "theRest": tr("The rest of the class"),
        "shareProgress": tr("{done} of your {total} marked"),
        "dealtTo": tr("for {marker}"),
        "open": tr("Open in a new tab"),
        "download": tr("Download"),
        "notShown": tr("This file cannot be shown here."),
        "notKept": tr(
            "This file is empty, unreadable, or past the limits on size and number. "
            "It was not kept, so look for it in the download."
        ),
        "lost": tr(LOST),
        "mayName": tr("Names cannot be blanked in PDFs and pictures."),
        "showAnyway": tr("Show them anyway"),
    }
