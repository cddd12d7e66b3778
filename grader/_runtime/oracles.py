"""Answering a student's calls to oracles. Their secrets and their counts never leave the grader."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from grader._assignments.limits import limited
from grader._assignments.modules import given_of, module_of
from grader._model.assignment import Assignment
from grader._model.case import Wrong
from grader._model.values.codec import NotPlain, decode, decode_untrusted, encode
from grader._model.values.display import show_briefly
from grader._model.values.objects import Oracle
from grader._support.errors import GraderFault, describe
from grader._support.translation import tr, tr_n

from .protocol import OracleUse

_FIRST_SHOWN, _LAST_SHOWN = 12, 6
# Calls go on past the budget, so that a report can say by how much it was missed.
_OVERRUN_FACTOR, _OVERRUN_CALLS = 3, 100


class Oracles:
    """Serves one case. `args` are its arguments as the student's process may have them."""

    def __init__(self, assignment: Assignment, args: str) -> None:
        self._assignment, self._given = assignment, given_of(assignment)
        self._oracles: list[Oracle] = []
        self._counts: Counter[int] = Counter()
        self._log: list[tuple[int, str, str]] = []
        self._broken = OracleUse()
        self.args = encode(decode(args, self._given, self._hidden), given=self._given)

    def __len__(self) -> int:
        return len(self._oracles)

    def _hidden(self, oracle: Oracle) -> Oracle:
        self._oracles.append(oracle)
        return Oracle("", len(self._oracles) - 1)

    def answer(self, number: int, question: str) -> str:
        """Return the encoded answer, or nothing if the call is refused."""
        oracle = self._oracles[number]
        self._counts[number] += 1
        most = None if oracle.budget is None else oracle.budget * _OVERRUN_FACTOR + _OVERRUN_CALLS
        if self._broken.rule or (most is not None and self._counts[number] > most):
            return ""
        reply = ""
        try:
            reply = encode(
                self._called(oracle, decode_untrusted(question, self._given)), given=self._given
            )
        except Wrong as wrong:
            self._broken = OracleUse(rule=str(wrong))
        except GraderFault:
            raise
        except Exception as error:  # It answered all that the model asked.
            rule = tr(
                "made a call that {name} cannot answer ({cause})",
                name=oracle.name,
                cause=describe(error),
            )
            self._broken = OracleUse(
                rule=rule, doubtful=not isinstance(error, TypeError | NotPlain)
            )
        del self._log[_FIRST_SHOWN : 1 - _LAST_SHOWN]
        self._log.append((number, question, reply))
        return reply

    def _called(self, oracle: Oracle, question: Sequence[Any]) -> object:
        with limited(self._assignment, f"the oracle {oracle.name}"):
            function = getattr(module_of(self._assignment, "judges"), oracle.name)
            return function(oracle.secret, *question)

    def use(self) -> OracleUse:
        lines = [self._line(*call) for call in self._log]
        if (unseen := self._counts.total() - len(lines)) > 0:
            lines.insert(_FIRST_SHOWN, tr("… {count:,} more", count=unseen))
        excess = ""
        for number, count in self._counts.items():
            name, budget = self._oracles[number].name, self._oracles[number].budget
            if budget is not None and count > budget:
                excess = _excess(name, count, budget)
        return self._broken._replace(calls="\n".join(lines), excess=excess)

    def _line(self, number: int, question: str, reply: str) -> str:
        try:
            args = ", ".join(map(show_briefly, decode_untrusted(question, self._given)))
        except (NotPlain, TypeError):
            args = "…"
        answer = show_briefly(decode(reply, self._given)) if reply else "refused"
        return f"{self._oracles[number].name}({args}) → {answer}"


def _excess(name: str, count: int, budget: int) -> str:
    if count > budget * _OVERRUN_FACTOR + _OVERRUN_CALLS:  # It was stopped.
        return tr(
            "called {name} over {count:,} times, and the budget is {budget:,}",
            name=name,
            count=count - 1,
            budget=budget,
        )
    return tr_n(
        "called {name} {count:,} time, and the budget is {budget:,}",
        "called {name} {count:,} times, and the budget is {budget:,}",
        count,
        name=name,
        budget=budget,
    )
