"""`grader plugins` and `grader doctor`: commands that only tell."""

import platform

import click

from grader._model.settings import Settings
from grader._plugins.registry import installed
from grader._runtime.python.sandboxes import plain_host
from grader._runtime.python.self_test import self_test, unguarded
from grader._sandbox.protections import PROTECTIONS, gap
from grader._support.errors import describe


@click.command()
def plugins() -> None:
    """List the plugins that are loaded, and from where."""
    registry = installed()
    show_table(
        [(p.name, f"{p.origin} (not loaded)" if p.problem else p.origin) for p in registry.plugins]
    )
    click.echo(f"\nFormats: {', '.join(sorted(registry.provided('grader_reporters')))}")
    if targets := registry.provided("grader_kit_targets"):
        click.echo(f"Kit targets: {', '.join(sorted(targets))}")


@click.command()
def doctor() -> None:
    """Say what confinement this machine gives, and which languages work.

    Exits with 1 if files or the network are not protected.
    """
    protections = self_test(host := plain_host(Settings()))
    click.echo(f"Python {platform.python_version()} on {platform.system()} {platform.release()}")
    if host.counts:
        click.echo("Sandbox: wasm. Python runs in WebAssembly, which counts its instructions.\n")
    else:
        factor = f"{host.slowness():.1f}"
        click.echo(f"Sandbox: native. Time limits are multiplied by {factor} for this machine.\n")
    for name, risk in PROTECTIONS.items():
        verdict, colour = ("held   ", "green") if name in protections else ("MISSING", "red")
        verb = "cannot" if name in protections else "can"
        click.echo(f"{click.style(verdict, fg=colour)}  a submission {verb} {risk}")
    for guard, why in unguarded(host).items():
        click.echo(f"\n{guard} could not be set here: {why}.")
    for plugin, error in installed().failures_in("grader_doctor"):
        installed().warn(f"plugin {plugin} failed in grader_doctor: {describe(error)}")
    if gap(protections):
        click.echo(
            "\n`grader check` runs here, but `grader grade` needs --unconfined. For strangers' "
            "code, install algograder with its extra `wasm`, or use Linux with Landlock."
        )
        raise click.exceptions.Exit(1)


def show_table(rows: list[tuple[str, str]]) -> None:
    width = max((len(name) for name, _ in rows), default=0)
    for name, description in rows:
        click.echo(f"{click.style(name.ljust(width), bold=True)}  {description}")
