"""Writing a command so that it works as typed in this system's shells."""

import re
import shlex
import sys
from os import PathLike

_PLAIN = re.compile(r"[\w./:=+-]+")
# PowerShell reads these even between double quotes.
_EXPANDED = re.compile('[$`"“”„]')
_SINGLE_QUOTE = re.compile("['\u2018-\u201b]")


def as_typed(argument: str | PathLike[str], system: str = sys.platform) -> str:
    r"""Quote one argument: for sh, or on Windows for PowerShell, cmd and Git Bash at once.

    >>> print(as_typed("my work/a.py", "linux"), as_typed(r"my work\a.py", "win32"))
    'my work/a.py' "my work/a.py"
    """
    if system != "win32":
        return shlex.quote(str(argument))
    # Windows takes either slash, and a backslash would escape a closing quote, or vanish in bash.
    text = str(argument).replace("\\", "/")
    if _EXPANDED.search(text):  # No spelling suits all, and PowerShell is the default.
        return "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", text) + "'"
    return text if _PLAIN.fullmatch(text) else f'"{text}"'
