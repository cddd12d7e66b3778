"""What students read must agree with the model."""

import doctest
import inspect
from importlib import import_module
from importlib.resources import files

import pytest

pytestmark = pytest.mark.parametrize(
    "name", ["traversals", "ancestors", "knapsack", "queens", "knights_tour", "sudoku"]
)


@pytest.mark.parametrize("file", ["handout.md", "handout.es.md", "starter.py"])
def test_the_examples_hold(name, file):
    solution = import_module(f"grader_assignments.{name}.solution")
    text = (files(f"grader_assignments.{name}") / file).read_text("utf-8")
    text = text.replace("```", "").replace('"""', "")
    examples = doctest.DocTestParser().get_doctest(text, dict(vars(solution)), file, file, 0)
    assert doctest.DocTestRunner().run(examples).failed == 0
    if file != "starter.py":
        shown = "".join(example.source for example in examples.examples)
        assert [each for each in solution.__all__ if f"{each}(" not in shown] == []


def test_the_starter_has_the_models_parameters(name):
    modules = [import_module(f"grader_assignments.{name}.{m}") for m in ("solution", "starter")]
    for function in modules[0].__all__:
        ours, theirs = (inspect.signature(getattr(module, function)) for module in modules)
        needed = [each.name for each in ours.parameters.values() if each.default is each.empty]
        assert [*theirs.parameters] == needed
