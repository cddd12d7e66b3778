"""Finding out what holds here for programs: the protections, and each language's toolchain."""

import json
import sys
from functools import lru_cache

from grader._model.program import ProgramCode
from grader._plugins.languages import Language
from grader._sandbox.connection import Stopped
from grader._sandbox.host import Host
from grader._sandbox.protections import ATTEMPTS, protections_of
from grader._support.errors import GraderFault

from .building import DoesNotCompile, build, plan_for
from .command import Command, run
from .folders import workspace

_SECONDS, _MEMORY_MB = 30, 512
_REPORT = "import sys; print(*held(sys.argv[1], int(sys.argv[2])))"  # English


def self_test(host: Host) -> tuple[str, ...]:
    return protections_of(host, _attempt)


def _attempt(host: Host, canary: str, grader: int) -> tuple[str, ...]:
    with workspace(host) as space:
        arguments = sys.executable, "-c", ATTEMPTS + _REPORT, canary, str(grader)
        ended = run(host, Command(arguments, space.new_folder({}), (), _SECONDS, _MEMORY_MB, 1))
    if ended.code:
        raise GraderFault(f"the self-test of confinement failed ({json.dumps(ended.errors)})")
    return tuple(ended.output.decode().split())


@lru_cache(maxsize=32)
def require_working(host: Host, language: Language, memory_mb: int = _MEMORY_MB) -> str:
    """Build and run the language's example, and name its compiler, or raise GraderFault."""
    main = f"example{language.suffixes[0]}"
    plan = plan_for(ProgramCode(language.name, main, {main: language.example}), language, memory_mb)
    try:
        with workspace(host) as space:
            ended = run(host, plan.command(build(space, plan, space.new_folder({})), _SECONDS, 1))
        if ended.output.strip() == b"ok" and not ended.code:
            return (*plan.recipe.compile, plan.recipe.run)[0][0]
        cause = " ".join(ended.errors.split())[:300] or f"its exit code is {ended.code}"  # English
    except (DoesNotCompile, Stopped) as error:
        cause = str(error)
    name = plan.recipe.built_as or language.title
    raise GraderFault(f"{name} does not work here, even for the simplest program: {cause}")
