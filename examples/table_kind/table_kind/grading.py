"""The table is a dict that is read, and never run, so it needs no sandbox."""

import ast

from grader.provisional.kinds import (
    Observation,
    Runtime,
    StoredTask,
    Ungradable,
    decode,
    encode,
    readable_code,
)


class StoredTable(StoredTask, frozen=True, tag="table"):
    keeps_state = False


class TableRuntime(Runtime):
    """It keeps no state, so it can be its own session."""

    alive, cpu_seconds = True, 0.0

    def __init__(self, sources):
        self.sources = sources
        try:
            (text,) = sources.values()
            self._table = dict(ast.literal_eval(text))
        except (ValueError, TypeError, SyntaxError):
            raise Ungradable("error", "hand in one file that holds only a dict") from None

    @classmethod
    def load(cls, submission, assignment, functions, python):
        return cls(readable_code(submission))

    def start(self):
        return self

    def run(self, function, cases, seconds, purpose):
        for position, case in enumerate(cases):
            yield Observation(position, encode(self._table.get(*decode(case.args))))
