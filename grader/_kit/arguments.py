"""The arguments of `grader check`, of which a kit supplies any that are left out."""

from pathlib import Path

from grader._assignments.finding import find_assignment, is_assignment_reference
from grader._assignments.translations import known
from grader._support.errors import InputError
from grader._support.translation import ENGLISH, phrase, speaking, tr

from .layout import FOLDER, enclosing_kit, read_manifest


def assignment_and_work(
    assignment: str | None, path: Path | None, language: str | None
) -> tuple[str | Path, Path]:
    """This runs before the command has set its language, so each error sets its own."""
    kit = enclosing_kit(Path.cwd())
    # An instructor who names an assignment inside a student's clone must get their own.
    if assignment and (not kit or is_assignment_reference(assignment)):
        return assignment, path or Path()
    if not kit:
        problem = phrase(
            "this folder is not in a kit, so name the assignment: grader check ASSIGNMENT [PATH]"
        )
        with speaking(known(language or ENGLISH)):
            raise InputError(tr(problem))
    name = read_manifest(kit).assignment
    if not assignment or assignment == name:
        return kit / FOLDER, path or kit
    if path:
        problem = phrase("this kit is for {name}, not {given}; run `grader check [PATH]`")
    elif not Path(assignment).exists():
        problem = phrase("{given} does not exist; `grader check` alone grades this kit's {name}.py")
    else:
        return kit / FOLDER, Path(assignment)
    with find_assignment(kit / FOLDER, language).speaking():
        raise InputError(tr(problem, name=name, given=assignment))
