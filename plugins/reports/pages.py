"""The one set-up of Jinja, for every plugin that has templates, and what the pages share."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
)
from markupsafe import Markup, escape

from grader.translation import in_templates, tr, tr_n

from .findings import pointers_by_line
from .growth import plot_of
from .listing import excerpt_of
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
# What a page's template may call.
_FILTERS = grouped, percent, points, seconds, sentence
_IN_WORDS = attempt_line, place_of, rerun_command, split_at_difference, verdict_of
_PARTS = excerpt_of, plot_of, pointers_by_line


@cache
def templates_beside(module: str, *, are_pages: bool = True) -> Environment:
    """Pages escape what is put in them, and spell out any character that could hide others."""
    # This package's come last, so that other plugins' pages can share its styles.
    loaders = [PackageLoader(each.rpartition(".")[0]) for each in (module, __name__)]
    environment = Environment(
        loader=ChoiceLoader(loaders),
        bytecode_cache=FileSystemBytecodeCache(),  # Compiling costs as much as five students.
        autoescape=are_pages,
        finalize=_made_visible if are_pages else None,
        keep_trailing_newline=not are_pages,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=are_pages,
        auto_reload=False,
    )
    in_templates(environment)
    if are_pages:
        environment.globals |= {"_": _gettext, "gettext": _gettext, "ngettext": _ngettext}
        environment.globals |= {f.__name__: f for f in (*_IN_WORDS, *_PARTS)}
        environment.filters |= {f.__name__: f for f in _FILTERS} | {"prose": _prose}
    return environment


def _made_visible(value: object) -> object:
    return visible(value) if type(value) is str else value


def _gettext(text: str, /, **values: object) -> Markup:
    """Quicker than Jinja's own, which also keeps the values in a sentence from `finalize`."""
    return _filled(tr(text), values)


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    return _filled(tr_n(singular, plural, count), {"num": count, **values})


def _filled(text: str, values: dict[str, object]) -> Markup:
    return Markup(text % {name: escape(_made_visible(value)) for name, value in values.items()})


def render_page(module: str, name: str, **values: object) -> str:
    """Fill in a template from the folder beside `module`."""
    template = templates_beside(module).get_template(f"{name}.html")
    return template.render(values, **_assets(module, name))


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
