"""Compiling a submission and the worker, just as whole programs are compiled."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from grader import GraderFault, Language
from grader.provisional.kinds import Assignment, Settings, language_named

from ..programs.building import DoesNotCompile, Plan, build, build_trusted, plan_for
from ..programs.folders import Workspace
from ..programs.stored import ProgramCode, as_configured
from . import NAME
from .sources import Sources, is_java

CLASSES = ".classes"  # Where the language's recipe leaves them.
WORKER = "algograder.Worker"


class Built(NamedTuple):
    folder: Path
    failure: DoesNotCompile | None = None  # Of all the files together.
    failures: Mapping[str, DoesNotCompile] = {}  # Then of graded files, each with what it needs.


def java() -> Language:
    if not (language := language_named(NAME)):
        raise GraderFault(f"no plugin for the language {NAME} is installed here")
    return language


def plan_of(sources: Sources, assignment: Assignment, main: str = "") -> Plan:
    """Plan to compile every file or, given a `main` one, only what that needs."""
    given = {f"given_files/{name}": text for name, text in sources.given.items()}
    first = next(iter(sources.graded_files or sources.own))
    code = ProgramCode(NAME, main or first, sources.own | given, _data_of(assignment))
    settings = assignment.settings
    plan = plan_for(code, as_configured(java(), settings), settings.limits.memory_mb)
    recipe = plan.recipe._replace(compile=[plan.recipe.compile[-1 if main else 0]])
    return plan._replace(recipe=recipe, shown=sources.own)


def _data_of(assignment: Assignment) -> dict[str, bytes]:
    """Jars go to the top, where the compiler looks for them."""
    return {
        PurePosixPath(name).name if name.endswith(".jar") else name: path.read_bytes()
        for name, path in assignment.given_files().items()
        if not is_java(name)
    }


def built(space: Workspace, plan: Plan, sources: Sources, assignment: Assignment) -> Built:
    """A file that does not compile costs only what needs it. Raises DoesNotCompile if all do."""
    try:
        return Built(build(space, plan, space.new_folder({})))
    except DoesNotCompile as failure:
        if failure.stopped or not sources.graded_files or len(plan.places) == 1:
            raise
        together = failure
    folder, failures = space.new_folder({}), {}
    for file in sources.graded_files:
        try:
            build(space, plan_of(sources, assignment, file), folder)
        except DoesNotCompile as failure:
            if failure.stopped:
                raise
            failures[file] = failure
    if len(failures) == len(sources.graded_files):
        raise failures[sources.graded_files[0]]
    return Built(folder, together, failures)


def built_worker(space: Workspace) -> Path:
    try:
        return build_trusted(space, _plan_of_worker())
    except DoesNotCompile as failure:
        problem = f"the worker for Java does not compile, and needs Java 11 or later: {failure}"
        raise GraderFault(problem) from None


@cache
def _plan_of_worker() -> Plan:
    paths = sorted(Path(__file__).with_name("inside").glob("*.java"))
    code = ProgramCode(NAME, "Worker.java", {path.name: path.read_text("utf-8") for path in paths})
    return plan_for(code, java(), Settings().limits.memory_mb)
