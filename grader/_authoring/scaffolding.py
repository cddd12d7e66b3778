"""Writing a new assignment folder from the example of its kind."""

import keyword
import sys
from pathlib import Path

from grader._assignments.finding import installed_assignments
from grader._plugins.kinds import task_kinds
from grader._plugins.registry import choose
from grader._support.errors import InputError


def scaffold(folder: Path, kind: str = "function") -> list[Path]:
    examples = {name: each.scaffold for name, each in task_kinds().items() if each.scaffold}
    name, example = folder.name, choose("kind", kind, examples)
    # Students hand in NAME.py, and import it to try it.
    if not name.replace("-", "_").isidentifier() or keyword.iskeyword(name):
        raise InputError(f"{name!r} cannot name an assignment; use letters, digits and underscores")
    if name in sys.stdlib_module_names or name in installed_assignments():
        raise InputError(f"{name!r} already names a module or an assignment; choose another name")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists; choose another name, or remove it")
    written = []
    for source in sorted(example.rglob("*")):
        if source.suffix in (".py", ".md", ".yaml"):
            target = folder / source.relative_to(example)
            target.parent.mkdir(parents=True, exist_ok=True)
            text = source.read_text("utf-8").replace("@NAME@", name)
            target.write_text(text.replace("NAME_OF_MODULE", name.replace("-", "_")), "utf-8")
            written.append(target)
    return written
