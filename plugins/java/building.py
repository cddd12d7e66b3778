"""Compiling a submission and the worker, just as whole programs are compiled."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path, PurePosixPath

from grader import GraderFault, Language
from grader.provisional.kinds import Assignment, Settings, language_named

from ..programs.building import DoesNotCompile, Plan, build_trusted, plan_for
from ..programs.folders import Workspace
from ..programs.stored import ProgramCode, as_configured
from . import NAME
from .sources import Sources, is_java

CLASSES = ".classes"  # Where the language's recipe leaves them.
WORKER = "algograder.Worker"


def java() -> Language:
    if not (language := language_named(NAME)):
        raise GraderFault(f"no plugin for the language {NAME} is installed here")
    return language


def data_of(assignment: Assignment) -> dict[str, bytes]:
    """Read the given files. Jars go to the top, where the compiler looks for them."""
    return {
        PurePosixPath(name).name if name.endswith(".jar") else name: path.read_bytes()
        for name, path in assignment.given_files().items()
        if not is_java(name)
    }


def plan_of(sources: Sources, main: str, data: Mapping[str, bytes], settings: Settings) -> Plan:
    """If the files do not compile together, it falls back on `main` and what that needs."""
    given = {f"given_files/{name}": text for name, text in sources.given.items()}
    code = ProgramCode(NAME, main, sources.own | given, dict(data))
    plan = plan_for(code, as_configured(java(), settings), settings.limits.memory_mb)
    return plan._replace(shown=sources.own)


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
