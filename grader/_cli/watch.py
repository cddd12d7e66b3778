"""`grader check --watch`."""

from collections.abc import Callable
from pathlib import Path

import click
import watchfiles

from grader._plugins.languages import languages
from grader._support.errors import InputError

_WAITING = "Watching for changes. Ctrl-C stops."


def on_each_save(path: Path, regrade: Callable[[], object]) -> None:
    # Editors save by renaming a new file over the old, so watch the folder, not the file.
    folder = path if path.is_dir() else path.parent
    suffixes = (s for each in languages().values() for s in (*each.suffixes, *each.other_suffixes))
    code = watchfiles.PythonFilter(extra_extensions=(".ipynb", ".zip", *suffixes))
    announced = False
    # The first timeout shows that the watcher is running: no save after the message is missed.
    for changes in watchfiles.watch(
        folder, watch_filter=code, rust_timeout=200, yield_on_timeout=True
    ):
        if changes:
            click.clear()
            try:
                regrade()
            except InputError as error:
                click.echo(f"grader: {error}", err=True)
        if changes or not announced:
            click.echo(_WAITING, err=True)
            announced = True
