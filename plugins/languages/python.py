"""Python programs, which run on the grader's own interpreter."""

import re
import sys
from collections.abc import Mapping

from grader import Language, Recipe
from grader.provisional.meanings import meaning_of_exception, meaning_of_syntax_error

_PARSE = """
import sys
try:
    compile(open(sys.argv[1], encoding="utf-8").read(), sys.argv[1], "exec")
except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
    message = f"{type(error).__name__}: {getattr(error, 'msg', error)}"
    sys.exit(f"{sys.argv[1]}:{getattr(error, 'lineno', 1) or 1}: error: {message}")
"""
_ERROR = re.compile(r"^(.+?):(\d+): error: (.*)", re.MULTILINE)
_FRAME = re.compile(r'^  File "(.+)", line (\d+)(?:, in (.+))?', re.MULTILINE)
_START = "Traceback (most recent call last):\n"


def _recipe(sources: Mapping[str, str], main: str, memory_mb: int) -> Recipe:
    files = {file: file.removesuffix("3") for file in sources}
    if files[main].rpartition("/")[2].removesuffix(".py") in sys.stdlib_module_names:
        files[main] = files[main].removesuffix(".py") + "_.py"  # Or it would import itself.
    script = f"./{files[main]}"
    return Recipe(files, (sys.executable, script), [(sys.executable, "-c", _PARSE, script)])


def _errors(output: str) -> list[tuple[str, int, str]]:
    return [(file, int(line), message) for file, line, message in _ERROR.findall(output)]


def _crash(errors: str) -> tuple[str, list[tuple[str, int, str]]]:
    _, found, last = errors.rpartition(_START)
    if not found:
        return "", []
    cause = next((line for line in last.split("\n") if line[:1].strip()), "")
    return cause, [(file, int(line), name) for file, line, name in _FRAME.findall(last)]


def _crash_meaning(cause: str, code: str) -> str:
    return "" if re.search(r"\braise\b", code) else meaning_of_exception(cause)


PYTHON = Language(
    "python",
    "Python",
    (".py", ".py3"),
    _recipe,
    'print("ok")\n',
    read_errors=_errors,
    read_crash=_crash,
    out_of_memory="\nMemoryError",
    spare_seconds=0.03,
    spare_mb=16,
    not_installed="ModuleNotFoundError",
    opens_file=r"""(?<![\w.])open\(\s*r?["']([^"'\n]{1,100})""",
    error_meaning=meaning_of_syntax_error,
    crash_meaning=_crash_meaning,
)
