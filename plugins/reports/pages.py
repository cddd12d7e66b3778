"""What the pages share: their templates, compiled once per process."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment
from markupsafe import Markup, escape

from .findings import pointers_by_line
from .growth import plot_of
from .listing import excerpt_of
from .templating import templates_beside
from .wording import (
    attempt_line,
    grouped,
    percent,
    place_of,
    points,
    rerun_command,
    seconds,
    sentence,
    split_at_difference,
    verdict_of,
    visible,
)

STUDENT_FOLDER = "reports"
INSTRUCTOR_FOLDER = "instructor"


def render_page(module: str, name: str, **values: object) -> str:
    """Fill in a template from the folder beside `module`."""
    return _environment(module).get_template(f"{name}.html").render(values, **_assets(module, name))


@cache
def _environment(module: str) -> Environment:
    environment = templates_beside(module)
    environment.filters |= {f.__name__: f for f in (grouped, percent, points, seconds, sentence)}
    environment.filters["prose"] = _prose
    in_words = attempt_line, place_of, rerun_command, split_at_difference, verdict_of
    environment.globals |= {
        f.__name__: f for f in (*in_words, excerpt_of, plot_of, pointers_by_line)
    }
    return environment


@cache
def _assets(module: str, page: str) -> dict[str, Markup]:
    """Inline the style and the script. The page's policy lets no other script run."""
    ours, theirs = (files(each.rpartition(".")[0]) / "templates" for each in (__name__, module))

    def read(suffix: str) -> Markup:
        paths = ours / f"base.{suffix}", theirs / f"{page}.{suffix}"
        return Markup("".join(path.read_text("utf-8") for path in paths if path.is_file()))

    script = read("js")
    digest = b64encode(sha256(script.encode()).digest()).decode()
    # A style is in every page of a class, so it goes without the spaces that make it readable.
    style = Markup(re.sub(r"(?<=[{;:,]) | (?=[{}])", "", read("css")))
    return {"style": style, "script": script, "script_digest": Markup(digest)}


def _prose(text: str) -> Markup:
    """Set what an author put in `backticks` as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(visible(text)))))
