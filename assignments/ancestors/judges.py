"""Each question has one right answer. These judges say in what way another falls short of it."""

from collections.abc import Iterator

from grader import Case, Wrong
from grader.translation import tr, tr_n

LONGEST_NUMBER_SHOWN = 30  # Digits.


def one_mark_each(case: Case, marks: list[int]) -> None:
    """The marks run from 1 to the number of nodes, and each is on the right node."""
    size = len(case.answer)
    if len(marks) != size:
        given = tr_n("{count} mark", "{count} marks", len(marks))
        raise Wrong(
            tr_n(
                "you give {marks} for {count} node",
                "you give {marks} for {count} nodes",
                size,
                marks=given,
            )
        )
    holders: dict[int, int] = {}
    for node, mark in enumerate(marks):
        if not 1 <= mark <= size:
            raise Wrong(
                tr(
                    "node {node} has the mark {mark}, but marks run from 1 to {size}",
                    node=node,
                    mark=mark,
                    size=size,
                )
            )
        if (first := holders.setdefault(mark, node)) != node:
            raise Wrong(tr("nodes {u} and {v} share the mark {mark}", u=first, v=node, mark=mark))
    for mark, node in sorted(zip(case.answer, range(size), strict=True)):
        if holders[mark] != node:
            raise Wrong(
                tr(
                    "the mark {mark} belongs to node {node}, not to node {holder}",
                    mark=mark,
                    node=node,
                    holder=holders[mark],
                )
            )


def each_query_answered(case: Case, answers: list[bool]) -> None:
    _, _, queries = case.args
    if len(answers) != len(queries):
        raise _miscounted(answers, tr_n("{count} query", "{count} queries", len(queries)))
    for index, given in _wrong_answers(case, answers):
        u, v = queries[index]
        if given:
            fact = tr("{u} is not an ancestor of {v}", u=u, v=v)
        elif u == v:
            fact = tr("{u} is an ancestor of itself", u=u)
        else:
            fact = tr("{u} is an ancestor of {v}", u=u, v=v)
        raise Wrong(
            tr(
                "you answer {answer} to queries[{index}], but {fact}",
                answer=given,
                index=index,
                fact=fact,
            )
        )


def each_number_answered(case: Case, answers: list[bool]) -> None:
    divisors, numbers = case.args
    if len(answers) != len(numbers):
        raise _miscounted(answers, tr_n("{count} number", "{count} numbers", len(numbers)))
    for index, given in _wrong_answers(case, answers):
        fact = _divisibility(divisors, numbers[index])
        raise Wrong(
            tr(
                "you answer {answer} for numbers[{index}], but {fact}",
                answer=given,
                index=index,
                fact=fact,
            )
        )


def _divisibility(divisors: list[int], number: int) -> str:
    """Say why a number passes, or why it does not."""
    if not divisors:
        return tr("with no divisors, every number passes")
    divisor = next((d for d in divisors if number % d), None)
    if abs(number) >= 10**LONGEST_NUMBER_SHOWN:
        if divisor is None:
            return tr("every divisor divides it")
        return tr("{divisor} does not divide it", divisor=divisor)
    if divisor is None:
        return tr("every divisor divides {number}", number=number)
    return tr("{divisor} does not divide {number}", divisor=divisor, number=number)


def _miscounted(answers: list[bool], questions: str) -> Wrong:
    return Wrong(
        tr_n(
            "you give {count} answer for {questions}",
            "you give {count} answers for {questions}",
            len(answers),
            questions=questions,
        )
    )


def _wrong_answers(case: Case, answers: list[bool]) -> Iterator[tuple[int, bool]]:
    return ((index, given) for index, given in enumerate(answers) if given != case.answer[index])
