"""The one set-up of Jinja, for every plugin that has a folder of templates."""

from functools import cache

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    PackageLoader,
    StrictUndefined,
)
from markupsafe import Markup, escape

from grader.translation import in_templates, tr, tr_n

from .wording import visible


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
