"""The language in use, and looking sentences up in it. English needs no catalogue, nor Babel."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

TYPE_CHECKING = False  # Every worker imports this.
if TYPE_CHECKING:
    from datetime import datetime
    from pathlib import Path
    from typing import Any

    from jinja2 import Environment

    from .catalogues import Catalogue

ENGLISH = "en"
CATALOGUES = "locale"  # Their folder, in the engine and in an assignment.
SOURCE, COMPILED = ".po", ".gmo"  # Kits have the latter. Many people's git ignores .mo files.
_in_use: ContextVar[Catalogue | None] = ContextVar("catalogue", default=None)


@contextmanager
def speaking(language: str, folder: Path | None = None) -> Iterator[None]:
    """Use `language` in this block. An assignment's `folder` may add its own translations."""
    catalogue = None
    if language != ENGLISH or (folder and any(folder.glob(f"{CATALOGUES}/{ENGLISH}.*"))):
        from .catalogues import catalogue_for

        catalogue = catalogue_for(language, folder)
    token = _in_use.set(catalogue)
    try:
        yield
    finally:
        _in_use.reset(token)


def current_language() -> str:
    """Give its tag as a page declares it, such as `es` or `es-MX`."""
    return catalogue.region.name.replace("_", "-") if (catalogue := _in_use.get()) else ENGLISH


def phrase(text: str) -> str:
    """Mark text that is kept in English, and goes through `tr` when it is used."""
    return text


def tr(text: str, /, **values: object) -> str:
    """Translate `text`, and fill in its placeholders if any values are given."""
    if catalogue := _in_use.get():
        text = catalogue.words.gettext(text) if text else ""  # Or gettext would give its header.
        return catalogue.format(text, **values) if values else text
    return text.format(**values) if values else text


def tr_n(singular: str, plural: str, count: int, /, **values: object) -> str:
    """Like `tr`, in the form that fits `count`, which is also a placeholder."""
    text, values = _form(singular, plural, count), {"count": count, **values}
    return (
        catalogue.format(text, **values) if (catalogue := _in_use.get()) else text.format(**values)
    )


def local_number(written: str) -> str:
    """Rewrite a number that is formatted for English, such as `1,234.5`."""
    return catalogue.number(written) if (catalogue := _in_use.get()) else written


def local_date(moment: datetime, english: str) -> str:
    """Write a date and its time. `english` is the format for `strftime` in English, and in kits."""
    if catalogue := _in_use.get():
        with suppress(ImportError):
            from grader.locale._babel import date_and_time

            return date_and_time(moment, catalogue.region.name)
    return moment.strftime(english)


def in_templates(environment: Environment) -> Environment:
    """Give Jinja's templates `{% trans %}`, `_()`, `current_language()` and `|local_number`."""
    environment.add_extension("jinja2.ext.i18n")
    environment.policies["ext.i18n.trimmed"] = True
    extended: Any = environment
    extended.install_gettext_callables(tr, _form, newstyle=True)
    environment.globals["current_language"] = current_language
    environment.filters["local_number"] = local_number
    return environment


def _form(singular: str, plural: str, count: int) -> str:
    if catalogue := _in_use.get():
        return catalogue.words.ngettext(singular, plural, count)
    return singular if count == 1 else plural
