"""Each question has one right answer. These judges say in what way another falls short of it."""

from collections.abc import Iterator

from grader import Case, Wrong

LONGEST_NUMBER_SHOWN = 30  # Digits.


def one_mark_each(case: Case, marks: list[int]) -> None:
    """The marks run from 1 to the number of nodes, and each is on the right node."""
    size = len(case.answer)
    if len(marks) != size:
        raise Wrong(f"you give {_count(len(marks), 'mark')} for {_count(size, 'node')}")
    holders: dict[int, int] = {}
    for node, mark in enumerate(marks):
        if not 1 <= mark <= size:
            raise Wrong(f"node {node} has the mark {mark}, but marks run from 1 to {size}")
        if holders.setdefault(mark, node) != node:
            raise Wrong(f"nodes {holders[mark]} and {node} share the mark {mark}")
    for mark, node in sorted(zip(case.answer, range(size), strict=True)):
        if holders[mark] != node:
            raise Wrong(f"the mark {mark} belongs to node {node}, not to node {holders[mark]}")


def each_query_answered(case: Case, answers: list[bool]) -> None:
    _, _, queries = case.args
    for index, given in _wrong_answers(case, answers, "query", "queries"):
        u, v = queries[index]
        fact = f"{u} is {'not ' if given else ''}an ancestor of {'itself' if u == v else v}"
        raise Wrong(f"you answer {given} to queries[{index}], but {fact}")


def each_number_answered(case: Case, answers: list[bool]) -> None:
    divisors, numbers = case.args
    for index, given in _wrong_answers(case, answers, "number", "numbers"):
        number = numbers[index]
        name = str(number) if abs(number) < 10**LONGEST_NUMBER_SHOWN else "it"
        if given:
            fact = f"{next(d for d in divisors if number % d)} does not divide {name}"
        else:
            fact = (
                f"every divisor divides {name}"
                if divisors
                else "with no divisors, every number passes"
            )
        raise Wrong(f"you answer {given} for numbers[{index}], but {fact}")


def _wrong_answers(
    case: Case, answers: list[bool], question: str, questions: str
) -> Iterator[tuple[int, bool]]:
    if len(answers) != len(case.answer):
        asked = _count(len(case.answer), question, questions)
        raise Wrong(f"you give {_count(len(answers), 'answer')} for {asked}")
    return ((index, given) for index, given in enumerate(answers) if given != case.answer[index])


def _count(count: int, noun: str, plural: str = "") -> str:
    return f"1 {noun}" if count == 1 else f"{count} {plural or noun + 's'}"
