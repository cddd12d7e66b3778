"""What a test gets when it imports one of the student's modules."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, NoReturn

from .ownership import is_from_tools
from .stand_ins import OPERATORS
from .student import Student


class Missing:
    """Stands for a name that the student has not written, so that the other tests still run."""

    def __init__(self, student: Student, name: str) -> None:
        self._student, self._name = student, name

    def fail(self, *_: object, **__: object) -> NoReturn:
        self._student.give_up("missing", self._name)

    def __getattr__(self, name: str) -> Any:
        if is_from_tools(name):
            raise AttributeError(name)
        self.fail()


for _operator in {*OPERATORS} - {"__hash__"}:
    setattr(Missing, _operator, Missing.fail)


class StandInModules:
    """A finder and loader for `sys.meta_path`. `exports` has the model's names, by module."""

    def __init__(self, student: Student, exports: dict[str, list[str]]) -> None:
        self._student, self._exports = student, exports
        self.is_collecting = True

    def install(self) -> None:
        for name in self._exports:  # As under `python`, the student's queue.py comes first.
            sys.modules.pop(name, None)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_package = any(module.startswith(f"{name}.") for module in self._exports)
        if name not in self._exports and not is_package:
            return None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        student, loader = self._student, self
        real = student.request(None, "import", spec.name)
        exports = self._exports.get(spec.name, [])

        class StandInModule(ModuleType):
            def __getattr__(self, name: str) -> Any:
                if name == "__all__":  # A star brings only the model's names, and replaces none.
                    taken = sys._getframe(1).f_globals
                    return [each for each in exports if each not in taken]
                if name.startswith("__") or is_from_tools(name):
                    raise AttributeError(name)
                try:
                    return student.request(real, "member", name)[1]
                except AttributeError:
                    if name in exports and loader.is_collecting:
                        return Missing(student, name)
                    raise

            def __setattr__(self, name: str, value: object) -> None:
                if name.startswith("__") or sys.modules.get(f"{spec.name}.{name}", self) is value:
                    super().__setattr__(name, value)
                else:
                    student.request(real, "set", name, value)

            def __delattr__(self, name: str) -> None:
                student.request(real, "delete", name)

            def __dir__(self) -> Any:
                return student.request(real, "__dir__")

        module = StandInModule(spec.name, student.ask(real, "get", "__doc__"))
        vars(module)["__stand_in__"] = real
        return module

    def exec_module(self, module: ModuleType) -> None:
        pass
