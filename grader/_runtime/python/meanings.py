"""Python's common errors in plain words, for functions, classes and whole programs alike.

The patterns fit the wordings of Python 3.11 to 3.14.
"""

from collections.abc import Callable

from grader._support.meanings import meaning_in
from grader._support.translation import phrase, tr

from .indentation import compared_indentation

_EXCEPTIONS = (
    (
        "IndexError: list assignment index out of range",
        phrase(
            "A position that the list does not have is assigned to. That never makes a list "
            "longer, as `append` does."
        ),
    ),
    (
        "IndexError: (?:list|tuple|string|deque|range object|pop) index out of range",
        phrase(
            "An index is out of range. With n items, the positions go from 0 to n - 1, and with "
            "no items there are none."
        ),
    ),
    (
        "IndexError: pop from (?:empty list|an empty deque)"
        r"|KeyError: '(?:pop from an empty set|(?:popitem\(\): )?dictionary is empty)'$",
        phrase("An item is taken from a collection that is empty. Check that it has one first."),
    ),
    (
        "KeyError: (?P<key>[^`]{1,60})$",
        phrase(
            "The key `{key}` is looked for, but it is not there. Add it first, or test for it "
            "with `in`."
        ),
    ),
    (
        "TypeError: 'NoneType' object (?:is not (?:subscriptable|iterable)|does not support item)"
        "|TypeError: (?:object|argument) of type 'NoneType' (?:has no len|is not)"
        "|TypeError: cannot unpack non-iterable NoneType",
        phrase(
            "None is used as if it held items. A function gives None when it ends without a "
            "`return`, and so do `sort` and `append`."
        ),
    ),
    (
        "TypeError: (?:unsupported operand|bad operand|'[<>]=?' not supported).*'NoneType'",
        phrase(
            "None is used in a calculation or a comparison. A function gives None when it ends "
            "without a `return`."
        ),
    ),
    (
        "TypeError: '(?:builtin_function_or_method|function|method)' object is not (?:subscr|iter)",
        phrase(
            "A function is used as if it held items. To call it, put round brackets after its name."
        ),
    ),
    (
        r"TypeError: '(?P<type>\w+)' object is not subscriptable",
        phrase("Square brackets follow a value of type `{type}`, which cannot be indexed."),
    ),
    (
        "TypeError: 'int' object is not iterable",
        phrase(
            "A whole number is used where several items are needed. To count up to it, use `range`."
        ),
    ),
    (
        r"TypeError: '(?P<type>\w+)' object is not iterable",
        phrase(
            "A value of type `{type}` is used where several items are needed, as in a `for` loop."
        ),
    ),
    (
        r"TypeError: object of type '(?P<type>\w+)' has no len",
        phrase("A value of type `{type}` is asked for its length, but has none."),
    ),
    (
        r"TypeError: '(?P<type>\w+)' object is not callable",
        phrase(
            "A value of type `{type}` is called like a function. Are the round brackets a slip, "
            "or does a variable hide a function of the same name?"
        ),
    ),
    (
        "TypeError: '(?P<type>str|tuple)' object (?:does not|doesn't) support item",
        phrase("A `{type}` cannot be changed. Build a new one, or work with a list."),
    ),
    (
        r"TypeError: cannot unpack non-iterable (?P<type>\w+) object",
        phrase(
            "One value of type `{type}` is to be shared among several names, but it has no items."
        ),
    ),
    (
        r"TypeError: (?:cannot use .*\()?unhashable type: '(?P<type>list|dict|set)'",
        phrase(
            "A `{type}` can change, so it cannot be a key of a dict, an item of a set or an "
            "argument of a cached function. A tuple of fixed values can."
        ),
    ),
    (
        r"TypeError: (?:\S+\.)?(?P<name>\w+)\(\) missing \d+ required positional",
        phrase("`{name}` is called with too few arguments. Compare the call with its definition."),
    ),
    (
        r"TypeError: (?:\S+\.)?(?P<name>\w+)\(\) takes .*positional "
        r"arguments? but \d+ (?:was|were)",
        phrase(
            "`{name}` is called with more arguments than it has parameters. A method needs one "
            "for `self` too."
        ),
    ),
    (
        r"TypeError: (?P<name>[A-Z]\w*)\(\) takes no arguments$",
        phrase(
            "`{name}` is given arguments, but has no `__init__` to take them. That name has two "
            "underscores on each side."
        ),
    ),
    (
        r"TypeError: (?:\w+ indices must be integers.*, not "
        "'?float|'float' object cannot be interp)",
        phrase(
            "A float is used where a whole number is needed. `/` gives a float even for 4 / 2, "
            "and `//` keeps whole numbers whole."
        ),
    ),
    (
        r"TypeError: can't multiply sequence by non-int of type 'float'",
        phrase(
            "Text or a list is multiplied by a float. Turn text, such as what `input` gives, into "
            "a number with `float`. To repeat a list, divide with `//` and not `/`."
        ),
    ),
    (
        r"TypeError: (?:list|tuple|string) indices must be integers.*, not '?(?P<type>\w+)",
        phrase("A value of type `{type}` is used as an index, which must be a whole number."),
    ),
    (
        r"TypeError: '(?P<type>\w+)' object cannot be interpreted as an integer",
        phrase("A value of type `{type}` is used where a whole number is needed, as in `range`."),
    ),
    (
        r"TypeError: can only concatenate str \(not .(?:int|float).\)"
        "|TypeError: (?:unsupported operand|'[<>]=?' not "
        "supported)(?=.*'str')(?=.*'(?:int|float)')",
        phrase(
            "Text and a number are mixed. Even '5' is text, until `int` converts it, and `str` "
            "converts the other way."
        ),
    ),
    (
        r"TypeError: can only concatenate list \(not .(?P<type>\w+).\)",
        phrase(
            "`+` joins a list only to another list, and here it meets a value of type `{type}`. "
            "For one item, write `[item]`."
        ),
    ),
    (
        r"TypeError: unsupported operand type\(s\) for "
        r"(?P<sign>\S+).*: '(?P<a>\w+)' and '(?P<b>\w+)'",
        phrase("`{sign}` does not work between values of the types `{a}` and `{b}`."),
    ),
    (
        r"TypeError: '[<>]=?' not supported between instances of '(?P<a>\w+)' and '(?P<b>\w+)'",
        phrase(
            "Values of the types `{a}` and `{b}` are compared, but have no order. Sorting, `min`,"
            " `max` and heaps compare too."
        ),
    ),
    (
        r"TypeError: sequence item \d+: expected str instance",
        phrase("`join` takes only strings. Convert each item with `str` first."),
    ),
    (
        r"AttributeError: 'NoneType' object has no attribute '(?P<name>\w+)'",
        phrase("`.{name}` is used on None. Look at where the value before the dot comes from."),
    ),
    (
        r"AttributeError: '(?P<type>\w+)' object has no attribute '(?P<name>\w+)'",
        phrase(
            "This value of type `{type}` has nothing called `{name}`. Check the spelling, and "
            "that the value is what you expect."
        ),
    ),
    (
        r"UnboundLocalError: cannot access local variable '(?P<name>\w+)'",
        phrase(
            "`{name}` is used while it has no value. A function that assigns to a name has its "
            "own variable of that name, even if there is one outside."
        ),
    ),
    (
        r"NameError: name '(?P<name>\w+)' is not defined",
        phrase(
            "Nothing is called `{name}` at this point. Check its spelling, and that it is defined"
            " or imported first."
        ),
    ),
    (
        "ZeroDivisionError: .*(?:division|modulo)",
        phrase("A number is divided by zero. Taking a remainder with `%` divides too."),
    ),
    (
        "ValueError: too many values to unpack",
        phrase("There are more items than names to share them among."),
    ),
    (
        "ValueError: not enough values to unpack",
        phrase("There are fewer items than names to share them among."),
    ),
    (
        r"ValueError: invalid literal for int\(\) with base 10: '\s*-?\d+(?: +-?\d+)+(?:\s|\\n)*'$",
        phrase("`int` is given several numbers in one text. Take them apart with `split` first."),
    ),
    (
        r"ValueError: invalid literal for int\(\) with base 10",
        phrase("`int` is given text that is not one whole number."),
    ),
    (
        "ValueError: could not convert string to float",
        phrase("Text that is not one number is converted to a float."),
    ),
    (
        r"ValueError: (?P<name>min|max)\(\) (?:arg is an empty "
        "sequence|iterable argument is empty)",
        phrase("`{name}` is given no items to choose from. Handle the empty case first."),
    ),
    (
        "ValueError: (?:.* (?:is|x) not in (?:list|tuple|deque)|substring not found)$",
        phrase(
            "`index` or `remove` looks for something that is not there. Test for it with `in` "
            "first."
        ),
    ),
    (
        "ValueError: (?:math domain error|expected a (?:nonnegative|positive) input)",
        phrase(
            "A mathematical function is given a number for which it has no answer, as in "
            "`sqrt(-1)` or `log(0)`."
        ),
    ),
    (
        "RuntimeError: (?:(?:dictionary|Set|deque|OrderedDict) (?:keys "
        ")?(?:changed|mutated).* during)",
        phrase(
            "A collection is changed while a loop goes through it. Loop over a copy, such as "
            "`list(items)`."
        ),
    ),
    (
        "RecursionError: (?:maximum recursion depth|Stack overflow)",
        phrase(
            "The calls go too deep. Does each one come closer to a case that makes no further call?"
        ),
    ),
    (
        "EOFError: EOF when reading a line",
        phrase("`input` is called when no line is left to read."),
    ),
    (
        "StopIteration$",
        phrase("`next` is called when no item is left."),
    ),
)
_SYNTAX = (
    (
        "TabError",
        phrase(
            "The indentation mixes tabs and spaces, which only look alike. Use spaces throughout."
        ),
    ),
    (
        "IndentationError: expected an indented block",
        phrase(
            "A line that ends in `:` needs at least one line below it that is indented further."
        ),
    ),
    (
        "IndentationError: unexpected indent",
        phrase("This line is indented, but no block starts just before it."),
    ),
    (
        "IndentationError: unindent does not match",
        phrase("This line does not line up with any block that it could belong to."),
    ),
    (
        "SyntaxError: expected ':'",
        phrase(
            "Python needs a `:` on this line. Either it is missing, or something before it does "
            "not belong."
        ),
    ),
    (
        "SyntaxError: '(?P<bracket>.)' was never closed",
        phrase("A `{bracket}` is opened on this line, and never closed."),
    ),
    (
        "SyntaxError: unmatched '(?P<bracket>.)'",
        phrase("This `{bracket}` has no opening bracket to close."),
    ),
    (
        "SyntaxError: closing parenthesis '(?P<closing>.)' does not match .*? '(?P<opening>.)'",
        phrase("A `{closing}` comes while a `{opening}` is still open."),
    ),
    (
        "SyntaxError: unterminated (?:triple-quoted )?(?:[ft]-)?string literal",
        phrase("A string starts here, and its closing quote is missing."),
    ),
    (
        "SyntaxError: .*(?:Maybe you meant '==' or ':=' instead|Maybe you meant '==' instead)",
        phrase("`=` cannot assign here. To compare two values, write `==`."),
    ),
    (
        "SyntaxError: invalid syntax. Perhaps you forgot a comma",
        phrase(
            "Two values follow each other with nothing between them. Is a comma, an operator or a"
            " closing bracket missing?"
        ),
    ),
    (
        "SyntaxError: Missing parentheses in call to 'print'",
        phrase("`print` needs round brackets, as in `print(x)`."),
    ),
    (
        "SyntaxError: '(?P<word>return|yield)' outside function",
        phrase("This `{word}` is not inside a function. Check its indentation."),
    ),
    (
        "SyntaxError: '(?P<word>break|continue)' (?:outside|not properly in) loop",
        phrase("This `{word}` is not inside a loop. Check its indentation."),
    ),
    (
        "SyntaxError: invalid character '(?P<character>.)'",
        phrase(
            "Python does not know the character `{character}`, which may have come with pasted "
            "text. Type it again."
        ),
    ),
    (
        "SyntaxError: invalid decimal literal",
        phrase(
            "A number runs straight into something else. A name cannot start with a digit, and a "
            "product needs `*`."
        ),
    ),
    (
        "SyntaxError: expected 'except' or 'finally' block",
        phrase("A `try` needs an `except` or a `finally`, lined up with it."),
    ),
    (
        "SyntaxError: invalid syntax",
        phrase(
            "Python cannot read the code here, so none of this file ran. Look at this line, and "
            "at the end of the one before."
        ),
    ),
)


def meaning_of_exception(message: str) -> str:
    """`message` starts with the type. It must be Python's own, and not that of a `raise`."""
    return meaning_in(_EXCEPTIONS, message)


def meaning_of_syntax_error(
    message: str,
    source: str,
    line: int,
    where: Callable[[int], str] = lambda line: tr("line {number}", number=line),
) -> str:
    """Reports show a line without its indentation, so where that is at fault it is spelt out."""
    meaning = meaning_in(_SYNTAX, message)
    if meaning and not message.startswith("SyntaxError"):
        return f"{meaning} {compared_indentation(message, source, line, where)}".strip()
    return meaning
