"""Importing the modules and packages among an assignment's given files, from their text."""

import os
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType


class GivenModules:
    """A finder and loader for `sys.meta_path`. Each module has its file's name, and its text."""

    def __init__(self, modules: dict[str, tuple[str, str]]) -> None:
        self._modules = modules

    def install(self) -> None:
        for name in self._modules:  # As under `python`, they come before the standard library.
            sys.modules.pop(name, None)
        if self._modules:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = any(module.startswith(f"{name}.") for module in self._modules)
        if name not in self._modules:
            is_folder = is_package and name not in sys.stdlib_module_names
            return ModuleSpec(name, None, is_package=True) if is_folder else None
        is_package = is_package or self._modules[name][0].endswith("__init__.py")
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        file, text = self._modules[module.__name__]
        module.__file__ = os.path.abspath(file)  # noqa: PTH100 - it may find its data by this
        exec(compile(text, module.__file__, "exec", dont_inherit=True), vars(module))
