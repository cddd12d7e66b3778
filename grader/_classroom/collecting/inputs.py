"""The inputs of a run: those that are given, the course file's, and those of the run before."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from filecmp import cmp
from pathlib import Path

from grader._assignments.courses import Week
from grader._assignments.finding import find_assignment, installed_assignments
from grader._model.assignment import Assignment
from grader._plugins.contracts import Person
from grader._support.errors import InputError
from grader._support.shell import as_typed
from grader._support.translation import tr

from ..folder import ClassFolder, Inputs, Record, file_digest
from ..policy.adjustments import Weeks
from ..policy.scores import SlipDays

TERM_RECORD = "term.json"


@dataclass(frozen=True)
class Options:
    """The options of `grader grade`."""

    out: Path
    submissions: tuple[Path, ...] = ()  # Successive attempts.
    source: str | None = None
    rosters: tuple[Path, ...] = ()
    gradebook: Path | None = None
    column: str | None = None
    adjustments: tuple[Path, ...] = ()
    language: str | None = None
    jobs: int | None = None
    cluster: str | None = None
    release: bool = False
    unconfined: bool = False
    replace: bool = False  # Whether to forget the inputs of earlier runs.


@dataclass(frozen=True)
class InTerm:
    """What a term adds to the grading of one of its weeks."""

    weeks: Weeks
    slip_days: Callable[[Person], SlipDays | None]
    id_of: Callable[[Person], str]  # In the term's table, if an earlier week has met them.


@dataclass(frozen=True, kw_only=True)
class Request(Options):
    """The options, with what the course's file and the class's folder add to them."""

    assignment: Assignment
    remembered: tuple[Path, ...] = ()  # The tables that only the folder names.
    replaced: tuple[Path, ...] = ()  # Earlier downloads, for which others stand.
    overwritten: tuple[Path, ...] = ()  # Zips that have the same name, but other content.
    week: InTerm | None = None

    @property
    def tables(self) -> tuple[Path, ...]:
        return (*self.rosters, *self.adjustments, *filter(None, [self.gradebook]))

    @property
    def weeks(self) -> Weeks:
        """Outside a term, a table of exceptions may call the assignment by any of its names."""
        if self.week:
            return self.week.weeks
        assignment, file = self.assignment, self.assignment.course_file
        return Weeks((self.out.name, assignment.name, assignment.title, file.stem if file else ""))

    def own_paths(self) -> set[Path]:
        """These may lie among the submissions, and are no student's."""
        paths = (self.out, *self.submissions, *self.tables, self.assignment.course_file)
        return {self.assignment.folder, *(path.resolve() for path in paths if path)}


def assignment_for(reference: str | None, options: Options) -> tuple[Assignment, Options]:
    """The first argument may also be a download, where the folder knows the assignment."""
    earlier, out = _earlier(options), options.out
    if (out / TERM_RECORD).exists():
        raise InputError(tr("{path} holds a term; name another --out", path=out))
    if (inputs := earlier.inputs) and earlier.in_term:
        command = command_for(earlier, out)
        raise InputError(
            tr("{path} is a week of a term; run `{command}`", path=out, command=command)
        )
    language = options.language or (inputs.language if inputs else None)
    if reference and inputs and _is_download(reference, inputs, out):
        options = replace(options, submissions=(Path(reference), *options.submissions))
    elif reference:
        return find_assignment(reference, language), options
    if not inputs:
        raise _not_named(out)
    return find_assignment(_assignment_in(inputs, out), language), options


def request_for(assignment: Assignment, options: Options) -> Request:
    """Raises InputError for a run that would drop something which graded the class."""
    if isinstance(assignment.course, Week):
        raise InputError(tr("a week of a term is graded with the others, by `grader term`"))
    request = _with_the_courses(Request(**vars(options), assignment=assignment))
    if (record := _earlier(options)).assignment == assignment.name:
        request = _with_earlier(request, record)
    if not request.submissions:
        raise _not_named(options.out)
    return request


def request_in_term(assignment: Assignment, options: Options, week: InTerm) -> Request:
    """The term's file names every input, so the folder's memory only guards against lost work."""
    assert assignment.written_course
    request = Request(**vars(options), assignment=assignment, week=week)
    tables = _distinct(assignment.written_course.existing("adjustments"))
    request = replace(request, rosters=_distinct(options.rosters), adjustments=tables)
    if not (inputs := _earlier(options).inputs):
        return request
    earlier = [_located(name, inputs, options.out) for name in inputs.submissions]
    return replace(
        request,
        replaced=_replaced(earlier, options.submissions, options.out),
        overwritten=tuple(path for path in changed_since(inputs, options.out) if path in earlier),
    )


def command_for(record: Record, out: Path) -> str:
    """Write the command that grades a folder again."""
    if record.in_term and record.inputs:
        term = _assignment_in(record.inputs, out)
        above = out.parent if out.name not in ("", "..") else out / ".."
        return f"grader term {as_typed(term)} --out {as_typed(above)}"
    return f"grader grade --out {as_typed(out)}"


