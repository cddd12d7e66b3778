"""Finding where a program opens a file, which works at home but not here."""

import re

from grader import Pointer
from grader.provisional.support import printable
from grader.translation import tr

from .building import Plan


def file_opened(plan: Plan) -> Pointer | None:
    if not plan.language.opens_file:
        return None
    for file in sorted(plan.shown):
        code = plan.language.syntax.without_prose(plan.code.sources[file])
        for use in re.finditer(plan.language.opens_file, code):
            name = (use[1] or "").removeprefix("./")
            if not name or name in plan.code.data or name.startswith("/dev/"):
                continue
            text = tr(
                "This opens the file `{name}`, but a graded program has no files of its own. "
                "Read standard input, and print your answer.",
                name=printable(name),
            )
            frame = plan.code.frame(file, code.count("\n", 0, use.start()) + 1)
            return Pointer("opens_file", text, frame) if frame else None
    return None
