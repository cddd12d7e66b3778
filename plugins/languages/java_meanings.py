"""The common errors of javac, and Java's common exceptions, in plain words."""

import re

from grader.provisional.meanings import meaning_in
from grader.translation import phrase

_ERRORS = (
    (
        r"cannot find symbol: (?:variable|class) (?P<name>[\w$]+)",
        phrase(
            "Nothing called `{name}` is known here. Check its spelling, where it is declared, and"
            " any `import` that it needs."
        ),
    ),
    (
        r"cannot find symbol: method (?P<name>[\w$]+)",
        phrase(
            "No method `{name}` is known here. Check its spelling, and the type of what it is "
            "called on."
        ),
    ),
    (
        r"'(?P<sign>[;()\]{])' expected",
        phrase(
            "The compiler needs a `{sign}` here. Look at this line, and at the end of the one "
            "before."
        ),
    ),
    (
        "reached end of file while parsing",
        phrase(
            "The file ends while something is still open. Is a closing brace missing, perhaps "
            "much earlier?"
        ),
    ),
    (
        "class, interface, (?:or )?enum.* expected",
        phrase("This code is outside every class. Is there a closing brace too many above it?"),
    ),
    (
        "'else' without 'if'",
        phrase(
            "This `else` follows no `if`. Look for a `;` straight after the condition, or for "
            "missing braces."
        ),
    ),
    (
        "unclosed string literal",
        phrase("A string starts here, and its closing quote is missing."),
    ),
    (
        r"incompatible types: possible lossy conversion from (?P<found>\w+) to (?P<wanted>\w+)",
        phrase(
            "A value of type `{found}` may not fit in the type `{wanted}`. Use the wider type, or"
            " cast it if the loss is meant."
        ),
    ),
    (
        r"incompatible types: (?P<found>\S+) cannot be converted to (?P<wanted>\S+)$",
        phrase("A value of type `{found}` is used where the type `{wanted}` is needed."),
    ),
    (
        "missing return statement",
        phrase(
            "This method must return a value, but Java sees a way to its end that meets no "
            "`return`."
        ),
    ),
    (
        r"variable (?P<name>\S+) might not have been initialized",
        phrase("Java sees a way to this line on which `{name}` gets no value."),
    ),
    (
        r"variable (?P<name>\S+) is already defined",
        phrase("`{name}` is declared twice. To change a variable, leave out its type."),
    ),
    (
        r"non-static (?:variable|method) (?!this |super )(?P<name>[\w$]+).* from a static context",
        phrase(
            "`{name}` belongs to an object, and there is none here. Make it `static`, or use it "
            "on an object."
        ),
    ),
    (
        r"(?:method|constructor) .* cannot be applied to given types|no suitable \w+ found for",
        phrase(
            "A call has arguments that do not fit what is called. Compare their number and their "
            "types with its definition."
        ),
    ),
    (
        r"bad operand types? .*for \w+ operator '(?P<sign>[^']+)'",
        phrase("`{sign}` is not defined for values of these types."),
    ),
    (
        r"unreported exception (?P<name>\w+); must be caught",
        phrase("This line may throw `{name}`. Catch it, or add `throws {name}` to the method."),
    ),
    (
        "unreachable statement",
        phrase(
            "This line can never run. Look for a `return`, a `break` or a loop with no way out "
            "before it."
        ),
    ),
)
_EXCEPTIONS = (
    (
        r"(?:Array|String)?IndexOutOfBoundsException\b",
        phrase(
            "An index is out of range. With n items, the positions go from 0 to n - 1, and with "
            "no items there are none."
        ),
    ),
    (
        r"NullPointerException\b",
        phrase(
            "`null` is used where an object is needed. Look at where each value on this line "
            "comes from."
        ),
    ),
    (
        "ArithmeticException: / by zero",
        phrase("A whole number is divided by zero, with `/` or `%`."),
    ),
    (
        "NumberFormatException: For input string",
        phrase("Text is converted to a number, but it is not one number that fits the type."),
    ),
    (
        r"InputMismatchException\b",
        phrase(
            "The next word of the input is not what the `Scanner` is asked for, or is too large "
            "for that type."
        ),
    ),
    (
        r"NoSuchElementException\b|EmptyStackException\b",
        phrase("Something is read or taken when nothing is left, in the input or in a collection."),
    ),
    (
        r"ConcurrentModificationException\b",
        phrase(
            "A collection is changed while a loop or a view still uses it. Work on a copy, or "
            "remove through the iterator."
        ),
    ),
    (
        r"NegativeArraySizeException\b",
        phrase("An array is given a negative size."),
    ),
    (
        r"StackOverflowError\b",
        phrase(
            "The calls go too deep. Does each one come closer to a case that makes no further call?"
        ),
    ),
)
# A trace starts where the exception was made, which need not be where it was thrown.
_OWN = re.compile(r"\bthrow\b|(?:Exception|Error)\s*(?:\(|::)|::\s*new\b")


def error_meaning(message: str, source: str, line: int) -> str:
    return meaning_in(_ERRORS, message)


def crash_meaning(cause: str, code: str) -> str:
    return "" if _OWN.search(code) else meaning_in(_EXCEPTIONS, cause)