def dropped_by(request: Request) -> list[Path]:
    """List the earlier run's inputs that this one does without."""
    if not (request.replace and (record := ClassFolder(request.out).record()) and record.inputs):
        return []
    earlier = (_located(name, record.inputs, request.out) for name in _names_in(record.inputs))
    return [path for path in earlier if path.resolve() not in request.own_paths()]


def changed_since(inputs: Inputs, out: Path) -> list[Path]:
    paths = {name: _located(name, inputs, out) for name in inputs.digests}
    return [p for n, p in paths.items() if file_digest(p)[:16] not in ("", inputs.digests[n])]


def inputs_of(request: Request) -> Inputs:
    assignment, out = request.assignment, request.out.resolve()

    def stored(path: Path) -> str:
        with suppress(ValueError):  # It may be on another drive.
            return "./" + Path(os.path.relpath(_absolute(path), out)).as_posix()
        return _absolute(path).as_posix()

    names = {folder.resolve(): name for name, folder in installed_assignments().items()}
    place = assignment.course_file or assignment.folder
    files = filter(Path.is_file, (place, *request.submissions, *request.tables))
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
        {stored(path): file_digest(path)[:16] for path in files},
    )


def dropping(out: Path, what: str) -> InputError:
    return InputError(
        tr(
            "{out} was graded with {what}, which this run would drop; give that too, "
            "or give the whole command with --replace",
            out=out,
            what=what,
        )
    )


def _not_named(out: Path) -> InputError:
    if not ((record := ClassFolder(out).record()) and (inputs := record.inputs)):
        return InputError(tr("give ASSIGNMENT and SUBMISSIONS, as {out} records none", out=out))
    words = [_assignment_in(inputs, out), *(_located(n, inputs, out) for n in inputs.submissions)]
    words += ["--out", out]
    for option, names in (
        ("--roster", inputs.rosters),
        ("--adjustments", inputs.adjustments),
        ("--gradebook", filter(None, [inputs.gradebook])),
    ):
        words += [word for name in names for word in (option, _located(name, inputs, out))]
    chosen = {"--column": record.column, "--source": inputs.source, "--language": inputs.language}
    words += [word for option, value in chosen.items() if value for word in (option, value)]
    command = " ".join(map(as_typed, ["grader", "grade", *words]))
    return InputError(
        tr(
            "with --replace, name all that you still want; the last run was: {command}",
            command=command,
        )
    )


def _assignment_in(inputs: Inputs, out: Path) -> str | Path:
    is_path = "/" in inputs.assignment
    return _located(inputs.assignment, inputs, out) if is_path else inputs.assignment


def _names_in(inputs: Inputs) -> list[str]:
    course = [inputs.assignment] if inputs.has_course_file else []
    tables = filter(None, (*inputs.rosters, *inputs.adjustments, inputs.gradebook))
    return [*course, *inputs.submissions, *tables]


def _is_download(reference: str, inputs: Inputs, out: Path) -> bool:
    path, earlier = Path(reference), (_located(name, inputs, out) for name in inputs.submissions)
    return path.suffix.lower() == ".zip" or any(_is_same(path, each) for each in earlier)


def _earlier(options: Options) -> Record:
    record = None if options.replace else ClassFolder(options.out).record()
    return record or Record(assignment="")


def _with_the_courses(request: Request) -> Request:
    if not (written := request.assignment.written_course):
        return request

    return replace(
        request,
        submissions=request.submissions or written.existing("submissions"),
        rosters=_distinct([*written.existing("roster"), *request.rosters]),
        adjustments=_distinct([*written.existing("adjustments"), *request.adjustments]),
        gradebook=request.gradebook or next(iter(written.existing("gradebook")), None),
        column=request.column or str(written.course.column) or None,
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
        overwritten=tuple(path for path in changed_since(inputs, out) if path in downloads),
    )


def _left_out(earlier: Sequence[Path], given: Sequence[Path], out: Path) -> tuple[Path, ...]:
    left_out = tuple(path for path in earlier if not any(_is_same(path, each) for each in given))
    for path in left_out:
        if not path.is_file():
            raise InputError(
                tr(
                    "{out} was graded with {path}, which is gone; put it back, "
                    "or give the whole command with --replace",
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
                    "keep to it, or give the whole command with --replace",
                    out=out,
                    downloads=" ".join(map(as_typed, earlier)),
                )
            )
    return tuple(replaced)


def _located(name: str, inputs: Inputs, out: Path) -> Path:
    """A copy of the folder uses the inputs beside it. One that has moved keeps any it left."""
    now, then = out.resolve(), Path(inputs.folder)
    bases = (now, then) if then.exists() else (then, now)
    places = [Path(os.path.normpath(base / name)) for base in bases]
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
