"""The two slow steps that make an image. Each is a process of its own, which Ctrl-C can end."""

import sys
from pathlib import Path

import componentize_py
import wasmtime
from wasmtime.component import Component

from .engine import new_engine


def pack(folder: Path) -> None:
    """Start CPython, have it import `guest`, and save it as it then stands."""
    code = folder / "code"
    library = wasmtime.wat2wasm((code / "startup.wat").read_text("utf-8"))
    (code / "startup.cpython-314-wasm32-wasi.so").write_bytes(library)
    componentize_py.componentize(
        wit_path=[code / "worker.wit"],
        worlds=[],
        features=[],
        all_features=False,
        world_module=None,
        python_path=[str(code)],
        module_worlds=[],
        app_name="guest",
        output_path=folder / "packed.wasm",
        stub_wasi=False,
        import_interface_names=[],
        export_interface_names=[],
        full_names=False,
        intersect_world=None,
    )


def compile_packed(folder: Path) -> None:
    component = Component.from_file(new_engine(), folder / "packed.wasm")
    (folder / "image").write_bytes(component.serialize())


def main() -> None:
    {"pack": pack, "compile": compile_packed}[sys.argv[1]](Path(sys.argv[2]))
