"""The plugin that reads a class: a plain folder, an LMS download, or git clones."""

from collections.abc import Sequence
from pathlib import Path

from grader import Source, hookimpl


@hookimpl
def grader_sources() -> list[Source]:
    from . import blackboard, brightspace, canvas, clones, folder, gradescope, moodle

    # A title or a student's own file can look like the others' work. These two are more exact.
    exact = [blackboard.SOURCE, brightspace.SOURCE]
    others = [_unless(exact, module.SOURCE) for module in (canvas, moodle, clones)]
    return [folder.SOURCE, *others, gradescope.SOURCE, *exact]


def _unless(rivals: Sequence[Source], source: Source) -> Source:
    def recognises(entries: Sequence[Path]) -> bool:
        fits = (bool(each.recognises and each.recognises(entries)) for each in (source, *rivals))
        return next(fits) and not any(fits)

    return source._replace(recognises=recognises)
