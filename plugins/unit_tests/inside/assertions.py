"""What a failed assertion says, and which of its two values came from the student."""

import ast
import linecache
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from traceback import walk_tb
from types import SimpleNamespace
from typing import Any

from _pytest.assertion import util

from grader.provisional.values import NotPlain

from .ownership import is_tests_file
from .recording import encoded
from .script import Script
from .stand_ins import is_stand_in

_LONGEST, _LONGEST_VALUE = 300, 1_000_000
_OF_UNITTEST = {"assertEqual": ("first", "second"), "assertIs": ("expr1", "expr2")}
_compared: list[tuple[object, object]] = []


def prepare() -> None:
    """We show both values ourselves. The libraries' diffs can take minutes on a long answer."""
    vars(unittest.case)["difflib"] = SimpleNamespace(ndiff=lambda *_: ())
    unittest.TestCase.subTest = _sub_test  # type: ignore[method-assign, assignment]


def begin() -> None:
    _compared.clear()
    util._reprcompare = _note_comparison


def _note_comparison(operator: str, left: object, right: object) -> None:
    _compared[:] = [(left, right)] if operator in ("==", "is") else []


@contextmanager
def _sub_test(test: unittest.TestCase, msg: object = None, **params: object) -> Iterator[None]:
    """The first that fails ends its test, whatever the version of pytest."""
    try:
        yield
    except AssertionError as error:
        named = [*([msg] if msg is not None else []), *(f"{k}={v!r}" for k, v in params.items())]
        vars(error).setdefault("sub_test", ", ".join(map(str, named)))
        raise


def failure_in(error: BaseException, script: Script) -> dict[str, Any]:
    frames = [*walk_tb(error.__traceback__)]
    places = [(f.f_code.co_filename, n) for f, n in frames if is_tests_file(f.f_code.co_filename)]
    is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    found: dict[str, Any] = {
        "exception": "" if is_assertion else type(error).__name__,
        "message": _message(error),
        "place": places[-1] if places else None,
        "statement": _statement(*places[-1]) if places else "",
    }
    pair = _compared[0] if _compared else None
    for frame, _ in frames:
        names = _OF_UNITTEST.get(frame.f_code.co_name)
        if names and frame.f_globals.get("__name__") == "unittest.case":
            pair = frame.f_locals[names[0]], frame.f_locals[names[1]]
    return found | (_answers(pair, script) if pair and is_assertion else {})


def _message(error: BaseException) -> str:
    """Keep the first line, and the author's own words, which unittest puts at the very end."""
    first, _, rest = str(error).strip().partition("\n")
    own = rest.rpartition(" : ")[2] if " : " in rest else ""
    if own or not rest.startswith("assert "):
        message = " : ".join(filter(None, [first[:_LONGEST], " ".join(own.split())[:_LONGEST]]))
    else:  # pytest puts them first.
        message = f"{first[:_LONGEST]} : {rest.splitlines()[0][:_LONGEST]}"
    sub_test = vars(error).get("sub_test")
    return f"{message} ({sub_test[:_LONGEST]})" if sub_test else message


def _statement(file: str, line: int) -> str:
    nodes = ast.walk(ast.parse("".join(linecache.getlines(file))))
    around = [
        n for n in nodes if isinstance(n, ast.stmt) and n.lineno <= line <= (n.end_lineno or 0)
    ]
    if not around:
        return ""
    innermost = max(around, key=lambda node: (node.lineno, node.col_offset))
    return ast.unparse(innermost).partition("\n")[0].removesuffix(":")


def _answers(pair: tuple[object, object], script: Script) -> dict[str, Any]:
    """An expected value is shown only beside the last step's own result."""
    if not (step := script.last) or any(map(is_stand_in, pair)):
        return {}
    texts = [script.shown(each) for each in pair]
    # Long values that are written alike can still be told apart by their identity.
    is_result = [each is step.result for each in pair]
    if not any(is_result) and not any(each is given for each in pair for given in step.changeable):
        is_result = [text == step.shown for text in texts]
    if is_result.count(True) != 1:
        return {}
    got = is_result.index(True)
    try:
        values = [encoded(pair[index], _LONGEST_VALUE) for index in (1 - got, got)]
    except NotPlain:
        values = None
    return {"expected": texts[1 - got], "values": values}
