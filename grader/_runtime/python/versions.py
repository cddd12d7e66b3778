"""Recognising the errors that code written for another version of Python meets."""

import re

from grader._support.translation import phrase, tr

PYTHON_2 = phrase(" (this looks like Python 2; the grader runs Python 3)")
PYTHON_2_NAMES = {"basestring", "cmp", "long", "raw_input", "reduce", "unichr", "unicode", "xrange"}
_OLD_MESSAGES = ("Missing parentheses in call", "leading zeros")
_OLD = re.compile(r"""\bprint +[\w"'\[]|\braise \w+ *,|<>|\b\d+L\b|`\w+`|\bur["']""")
_OLD_HANDLER = re.compile(r"except \w+, *[a-z]")
_NEW = {
    (3, 12): re.compile(r"""^(?:type \w+.*=|(?:def|class) \w+\[)|\b[fF]["'].*\{[^}]*["'\\]"""),
    (3, 14): re.compile(r"""^except \w+,|\bt["']"""),
    (3, 15): re.compile(r"^lazy (?:import|from) "),
}
_TEXT = re.compile(r"""(?<=["'])[^"']*(?=["'])|#.*""")


def advice_on_syntax(message: str, line: str, running: tuple[int, int]) -> str:
    """Finish the message of a syntax error, if its cause is one that it does not name."""
    if message.startswith("invalid non-printable character U+00A0"):
        return tr(
            " (a no-break space, which pasted text often has; retype the spaces on that line)"
        )
    if message.startswith("invalid") and "character" in message:
        return ""
    code = _TEXT.sub("", line)
    if message.startswith(_OLD_MESSAGES) or _OLD.search(code) or _OLD_HANDLER.match(code):
        return tr(PYTHON_2)
    for version, pattern in _NEW.items():
        if running < version and pattern.search(line):
            return tr(
                " (this may need Python {needed}; the grader runs Python {running})",
                needed="{}.{}".format(*version),
                running="{}.{}".format(*running),
            )
    return ""
