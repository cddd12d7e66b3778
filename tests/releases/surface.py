"""What programs may rely on. Run it with a release installed, to record that release's."""

import dataclasses
import inspect
import json
import pkgutil
from importlib import import_module

import click

import grader
import grader.figures
import grader.strategies
import reference_solutions
from grader._cli.main import main


def public_surface():
    """Map each public name to its parameters, or to None if it takes none."""
    surface = {}
    algorithms = pkgutil.walk_packages(reference_solutions.__path__, "reference_solutions.")
    modules = [import_module(each.name) for each in algorithms if "._" not in each.name]
    for module in (grader, grader.figures, grader.strategies, *modules):
        for name in getattr(module, "__all__", None) or _defined_in(module):
            surface |= _described(f"{module.__name__}.{name}", getattr(module, name))
    return surface | _hooks() | _commands()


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
        if not key.startswith("_")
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
    lines = (f" {json.dumps(k)}: {json.dumps(v)}" for k, v in public_surface().items())
    print("{\n" + ",\n".join(lines) + "\n}")
