"""The common errors of GCC, Clang, their sanitisers and the C++ library, in plain words."""

from grader.provisional.meanings import meaning_in
from grader.translation import phrase

_UNKNOWN_NAME = phrase(
    "Nothing called `{name}` is known here. Check its spelling, that it is declared first"
    " and in this block or one around it, and any `#include` or `std::` that it needs."
)
_ERRORS = (
    (
        r"'(?P<name>\w+)' (?:undeclared|was not declared in this scope)",
        _UNKNOWN_NAME,
    ),
    (
        r"use of undeclared identifier '(?P<name>\w+)'",
        _UNKNOWN_NAME,
    ),
    (
        r"(?:unknown type name|no template named) '(?P<name>\w+)'",
        _UNKNOWN_NAME,
    ),
    (
        r"'(?P<name>\w+)' does not name a type",
        phrase(
            "A type is needed here, and `{name}` is not known as one. Is an `#include` or `std::`"
            " missing, or is this statement outside every function?"
        ),
    ),
    (
        r"expected (?:declaration or statement|'\}') at end of input",
        phrase(
            "The file ends while a block is still open. A closing brace is missing, perhaps much "
            "earlier."
        ),
    ),
    (
        r"expected (?:',' or )?'(?P<sign>[;)\]}])'",
        phrase(
            "The compiler needs a `{sign}` here. Look at this line, and at the end of the one "
            "before."
        ),
    ),
    (
        "'else' without a previous 'if'",
        phrase(
            "This `else` follows no `if`. Look for a `;` straight after the condition, or for "
            "missing braces."
        ),
    ),
    (
        "missing terminating . character",
        phrase("A string starts here, and its closing quote is missing."),
    ),
    (
        "(?:redeclaration of|redefinition of|conflicting declaration) '",
        phrase("This name is declared twice. To change a variable, leave out its type."),
    ),
    (
        "too (?:few|many) arguments to function|no matching (?:member )?function for call",
        phrase(
            "A call has arguments that do not fit what is called. Compare their number and their "
            "types with its definition."
        ),
    ),
    (
        r"no match for 'operator(?P<sign>[^\w\s']+)'",
        phrase("`{sign}` is not defined for values of these types."),
    ),
    (
        "invalid operands (?:to binary|of types)",
        phrase("An operator is used on values of types for which it is not defined."),
    ),
    (
        "(?:invalid conversion from|cannot convert) "
        "'(?P<found>[^']{1,40})' to '(?P<wanted>[^']{1,40})'",
        phrase("A value of type `{found}` is used where the type `{wanted}` is needed."),
    ),
    (
        r"(?:.* has )?no member named '(?P<name>\w+)'",
        phrase(
            "`{name}` is not a member of what comes before it. Check its spelling, and any "
            "`#include` that it needs."
        ),
    ),
    (
        "lvalue required as left operand of assignment|expression is not assignable",
        phrase("What is on the left cannot be assigned to. To compare two values, write `==`."),
    ),
    (
        r"'?(?P<name>[\w./+-]+)(?:: No such file or directory|' file not found)",
        phrase(
            "The file `{name}` is not here. Check its spelling, and hand it in if it is your own."
        ),
    ),
    (
        "undefined reference to .main'",
        phrase("The program has no function `main`, where it would start."),
    ),
    (
        r"undefined reference to .(?P<name>[\w:]+)[(']",
        phrase(
            "`{name}` is used, but its definition was not found. Check that the name and any "
            "parameters are the same in both places."
        ),
    ),
)
# These are the library's own texts, which a student's `throw` would not have.
_THROWN = (
    (
        "std::out_of_range: (?:vector|array|deque|basic_string)::(?:_M_range_check|at)",
        phrase(
            "An index is out of range. With n items, the positions go from 0 to n - 1, and with "
            "no items there are none."
        ),
    ),
    (
        "std::out_of_range: (?:(?:unordered_)?map|_Map_base)::at",
        phrase("`at` looks for a key that is not in the map."),
    ),
    (
        "std::invalid_argument: (?P<name>sto(?:i|l|ll|ul|ull|f|d|ld))$",
        phrase("`{name}` is given text that does not start with a number."),
    ),
    (
        "std::length_error: cannot create std::vector larger than max_size",
        phrase("A vector is given a size that is negative or far too large."),
    ),
)
# Each completes "it stopped here: ...".
_UNDEFINED = (
    (
        "execution reached the end of a value-returning function",
        phrase("this function must return a value, but it reached its end without a `return`"),
    ),
    (
        r"signed integer overflow: (?P<sum>.*) cannot be represented in type '(?P<type>[\w ]+)'",
        phrase("`{sum}` overflows, as the result does not fit in the type `{type}`"),
    ),
    (
        r"index (?P<index>-?\d+) out of bounds for type '(?P<type>[^']+)'",
        phrase("the index {index} is out of bounds, in an array of type `{type}`"),
    ),
    (
        "division by zero",
        phrase("an integer is divided by zero"),
    ),
    (
        r"(?:load of|store to|member \w+ \w+|reference binding to) null pointer",
        phrase("a null pointer is followed"),
    ),
    (
        "(?:load of|store to) address with insufficient space",
        phrase("memory is used beyond the end of an array or an object"),
    ),
    (
        r"shift exponent (?P<count>-?\d+) is (?:too large|negative)",
        phrase("a number is shifted by {count} bits, which its type does not allow"),
    ),
    (
        r"variable length array bound evaluates to non-positive value (?P<size>-?\d+)",
        phrase("an array is given the size {size}, but needs at least 1"),
    ),
)
_PLAIN_QUOTES = str.maketrans("\u2018\u2019", "''")


def error_meaning(message: str, source: str, line: int) -> str:
    return meaning_in(_ERRORS, message.translate(_PLAIN_QUOTES))


def crash_meaning(cause: str, code: str) -> str:
    return meaning_in(_THROWN, cause)


def undefined_behaviour(message: str) -> str:
    return meaning_in(_UNDEFINED, message) or message
