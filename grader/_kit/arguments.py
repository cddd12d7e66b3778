"""The arguments of `grader check`, of which a kit supplies any that are left out."""

from pathlib import Path

from grader._assignments.finding import is_assignment_reference
from grader._support.errors import InputError

from .layout import FOLDER, enclosing_kit, read_manifest


def assignment_and_work(assignment: str | None, path: Path | None) -> tuple[str | Path, Path]:
    kit = enclosing_kit(Path.cwd())
    # An instructor who names an assignment inside a student's clone must get their own.
    if assignment and (not kit or is_assignment_reference(assignment)):
        return assignment, path or Path()
    if not kit:
        raise InputError(
            "this folder is not in a kit, so name the assignment: grader check ASSIGNMENT [PATH]"
        )
    name = read_manifest(kit).assignment
    if not assignment or assignment == name:
        return kit / FOLDER, path or kit
    if path:
        raise InputError(f"this kit is for {name}, not {assignment}; run `grader check [PATH]`")
    if not Path(assignment).exists():
        raise InputError(
            f"{assignment} does not exist; `grader check` alone grades this kit's {name}.py"
        )
    return kit / FOLDER, Path(assignment)
