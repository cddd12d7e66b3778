"""Recognising the errors that code written for Python 2 meets."""

import re

ADVICE = " (this looks like Python 2; the grader runs Python 3)"
NAMES = {"basestring", "cmp", "long", "raw_input", "reduce", "unichr", "unicode", "xrange"}
_MESSAGES = ("Missing parentheses in call", "multiple exception types", "leading zeros")
_SYNTAX = re.compile(r"""\bprint +[\w"'\[]|\braise \w+ *,|<>|\b\d+L\b|`\w+`|\bur["']""")


def explains_syntax_error(message: str, line: str) -> bool:
    return message.startswith(_MESSAGES) or _SYNTAX.search(line) is not None
