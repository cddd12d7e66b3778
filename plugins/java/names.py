"""What the names in stored cases are in Java: of methods, exceptions and constants."""

import re
from collections.abc import Sequence

from grader.provisional.kinds import StoredClass, StoredPython
from grader.provisional.scripts import NEW

SPECIAL_METHODS = {
    NEW: (NEW,),
    "__len__": ("size", "length"),
    "__iter__": ("iterator",),
    "__next__": ("next",),
    "__contains__": ("contains", "containsKey"),
    "__getitem__": ("get",),
    "__setitem__": ("put", "set"),
    "__delitem__": ("remove", "delete"),
    "__eq__": ("equals",),
    "__str__": ("toString",),
}
_ABSENT = ("NoSuchElementException", "IndexOutOfBoundsException", "EmptyStackException")
EXCEPTIONS = {
    "IndexError": _ABSENT,
    "KeyError": ("NoSuchElementException",),
    "LookupError": _ABSENT,
    "StopIteration": ("NoSuchElementException",),
    "ValueError": ("IllegalArgumentException",),
    "TypeError": ("IllegalArgumentException", "ClassCastException"),
    "ZeroDivisionError": ("ArithmeticException",),
    "ArithmeticError": ("ArithmeticException",),
    "OverflowError": ("ArithmeticException", "IllegalStateException"),
    "RuntimeError": ("IllegalStateException",),
    "RecursionError": ("StackOverflowError",),
}
_WORDS = {
    "None": "null",
    "True": "true",
    "False": "false",
    "raised": "threw",
    "have raised": "have thrown",
    "raises": "throws",
    "Raise": "Throw",
    **{name: choices[0] for name, choices in EXCEPTIONS.items()},
}
_WORD = re.compile(
    r'"(?:[^"\\]|\\.)*"|\b(?:None(?! of)|True|False|\w+Error|StopIteration'
    r"|(?:(?:have )?raised|raises|Raise)(?= \w*(?:Error|Exception|StopIteration)))\b"
)


def plain(name: str) -> str:
    """Spellings that agree in this name one method."""
    return name.replace("_", "").lower()


def camel(name: str) -> str:
    """
    >>> camel("best_value"), camel("bestValue")
    ('bestValue', 'bestValue')
    """
    return re.sub(r"(?<=[^_])_+([^_])", lambda found: found[1].upper(), name)


def spellings(function: StoredPython, method: str) -> tuple[str, ...]:
    """List the names under which a step's method is sought. The first is the one to suggest."""
    if isinstance(function, StoredClass) and method in function.properties:
        return camel(method), camel(f"get_{method}"), camel(f"set_{method}")
    return SPECIAL_METHODS.get(method, (camel(method),))


def exceptions_for(name: str) -> tuple[str, ...]:
    """List the classes that count as a stored exception, as do their subclasses."""
    return (*EXCEPTIONS.get(name, ()), name, f"{name.removesuffix('Error')}Exception")


def stored_name(exception: str, stored: Sequence[str]) -> str:
    """Find which of the `stored` exceptions a class stands for, going by its name alone."""
    alike = (name for name in stored if exception.endswith(exceptions_for(name)))
    return exception if exception in stored else next(alike, exception)


def in_java(sentence: str) -> str:
    """Respell Python's words, outside any quoted string.

    >>> in_java('returned None or "None", but should have raised ValueError')
    'returned null or "None", but should have thrown IllegalArgumentException'
    """
    return _WORD.sub(lambda found: _WORDS.get(found[0], found[0]), sentence)
