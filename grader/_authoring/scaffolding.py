"""Writing a new assignment folder from the example of its kind."""

import keyword
import sys
from pathlib import Path

from grader._assignments.finding import installed_assignments
from grader._intake.names import is_code
from grader._plugins.kinds import task_kinds
from grader._plugins.registry import choose
from grader._support.errors import InputError


def scaffold(folder: Path, kind: str = "function", model: str = "python") -> list[Path]:
    """`model` is the language of the solution."""
    examples: dict[str, dict[str, Path]] = {}
    for each in task_kinds().values():
        if each.scaffold:
            examples.setdefault(each.name, {})[each.language or "python"] = each.scaffold
    name = folder.name
    example = choose(f"language for a new {kind}", model.lower(), choose("kind", kind, examples))
    # Students hand in NAME.py, and import it to try it.
    if not name.replace("-", "_").isidentifier() or keyword.iskeyword(name):
        raise InputError(f"{name!r} cannot name an assignment; use letters, digits and underscores")
    if name in sys.stdlib_module_names or name in installed_assignments():
        raise InputError(f"{name!r} already names a module or an assignment; choose another name")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists; choose another name, or remove it")
    written = []
    for source in sorted(example.rglob("*")):
        if source.suffix in (".md", ".yaml") or is_code(source.name):
            target = folder / source.relative_to(example)
            target.parent.mkdir(parents=True, exist_ok=True)
            text = source.read_text("utf-8").replace("@NAME@", name)
            target.write_text(text.replace("NAME_OF_MODULE", name.replace("-", "_")), "utf-8")
            written.append(target)
    return written
