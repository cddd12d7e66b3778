"""What a file's name says: code, an archive, or litter that tools leave behind."""

import re
from collections.abc import Collection, Iterable
from functools import cache

from grader._plugins.languages import languages

_LITTER = {
    *("__MACOSX", "__pycache__", "node_modules", "site-packages", "CMakeFiles"),
    *("Thumbs.db", "desktop.ini"),
}
_ENVIRONMENT_MARKERS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_PARTS = _ENVIRONMENT_MARKERS | {
    *("bin", "etc", "include", "lib", "lib64", "man", "share", "ssl"),
    *("DLLs", "Include", "Lib", "Library", "Scripts", "Tools"),
}
# Browsers and editors add .txt or .json, and number their copies: "knapsack.py (1).txt".
_ADDED = r"(?:(?: ?\(\d{1,3}\)|-\d{1,3})?\.(?:txt|json))?\Z"
_PYTHON_SUFFIX = re.compile(rf"\.(py[w3]?|ipynb){_ADDED}", re.IGNORECASE)
_BUILT = (".class", ".o", ".obj", ".pyc", ".exe", ".dll", ".so", ".pdb", ".gch", "/a.out")
_COPY_NUMBER = re.compile(r"(?: ?\(\d{1,3}\)|-\d{1,3})\Z")


def is_code(path: str) -> bool:
    return is_python(path) or bool(suffix_of(path))


def is_python(path: str) -> bool:
    return _PYTHON_SUFFIX.search(path) is not None


def suffix_of(path: str) -> str:
    """Return the suffix that gives the file a language for programs, as it is spelled."""
    found = _language_suffix().search(path)
    return found[1] if found else ""


def with_plain_suffix(path: str) -> str:
    """Undo what a browser or a shift key did to the suffix, as a compiler goes by it."""
    if not (found := _language_suffix().search(path)):
        return path
    is_known = any(found[1] in each.suffixes for each in languages().values())
    return path[: found.start()] + (found[1] if is_known else found[1].lower())


@cache
def _language_suffix() -> re.Pattern[str]:
    known = (s for each in languages().values() for s in (*each.suffixes, *each.other_suffixes))
    return re.compile(f"({'|'.join(map(re.escape, known)) or '(?!)'}){_ADDED}", re.IGNORECASE)


def is_notebook(path: str) -> bool:
    suffix = _PYTHON_SUFFIX.search(path)
    return suffix is not None and suffix[1].lower() == "ipynb"


def is_archive(path: str) -> bool:
    return path.lower().endswith(".zip")


def is_attachment(path: str) -> bool:
    """Whether a marker may want to read it: it is not code, a zip, or what a compiler made."""
    return not (is_code(path) or is_archive(path) or f"/{path}".lower().endswith(_BUILT))


def is_document(path: str) -> bool:
    return path.lower().endswith((".pdf", ".docx", ".doc", ".odt"))


def stem(path: str) -> str:
    """The file's name without its folder and its suffixes of code, even doubled ones."""
    suffix = _PYTHON_SUFFIX if is_python(path) else _language_suffix()
    return suffix.sub("", suffix.sub("", path.rpartition("/")[2]))


def original_stem(path: str) -> str:
    """The stem as it was before a download or a resubmission numbered it."""
    return _COPY_NUMBER.sub("", stem(path))


def holds_module(path: str, module: str) -> bool:
    """Say whether it is that module's file, in whatever folder.

    >>> [holds_module(path, "a.b") for path in ("x/a/b (1).py", "a/b/__init__.py", "b.py")]
    [True, True, False]
    """
    dotted = ".".join(["", *path.split("/")[:-1], original_stem(path)])
    return dotted.removesuffix(".__init__").endswith(f".{module}")


def is_environment(children: Collection[str]) -> bool:
    return not _ENVIRONMENT_MARKERS.isdisjoint(children)


def is_litter(name: str, *, in_environment: bool = False) -> bool:
    # Students do save work at the top of a virtual environment, so only its own parts are litter.
    return name[:1] == "." or name in _LITTER or (in_environment and name in _ENVIRONMENT_PARTS)


def without_litter(paths: Iterable[str]) -> list[str]:
    split = [path.split("/") for path in paths]
    environments = {
        tuple(parts[:depth])
        for parts in split
        for depth, name in enumerate(parts)
        if name in _ENVIRONMENT_MARKERS
    }
    return [
        "/".join(parts)
        for parts in split
        if not any(
            is_litter(name, in_environment=tuple(parts[:depth]) in environments)
            for depth, name in enumerate(parts)
        )
    ]
