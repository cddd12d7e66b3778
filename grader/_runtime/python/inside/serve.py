"""A worker's life: load one student's code, then answer batches of cases until it is killed."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from types import ModuleType
from typing import Any, NoReturn

from grader._model.values.objects import Given
from grader._sandbox.inside.channel import BROKE_DOWN, Channel

from . import depth, letters
from .analysis import analyse
from .calling import Caller, Studies
from .chance import fix_chance
from .console import Console
from .failures import describe
from .given_modules import GivenModules
from .importer import UNCOMPILABLE, Importer
from .lookup import first_newer_line, look_up


def serve(
    console: Console,
    channel: Channel,
    unguarded: dict[str, str],
    studies: type[Studies] | None,
    service: Callable[[Caller], None] | None,
) -> NoReturn:
    """`unguarded` says why each guard that is missing could not be set."""
    try:
        channel.send(letters.READY, unguarded | depth.unlifted)
        if caller := _load(channel, console, json.loads(channel.read()), studies or Studies):
            while batch := channel.read():
                if service and batch.strip() == letters.SERVICE:
                    service(caller)
                else:
                    caller.answer(json.loads(batch))
    finally:
        os._exit(BROKE_DOWN)  # Without waiting for the student's threads or exit handlers.


def _load(
    channel: Channel, console: Console, request: dict[str, Any], new_studies: type[Studies]
) -> Caller | None:
    importer, main = Importer(channel, request), request["main"]
    studies = new_studies(importer, console, request["for_study"])
    given_texts = {name: text for name, (_, text) in request["given_modules"].items()}
    restart_chance = fix_chance(
        [*importer.sources.values(), *request["handed_out"].values(), *given_texts.values()]
    )
    GivenModules(request["given_modules"]).install()
    if request["handed_out"]:
        channel.send(letters.PREPARED, _run_handed_out(request["handed_out"]))
        console.reset()
    try:
        importer.compile(importer.modules[main])
    except UNCOMPILABLE as error:
        channel.send(letters.DOES_NOT_COMPILE, describe(error, importer.sources))
        return None
    if request["analyse"]:
        try:
            found = analyse(importer, request["also"], request["forbidden"], request["functions"])
        except Exception as error:
            found = {"fault": repr(error)[:200]}
        channel.send(letters.ANALYSIS, found)
    given = Given(sys.modules["given"] if "given" in request["handed_out"] else None, given_texts)
    if "prelude" in request["handed_out"]:
        importer.prelude = {k: v for k, v in vars(sys.modules["prelude"]).items() if k[:2] != "__"}
    importer.install()
    module = import_module(main)
    for name in request["also"]:
        with suppress(*UNCOMPILABLE):  # Whatever needs it fails again, and says why.
            import_module(name)
    importer.announcing, importer.methods.found = False, None
    channel.send(letters.LOADED, _report(request, importer, module, console))
    return Caller(channel, console, importer, module, given, restart_chance, studies)


def _run_handed_out(sources: dict[str, str]) -> str:
    """Import the assignment's own modules. Say what went wrong, which is no student's doing."""
    for name, source in sources.items():
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = f"{name}.py"
        try:
            exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
        except BaseException as error:
            return f"{name}.py raised {error!r:.200} in a worker"
    return ""


def _report(
    request: dict[str, Any], importer: Importer, module: ModuleType, console: Console
) -> dict[str, Any]:
    functions = {
        name: look_up(module, name, arity, importer.sources)
        for name, arity in request["functions"].items()
    }
    for name, line in importer.classes() if functions else ():
        if functions.get(name, {}).get("found"):
            functions[name]["place"] = importer.modules[importer.main], line, name
    report = {
        "functions": functions,
        "skipped": importer.skipped,
        "demos": importer.demos() if functions else (),
        "printed": console.reset(),
    }
    if older := request["python"]:
        lines = {f: first_newer_line(t, (older[0], older[1])) for f, t in importer.sources.items()}
        return report | {"too_new": [(file, line) for file, line in lines.items() if line][:10]}
    return report
