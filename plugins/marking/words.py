"""What the page's scripts say. They fill in the placeholders, with `say` in static/words.js."""

from grader.translation import tr


def script_words() -> dict[str, str]:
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
    }
