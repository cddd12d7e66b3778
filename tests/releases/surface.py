"""What programs may rely on: the public names that the manual shows.

To record a release's, run this in its checkout, with that installed.
"""

import dataclasses
import inspect
import json
import pkgutil
import re
from importlib import import_module
from pathlib import Path

import click

import grader
import grader.figures
import grader.strategies
import grader.translation
import reference_solutions
from grader._cli.main import main

# The manual leaves these to their docstrings, so they are promised whole.
PLUGIN_TYPES = {
    *("Language", "Recipe", "Extra", "Reporter", "KitTarget", "Source", "Handin", "Person"),
    *("Gradebook", "Executor", "ClassRun"),
}
# The manual has programs read these, and never make one.
ONLY_READ = {
    f"grader.{name}"
    for name in (
        *("Result", "CheckResult", "Counterexample", "Diagnosis", "Pointer", "Growth", "Frame"),
        *("Adjustment", "Table"),
    )
}


def public_surface():
    """Map each public name to its parameters, or to None if it takes none."""
    surface = {}
    topics = pkgutil.iter_modules(reference_solutions.__path__, "reference_solutions.")
    modules = [import_module(each.name) for each in topics if "._" not in each.name]
    for module in (grader, grader.figures, grader.strategies, grader.translation, *modules):
        for name in getattr(module, "__all__", None) or _defined_in(module):
            surface |= _described(f"{module.__name__}.{name}", getattr(module, name))
    return surface | _hooks() | _commands()


def promised(surface, manual):
    """Keep the names that the manual has as code, and all commands."""
    code = re.findall(r"(?s)```.*?```|`[^`]+`", manual)
    shown = set(re.findall(r"\w+", " ".join(code)))
    kept = {}
    for name, parameters in surface.items():
        if name.startswith(("hook ", "command ")) or name.split(".")[1] in PLUGIN_TYPES:
            kept[name] = parameters
        elif name.rpartition(".")[2] in shown:
            kept[name] = None if name in ONLY_READ else parameters
    return kept


def _defined_in(module):
    own = (k for k, v in vars(module).items() if getattr(v, "__module__", "") == module.__name__)
    return [name for name in own if not name.startswith("_")]


def _described(name, value):
    if name == "grader.Suite" or not inspect.isclass(value):
        return {name: _parameters(value) if inspect.isfunction(value) else None}
    if issubclass(value, Exception) or value.__module__ == "builtins":
        return {name: None}
    fields = [f.name for f in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
    members = {
        f"{name}.{key}": _parameters(member) if inspect.isfunction(member) else None
        for key, member in inspect.getmembers(value)
        if not key.startswith("_") and member is not getattr(tuple, key, NotImplemented)
    }
    return {name: _parameters(value), **dict.fromkeys(f"{name}.{f}" for f in fields), **members}


def _parameters(function):
    return [
        [each.name, each.kind.name.lower(), each.default is not each.empty]
        for each in inspect.signature(function).parameters.values()
    ]


def _hooks():
    hooks = import_module("grader._plugins.hooks").Hooks
    return {f"hook {k}": _parameters(v) for k, v in vars(hooks).items() if k.startswith("grader_")}


def _commands():
    surface = {}
    for name in main.list_commands(None):
        parameters = main.get_command(None, name).params
        surface[f"command {name}"] = [
            [each.name, "argument", not each.required]
            for each in parameters
            if isinstance(each, click.Argument)
        ] + [
            [spelling, "flag" if each.is_flag else "option", not each.required]
            for each in parameters
            if isinstance(each, click.Option)
            for spelling in each.opts
        ]
    return surface


if __name__ == "__main__":
    pages = Path("README.md"), *Path("docs").rglob("*.md")
    surface = promised(public_surface(), "\n".join(page.read_text("utf-8") for page in pages))
    lines = (f" {json.dumps(k)}: {json.dumps(v)}" for k, v in surface.items())
    print("{\n" + ",\n".join(lines) + "\n}")
