"""The plugin that reads a class: a plain folder, an LMS download, or git clones."""

from grader import Source, hookimpl


@hookimpl
def grader_sources() -> list[Source]:
    from . import canvas, clones, folder, gradescope, moodle

    return [module.SOURCE for module in (folder, canvas, moodle, gradescope, clones)]
