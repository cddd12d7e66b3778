import pytest
from click.testing import CliRunner

from grader._cli.main import main


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["audit", "knapsack", "--seed=soon"], "neither a whole number nor `random`"),
        (["translate", "Spanish"], "'Spanish' is not a language's code"),
    ],
)
def test_an_argument_that_cannot_be_read_is_refused(arguments, words):
    outcome = CliRunner().invoke(main, arguments)
    assert (outcome.exit_code, words in outcome.output) == (2, True)


def test_a_program_has_no_mutants(package):
    outcome = CliRunner().invoke(main, ["audit", str(package()), "--mutants"])
    assert (outcome.exit_code, "only of functions, classes and tests" in outcome.output) == (
        2,
        True,
    )
