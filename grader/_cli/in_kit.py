"""The arguments of `grader check`, of which a kit supplies any that are left out."""

import os
from importlib.util import find_spec
from pathlib import Path

from grader._assignments.finding import (
    find_assignment,
    installed_assignments,
    is_assignment_reference,
)
from grader._assignments.translations import known
from grader._model.kit import FOLDER, enclosing_kit, read_manifest
from grader._support.errors import InputError
from grader._support.shell import as_typed
from grader._support.translation import ENGLISH, phrase, speaking, tr


def assignment_and_work(
    assignment: str | None, path: Path | None, language: str | None
) -> tuple[str | Path, Path]:
    """This runs before the command has set its language, so each error sets its own."""
    kit = enclosing_kit(Path.cwd())
    # An instructor who names an assignment inside a student's clone must get their own.
    if assignment and (not kit or _names_an_assignment(assignment, kit)):
        return assignment, path or Path()
    if not kit:
        problem = phrase(
            "this folder is not in a kit, so name the assignment: grader check ASSIGNMENT [PATH]"
        )
        with speaking(known(language or ENGLISH)):
            raise InputError(tr(problem))
    name = read_manifest(kit).assignment
    if find_spec("grader._kit"):  # Only an instructor has this, and much to lose.
        _require_trusted(kit, language)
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


def _names_an_assignment(reference: str, kit: Path) -> bool:
    """Whatever lies in a kit is a student's work, even if it looks like an assignment."""
    path = Path(reference).absolute()
    is_work = path.is_relative_to(kit) and ".." not in path.parts and path != kit / FOLDER
    if reference in installed_assignments():
        return True
    return not (is_work or path.resolve() == kit) and is_assignment_reference(reference)


def _require_trusted(kit: Path, language: str | None) -> None:
    from grader._kit.trust import is_trusted

    if is_trusted(kit):
        return
    with speaking(known(language or ENGLISH)):
        raise InputError(
            tr(
                "this kit is not as `grader kit` wrote it here, and its own code would run "
                "unconfined; name your assignment, as in `grader check ASSIGNMENT .`, "
                "or run `grader check {folder}` if you trust it",
                folder=as_typed(os.path.relpath(kit / FOLDER)),
            )
        )
