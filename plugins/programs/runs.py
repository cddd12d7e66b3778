"""What one run of a program is given and what it gives, and how a case stores them."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from grader.provisional.kinds import StoredCase, decode, encode


class Input(NamedTuple):
    """A case's arguments are these three, or only the first if the author gave plain text."""

    text: str
    arguments: Sequence[str] = ()
    files: Mapping[str, str] = {}


class Output(NamedTuple):
    """An answer is this pair, or only the first if the task has no files to write."""

    printed: str
    files: Mapping[str, str] | None = None  # It lacks those that were not written.

    def encoded(self) -> str:
        return encode(self.printed if self.files is None else (self.printed, self.files))

    def parts(self) -> dict[str, str]:
        """Give each text by its file's name. What was printed is first, and has none."""
        return {"": self.printed, **(self.files or {})}

    def words(self) -> dict[str, list[str]]:
        return {name: text.split() for name, text in self.parts().items()}


def input_of(case: StoredCase) -> Input:
    return Input(*decode(case.args))


def as_output(answer: Any) -> Output:
    return Output(answer) if isinstance(answer, str) else Output(*answer)


def output_in(encoded: str | None) -> Output:
    return as_output(decode(encoded or '""'))
