"""The table is a dict that is read, and never run, so it needs no sandbox."""

import ast

from grader.provisional.kinds import (
    NotPlain,
    Observation,
    Runtime,
    StoredTask,
    Ungradable,
    decode,
    encode,
    source_text,
)


class StoredTable(StoredTask, frozen=True, tag="table"):
    keeps_state = False


class TableRuntime(Runtime):
    """It keeps no state, so it can be its own session."""

    alive, cpu_seconds = True, 0.0

    def __init__(self, sources):
        self.sources = sources
        try:
            (text,) = (text for name, text in sources.items() if not name.startswith("test_"))
            self._table = {key: encode(value) for key, value in ast.literal_eval(text).items()}
        except (ValueError, TypeError, SyntaxError, AttributeError, NotPlain):
            raise Ungradable("error", "hand in only a dict, with every answer filled in") from None

    @classmethod
    def load(cls, submission, assignment, functions, python):
        return cls({name: source_text(content) or "" for name, content in submission.files.items()})

    def start(self):
        return self

    def run(self, function, cases, seconds, purpose):
        for position, case in enumerate(cases):
            yield Observation(position, self._table.get(*decode(case.args), "null"))
