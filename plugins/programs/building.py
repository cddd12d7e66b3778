"""Compiling a program by its language's recipe, confined."""

import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader import Extra, Frame, GraderFault, Language, Recipe
from grader.provisional.kinds import (
    Place,
    Ungradable,
    languages,
    original_stem,
    stem,
    suffix_of,
    with_plain_suffix,
)
from grader.provisional.sandbox import Stopped
from grader.provisional.support import slowness
from grader.translation import tr

from .command import Command, run
from .folders import Workspace
from .stored import MAX_NAME_BYTES, ProgramCode

COMPILE_SECONDS, COMPILE_MB, _FILE_MB = 60, 2048, 512


class DoesNotCompile(Exception):
    def __init__(self, errors: Sequence[Place], *, stopped: bool = False) -> None:
        super().__init__(errors[0][2])
        self.errors, self.stopped = errors, stopped


class Plan(NamedTuple):
    """A program, and how to build it."""

    code: ProgramCode
    language: Language
    recipe: Recipe
    places: Mapping[str, str]  # Each file that is used, by its name in the folder.
    memory_mb: int
    shown: Collection[str] = ()  # The files that are the student's own.
    slowness: float = 0  # Its host's, if that is known.

    def frame(self, file: str, line: int, function: str = "") -> Frame | None:
        """Find the student's line, from a path that may be full, or only a file's name."""
        file = "/" + file.replace("\\", "/").removeprefix("./")
        for name in sorted(self.places, key=len, reverse=True):
            if file.endswith(f"/{name}") or f"/{name}".endswith(file):
                own = self.places[name]
                return self.code.frame(own, line, function) if own in self.shown else None
        return None

    def command(self, folder: Path, seconds: float, output_mb: float) -> Command:
        language, recipe = self.language, self.recipe
        seconds += language.spare_seconds * (self.slowness or slowness())
        memory_mb = self.memory_mb + language.spare_mb
        return Command(recipe.run, folder, recipe.reads, seconds, memory_mb, output_mb)


def installed_language(code: ProgramCode) -> Language:
    if not (language := languages().get(code.language)):
        raise GraderFault(f"no plugin for the language {code.language} is installed here")
    return language


def plan_for(code: ProgramCode, language: Language, memory_mb: int) -> Plan:
    """Raises GraderFault if its compiler is missing."""
    given = _by_plain_name(code)
    main = next(name for name, file in given.items() if file == code.main)
    sources = {name: code.sources[file] for name, file in given.items()}
    recipe = language.recipe(sources, main, memory_mb)
    places = {name: given[file] for file, name in recipe.files.items()}
    for name, file in places.items():
        path = PurePosixPath(name.replace("\\", "/"))
        is_odd = any(p[0] in "./" or len(os.fsencode(p)) > MAX_NAME_BYTES for p in path.parts[:-1])
        is_long = len(os.fsencode(path.name)) > MAX_NAME_BYTES or len(os.fsencode(name)) > 2000
        if is_odd or is_long or Path(name).drive or any(str(p) in places for p in path.parents):
            raise Ungradable(
                "error", tr("{file} cannot be saved under that name: rename it", file=file[:200])
            )
    return Plan(code, language, recipe, places, memory_mb)


def _by_plain_name(code: ProgramCode) -> dict[str, str]:
    """A download numbers its files, but the others still use them by their first names."""
    given: dict[str, str] = {}
    for file in sorted(code.sources, key=lambda f: (stem(f) != original_stem(f), f != code.main)):
        spelled = with_plain_suffix(file)
        first = "".join((*spelled.rpartition("/")[:2], original_stem(file), suffix_of(spelled)))
        is_used = any(stem(file) in text for text in code.sources.values())
        name = spelled if is_used or first in given or not original_stem(file) else first
        if name not in given or file == code.main:
            given[name] = file
    return given


def build(space: Workspace, plan: Plan, folder: Path, *, checking: bool = False) -> Path:
    """Raises DoesNotCompile, with the errors of the command that had the fewest."""
    recipe, failures = plan.recipe, list[tuple[Sequence[str], DoesNotCompile]]()
    sources = {name: plan.code.sources[file] for name, file in plan.places.items()}
    space.write(folder, {**recipe.added, **sources, **plan.code.data})
    extra = recipe.checking if checking else recipe.speedup
    shared = [_folder_of(space, plan, extra)] if extra else []
    options = [option.replace("{}", str(shared[0])) for option in extra.options] if extra else []
    overrides = extra.overrides if extra else ()
    for first, *rest in recipe.compile:
        try:
            _compile(space, plan, [first, *options, *rest, *overrides], folder, shared)
            break
        except DoesNotCompile as failure:
            if failure.stopped:
                raise
            failures.append(([first, *rest], failure))
    if failures and len(failures) == len(recipe.compile):
        command, nearest = min(failures, key=lambda pair: _distance(pair[1]))
        if checking or not extra:
            raise nearest
        _compile(space, plan, command, folder, [])  # A damaged cache must not be to blame.
    if recipe.run[0].startswith("./"):
        with suppress(FileNotFoundError):  # Running it says so.
            (folder / recipe.run[0]).chmod(0o755)
    return folder


def build_trusted(space: Workspace, plan: Plan) -> Path:
    """Build an author's program, such as a validator, only once."""
    key = plan.code, plan.recipe.compile, _stamp(plan)
    kept = space.kept_folder(key, partial(build, space, plan))
    return kept or build(space, plan, space.new_folder({}))


def _distance(failure: DoesNotCompile) -> tuple[bool, int]:
    return not failure.errors[0][1], len(failure.errors)


def _folder_of(space: Workspace, plan: Plan, extra: Extra) -> Path:
    def fill(folder: Path) -> None:
        space.write(folder, extra.files)
        _compile(space, plan, extra.command, folder, [])

    with suppress(DoesNotCompile):
        key = extra.files, extra.command, _stamp(plan)
        if extra.command and (kept := space.kept_folder(key, fill)):
            return kept
    return space.new_folder(extra.files)


def _stamp(plan: Plan) -> list[tuple[int, float]]:
    """Identify the compiler, so that an upgrade makes everything again."""
    found = (Path(command[0]).stat() for command in plan.recipe.compile[:1])
    return [(each.st_size, each.st_mtime) for each in found]


def _compile(
    space: Workspace, plan: Plan, arguments: Sequence[str], folder: Path, shared: Sequence[Path]
) -> None:
    reads, seconds = (*plan.recipe.reads, *shared), COMPILE_SECONDS * slowness()
    command = Command(arguments, folder, reads, seconds, COMPILE_MB, _FILE_MB, writes=folder)
    try:
        ended = run(space.host, command)
    except Stopped as stopped:
        raise DoesNotCompile(
            [("", 0, tr("the compiler {stopped}", stopped=stopped))], stopped=True
        ) from None
    if ended.code:
        output = ended.errors + ended.output[:100_000].decode(errors="replace")
        read, lines = plan.language.read_errors, output.strip().splitlines()[:3]
        unread = [
            ("", 0, line)
            for line in lines or [tr("the compiler's exit code is {code}", code=ended.code)]
        ]
        raise DoesNotCompile((read and read(output)) or unread)
