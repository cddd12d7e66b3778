"""The root command: gathers the subcommands, and turns errors into one line and an exit code."""

import io
import sys
import traceback
from copy import copy
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any, cast

import click

from grader._plugins.registry import installed
from grader._support.errors import GraderFault, InputError, describe_os_error
from grader._support.signals import Interrupted, unwinding_on_signals
from grader._support.translation import tr

from .options import FAULT, INTERRUPTED, USAGE_ERROR

# Each is imported when it is run, so that `check` loads nothing of a class or of the build.
_COMMANDS = {"plugins": "browse:plugins", "doctor": "browse:doctor", "check": "check:check"}
if find_spec("grader._cli.instructor"):  # Kits lack it.
    _COMMANDS |= {
        "list": "instructor.assignments:list_assignments",
        "show": "instructor.assignments:show",
        "new": "instructor.assignments:new",
        "kit": "instructor.assignments:kit",
        "translate": "instructor.translate:translate",
        "audit": "instructor.audit:audit",
        "grade": "instructor.classes:grade",
        "term": "instructor.term:term",
        "report": "instructor.classes:report",
    }


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted({*_COMMANDS, *installed().provided("grader_commands")})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            return cast(click.Command, resolve_name(f"grader._cli.{_COMMANDS[cmd_name]}"))
        return cast(click.Command | None, installed().provided("grader_commands").get(cmd_name))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _warn_of_repeats(command, rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with unwinding_on_signals():
                return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, BrokenPipeError):
            raise
        except Interrupted as error:
            problem, code = "interrupted", 128 + error.number
        except KeyboardInterrupt:
            problem, code = "interrupted", INTERRUPTED
        except InputError as error:
            problem, code = str(error), USAGE_ERROR
        except OSError as error:
            problem, code = describe_os_error(error), USAGE_ERROR
        except GraderFault as error:
            problem = tr("a fault of the grader, not of any submission: {error}", error=error)
            code = FAULT
        except Exception:
            # Python's own exit code would be 1, which means "less than full marks".
            problem = tr("a fault of the grader:\n{format_exc}", format_exc=traceback.format_exc())
            code = FAULT
        finally:
            for warning in installed().problems:
                click.echo(f"grader: warning: {warning}", err=True)
        click.echo(f"grader: {problem}", err=True)
        ctx.exit(code)


def _warn_of_repeats(command: click.Command, args: list[str]) -> None:
    """click keeps the last value of an option that takes one, and says nothing of the others."""
    options = [copy(each) for each in command.params if isinstance(each, click.Option)]
    single = [each for each in options if not (each.multiple or each.is_flag or each.count)]
    for option in single:
        option.multiple = True
    lenient = click.Context(click.Command(None, params=[*options]), resilient_parsing=True)
    given = lenient.command.make_parser(lenient).parse_args(list(args))[0]
    for option in single:
        *earlier, last = given.get(option.name or "") or [None]
        if unused := ", ".join(repr(value) for value in earlier if value != last):
            name = option.opts[0]
            problem = f"{name} takes one value, so {last!r} is used, and not {unused}"
            click.echo(f"grader: warning: {problem}", err=True)


@click.group(cls=Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="algograder")
def main() -> None:
    """Grade algorithm assignments.

    ASSIGNMENT is an installed name, an assignment folder, or a course's YAML file.
    """
    for stream in (sys.stdout, sys.stderr):  # Both, as they often go to one file or window.
        if isinstance(stream, io.TextIOWrapper):  # Whatever the locale, as formats are UTF-8.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
