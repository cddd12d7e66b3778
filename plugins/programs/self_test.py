"""Finding out what holds here for programs: the protections, and each language's toolchain."""

import json
import sys
from functools import lru_cache

import click

from grader import GraderFault, Language
from grader.provisional.kinds import Settings, Ungradable, languages
from grader.provisional.sandbox import (
    ATTEMPTS,
    Host,
    Stopped,
    gap,
    protections_of,
    refuses_unconfined,
)
from grader.translation import tr

from .building import DoesNotCompile, Plan, build, plan_for
from .command import Command, host_for, run
from .crashes import compile_errors, compile_meaning
from .folders import workspace
from .stored import ProgramCode

_SECONDS, _MEMORY_MB = 30, 512
_REPORT = "import sys; print(*held(sys.argv[1], int(sys.argv[2])))"
_WRITE = "import sys; open(sys.argv[1], 'w')"


def self_test(host: Host) -> tuple[str, ...]:
    return protections_of(host, _attempt)


@lru_cache(maxsize=8)
def writes_only_in_its_folder(host: Host) -> bool:
    """Only Landlock can tell one folder from another, so this may fail where the rest holds."""
    with workspace(host) as space:
        elsewhere = space.new_folder({}) / "canary"
        arguments = sys.executable, "-c", _WRITE, str(elsewhere)
        command = Command(arguments, space.new_folder({}), (), _SECONDS, _MEMORY_MB, 1)
        run(host, command._replace(creates_files=True))
        return not elsewhere.exists()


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
        cause = " ".join(ended.errors.split())[:300] or f"its exit code is {ended.code}"
    except (DoesNotCompile, Stopped) as error:
        cause = str(error)
    name = plan.recipe.built_as or language.title
    raise GraderFault(f"{name} does not work here, even for the simplest program: {cause}")


def show_languages() -> None:
    click.echo("\nLanguages for whole programs:")
    for language in languages().values():
        try:
            compiler = require_working(host := host_for(language.name, Settings()), language)
            compiler = "WebAssembly" if host.counts else compiler
            compiler += " (only with --unconfined)" if gap(self_test(host)) else ""
            click.echo(f"{click.style('works  ', fg='green')}  {language.name:8}{compiler}")
        except GraderFault as fault:
            click.echo(f"{click.style('absent ', fg='yellow')}  {language.name:8}{fault}")


def require_confined(host: Host, language: str) -> None:
    """A class may be graded for its Python, on a machine that can confine nothing else."""
    if refuses_unconfined() and gap(self_test(host)):
        raise GraderFault(
            tr(
                "{language} cannot be confined on this machine; grade on Linux or in a container, "
                "or pass --unconfined if you trust this code",
                language=languages()[language].title,
            )
        )


def blamed(
    host: Host, plan: Plan, failure: DoesNotCompile, *, is_hidden: bool
) -> tuple[Ungradable, list[str]]:
    """Give the student's first error, and notes. Raises GraderFault if the compiler is to blame.

    `is_hidden` says that every check is, and so shows no message. These depend on no input.
    """
    errors = compile_errors(plan, failure)
    if not errors[0][1]:  # As when the disk has filled since the language last worked.
        require_working.cache_clear()
    require_working(host, plan.language, plan.memory_mb)
    notes = [message for message, _ in errors[0 if is_hidden else 1 :]]
    if built_as := plan.recipe.built_as:
        notes.append(tr("it was compiled as {language}", language=built_as))
    return Ungradable("error", *errors[0], compile_meaning(plan, failure)), notes
