"""The plugin that finds the line behind a failure in Python: by tracing, repair and counting."""

from pathlib import Path

from grader import hookimpl
from grader.provisional.hooks import Explainer


@hookimpl
def grader_explainers() -> list[Explainer]:
    studies = Path(__file__).with_name("inside") / "studies.py"
    return [Explainer("lines", ("function", "class"), f"{__name__}.pointing:PythonLines", studies)]
