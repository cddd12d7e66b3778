"""The templates of the instructor's two tools: the review page, and the page of similar work."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from grader._support.text import printable
from grader._support.translation import in_templates


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__name__.rpartition(".")[0]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["printable"] = printable
    return in_templates(environment)
