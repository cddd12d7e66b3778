"""The inputs of a run: those that are given, the course file's, and those of the run before."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from filecmp import cmp
from pathlib import Path

from grader._assignments.finding import find_assignment, installed_assignments
from grader._model.assignment import Assignment
from grader._support.errors import InputError
from grader._support.shell import as_typed
from grader._support.translation import tr
from grader._support.yaml import place_of

from .folder import ClassFolder, Inputs, Record
from .request import Options, Request


def assignment_for(reference: str | None, options: Options) -> Assignment:
    inputs = _earlier(options).inputs
    language = options.language or (inputs.language if inputs else None)
    if reference:
        return find_assignment(reference, language)
    if not inputs:
        raise InputError(
            tr(
                "there is no run in {out} to repeat; give ASSIGNMENT and SUBMISSIONS",
                out=options.out,
            )
        )
    is_path = "/" in inputs.assignment
    found = _located(inputs.assignment, inputs, options.out) if is_path else inputs.assignment
    return find_assignment(found, language)


def request_for(assignment: Assignment, options: Options) -> Request:
    """Raises InputError for a run that would drop something which graded the class."""
    request = _with_the_courses(Request(**vars(options), assignment=assignment))
    if (record := _earlier(options)).assignment == assignment.name:
        request = _with_earlier(request, record)
    if not request.submissions:
        raise InputError(tr("give SUBMISSIONS, or name them in the course's file"))
    return request


def inputs_of(request: Request) -> Inputs:
    assignment, out = request.assignment, request.out.resolve()

    def stored(path: Path) -> str:
        with suppress(ValueError):  # It may be on another drive.
            return "./" + Path(os.path.relpath(_absolute(path), out)).as_posix()
        return _absolute(path).as_posix()

    names = {folder.resolve(): name for name, folder in installed_assignments().items()}
    place = assignment.course_file or assignment.folder
    return Inputs(
        str(out),
        names.get(place) or stored(place),
        assignment.course_file is not None,
        tuple(map(stored, request.submissions)),
        tuple(map(stored, request.rosters)),
        tuple(map(stored, request.adjustments)),
        stored(request.gradebook) if request.gradebook else "",
        request.source,
        request.language,
    )


def dropping(out: Path, what: str) -> InputError:
    return InputError(
        tr(
            "{out} was graded with {what}, which this run would drop; give that too, "
            "or add --replace to grade with only what you name",
            out=out,
            what=what,
        )
    )


def _earlier(options: Options) -> Record:
    record = None if options.replace else ClassFolder(options.out).record()
    return record or Record(assignment="")


def _with_the_courses(request: Request) -> Request:
    course, file = request.assignment.course, request.assignment.course_file
    if not (course and file):
        return request

    def paths(key: str) -> tuple[Path, ...]:
        names = getattr(course, key) or ()
        found = [file.parent / name for name in ([names] if isinstance(names, str) else names)]
        for path in found:
            if not path.exists():
                where = place_of(file, key)
                raise InputError(tr("{where}: {path} does not exist", where=where, path=path))
        return tuple(found)

    return replace(
        request,
        submissions=request.submissions or paths("submissions"),
        rosters=_distinct([*paths("roster"), *request.rosters]),
        adjustments=_distinct([*paths("adjustments"), *request.adjustments]),
        gradebook=request.gradebook or next(iter(paths("gradebook")), None),
        column=request.column or str(course.column) or None,
    )


def _with_earlier(request: Request, record: Record) -> Request:
    out, inputs = request.out, record.inputs or Inputs("", "")

    def located(names: Iterable[str]) -> tuple[Path, ...]:
        return tuple(_located(name, inputs, out) for name in names)

    if inputs.has_course_file and not request.assignment.course_file:
        raise dropping(out, as_typed(_located(inputs.assignment, inputs, out)))
    downloads = located(inputs.submissions)
    submissions = request.submissions or downloads
    rosters = _left_out(located(inputs.rosters), request.rosters, out)
    adjustments = _left_out(located(inputs.adjustments), request.adjustments, out)
    gradebook = None
    if record.gradebook and not request.gradebook:
        first = _located(inputs.gradebook, inputs, out)
        gradebook = first if first.is_file() else out / record.gradebook_file
    return replace(
        request,
        submissions=submissions,
        rosters=(*rosters, *request.rosters),
        adjustments=(*adjustments, *request.adjustments),
        gradebook=request.gradebook or gradebook,
        column=request.column or record.column,
        source=request.source or inputs.source,
        language=request.language or inputs.language,
        remembered=(*rosters, *adjustments, *filter(None, [gradebook])),
        replaced=_replaced(downloads, submissions, out),
    )


def _left_out(earlier: Sequence[Path], given: Sequence[Path], out: Path) -> tuple[Path, ...]:
    left_out = tuple(path for path in earlier if not any(_is_same(path, each) for each in given))
    for path in left_out:
        if not path.is_file():
            raise InputError(
                tr(
                    "{out} was graded with {path}, which is gone; put it back, "
                    "or add --replace to grade with only what you name",
                    out=out,
                    path=path,
                )
            )
    return left_out


def _replaced(earlier: Sequence[Path], given: Sequence[Path], out: Path) -> tuple[Path, ...]:
    """A new download may stand in an earlier one's place, but none may go or change places."""
    replaced = []
    for position, path in enumerate(earlier):
        places = [place for place, each in enumerate(given) if _is_same(path, each)]
        if len(given) < len(earlier) and not places:
            raise dropping(out, as_typed(path))
        if not places:
            replaced.append(path)
        elif position not in places and len(given) >= len(earlier):
            raise InputError(
                tr(
                    "{out} was graded with the downloads in the order {downloads}; "
                    "keep to it, or add --replace to grade with only what you name",
                    out=out,
                    downloads=" ".join(map(as_typed, earlier)),
                )
            )
    return tuple(replaced)


def _located(name: str, inputs: Inputs, out: Path) -> Path:
    """The folder may have moved with its inputs, or without them."""
    places = [Path(os.path.normpath(Path(base, name))) for base in (out.resolve(), inputs.folder)]
    path = next(filter(Path.exists, places), places[0])
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def _absolute(path: Path) -> Path:
    """Keep a link's own name, as it may lead to a newer file next time."""
    return path.parent.resolve() / path.name if path.is_symlink() else path.resolve()


def _is_same(one: Path, other: Path) -> bool:
    if one.resolve() == other.resolve():
        return True
    return one.is_file() and other.is_file() and cmp(one, other, shallow=False)


def _distinct(paths: Sequence[Path]) -> tuple[Path, ...]:
    return tuple({path.resolve(): path for path in paths}.values())
