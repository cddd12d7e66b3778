"""Writing a new assignment folder from an example beside this file."""

import keyword
import sys
from pathlib import Path

from grader._assignments.finding import installed_assignments
from grader._support.errors import InputError

_EXAMPLES = Path(__file__).with_name("scaffold")


def scaffold(folder: Path, kind: str = "function") -> list[Path]:
    name = folder.name
    # Students hand in NAME.py, and import it to try it.
    if not name.replace("-", "_").isidentifier() or keyword.iskeyword(name):
        raise InputError(f"{name!r} cannot name an assignment; use letters, digits and underscores")
    if name in sys.stdlib_module_names or name in installed_assignments():
        raise InputError(f"{name!r} already names a module or an assignment; choose another name")
    if folder.exists() and (folder.is_file() or any(folder.iterdir())):
        raise InputError(f"{folder} already exists; choose another name, or remove it")
    written = []
    for source in sorted((_EXAMPLES / kind).rglob("*")):
        if source.suffix in (".py", ".md", ".yaml"):
            target = folder / source.relative_to(_EXAMPLES / kind)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(source.read_text("utf-8").replace("@NAME@", name), "utf-8")
            written.append(target)
    return written
