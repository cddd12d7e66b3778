"""Writing out a run's input and output for a report."""

from collections.abc import Mapping
from typing import Any

from grader.provisional.support import as_typed
from grader.translation import tr

from .judge import Span, compared
from .runs import Input, Output
from .stored import Comparison

_MAX_INPUT = 20_000  # Characters that are shown whole.
_AROUND_BYTES, _AROUND_LINES = 300, 5
_PROGRAM = "./program"  # The same for every student, as a class's failures are grouped by input.


def shown_input(given: Input, how: Comparison) -> tuple[str, bool]:
    """Also say whether it is abridged."""
    texts = {"": given.text, **given.files}
    long = {name for name, text in texts.items() if len(text) > _MAX_INPUT // len(texts)}
    texts |= {name: texts[name][:_AROUND_BYTES] + "…" for name in long}
    texts = {name: _readable(compared(text, how)) for name, text in texts.items()}
    if not (given.arguments or given.files):
        return texts[""], bool(long)
    command = " ".join([_PROGRAM, *map(as_typed, given.arguments)])
    return f"{command}\n{_under_headings(texts, tr('standard input'))}", bool(long)


def shown_outputs(
    answer: Output, output: Output, how: Comparison, trail: tuple[Any, ...]
) -> tuple[str, str, tuple[Span, ...]]:
    """Show the part in which the `trail` of a mismatch lies, or else the start of each part."""
    if not trail:
        return _starts(answer, how), _starts(output, how), ()
    *spans, file = trail
    texts = (compared(each.parts()[file], how) for each in (answer, output))
    (expected, one), (got, other) = map(_excerpt, texts, spans)
    heading = _heading(file) if file else ""
    moved = ((start + len(heading), end + len(heading)) for start, end in (one, other))
    return heading + expected, heading + got, tuple(moved)


def _starts(output: Output, how: Comparison) -> str:
    texts = {k: _excerpt(compared(text, how), (0, 0))[0] for k, text in output.parts().items()}
    return texts[""] if output.files is None else _under_headings(texts, tr("standard output"))


def _under_headings(texts: Mapping[str, str], stream: str) -> str:
    """The stream's text is the one without a name. It is left out if it is empty."""
    return "".join(
        _heading(name or stream) + (text.removesuffix("\n") + "\n" if text else "")
        for name, text in texts.items()
        if name or text
    )


def _heading(name: str) -> str:
    return f"==> {name} <==\n"


def _excerpt(text: bytes, span: Span) -> tuple[str, Span]:
    """Keep a few lines on each side of the span, and say where it now is."""
    start, end = span[0], min(span[1], span[0] + _AROUND_BYTES)
    before = b"\n".join(text[max(0, start - _AROUND_BYTES) : start].split(b"\n")[-_AROUND_LINES:])
    after = b"\n".join(text[end : end + _AROUND_BYTES].split(b"\n")[: 2 * _AROUND_LINES])
    left = ("…" if len(before) < start else "") + _readable(before)
    right = _readable(after) + ("…" if text[end + len(after) :].strip() else "")
    middle = _readable(text[start:end])
    return left + middle + right, (len(left), len(left) + len(middle))


def _readable(text: bytes) -> str:
    return text.decode(errors="backslashreplace")
