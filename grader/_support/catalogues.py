"""Reading gettext catalogues: ours, and an assignment's own, which comes first."""

import re
from collections.abc import Callable
from datetime import datetime
from functools import cache
from gettext import c2py
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_time
from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from .errors import InputError
from .translation import CATALOGUES

OURS = Path(__file__).parents[1] / CATALOGUES
_PLACEHOLDER = re.compile(r"\{[a-z_]\w*(?:[!:][^{}]*)?\}|%\(\w+\)s")


class Catalogue(Formatter):
    def __init__(self, locale: Locale, files: list[Catalog]) -> None:
        self.tag, self._locale = str(locale).replace("_", "-"), locale
        self._symbols = {ord(","): get_group_symbol(locale), ord("."): get_decimal_symbol(locale)}
        self._sentences: dict[str, str] = {}
        self._forms: dict[Any, tuple[Any, Callable[[int], int]]] = {}
        for file in reversed(files):
            rule = c2py(file.plural_expr)
            for message in (each for each in file if each.id and not fault_in(each)):
                if isinstance(message.id, str):
                    self._sentences[message.id] = str(message.string)
                else:
                    self._forms[tuple(message.id)] = message.string, rule

    def sentence(self, text: str) -> str:
        return self._sentences.get(text, text)

    def form(self, singular: str, plural: str, count: int) -> str:
        forms, rule = self._forms.get((singular, plural), ((singular, plural), lambda n: n != 1))
        return str(forms[min(rule(count), len(forms) - 1)])

    def format_field(self, value: Any, format_spec: str) -> str:
        """A number with no format is taken for code, such as an index or an answer."""
        is_number = format_spec and isinstance(value, int | float)
        return self.number(format(value, format_spec)) if is_number else format(value, format_spec)

    def number(self, written: str) -> str:
        return written.translate(self._symbols)

    def date(self, moment: datetime) -> str:
        day = format_date(moment.date(), "medium", self._locale)
        return f"{day}, {format_time(moment.time(), 'short', locale=self._locale)}"


def catalogue_for(language: str, folder: Path | None) -> Catalogue:
    locale = locale_of(language)
    names = dict.fromkeys((str(locale), locale.language))
    folders = [folder / CATALOGUES, OURS] if folder else [OURS]
    paths = (each / f"{name}.po" for each in folders for name in names)
    return _joined(locale, tuple((p, p.stat().st_mtime_ns) for p in paths if p.is_file()))


def locale_of(language: str) -> Locale:
    try:
        return Locale.parse(language.strip().replace("-", "_"))
    except (UnknownLocaleError, ValueError, TypeError):
        raise InputError(f"{language!r} is not a language's code; write one such as es") from None


def read_catalogue(path: Path) -> Catalog:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, locale=path.stem, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise InputError(f"{path} is not a gettext catalogue in UTF-8: {error}") from None


def fault_in(message: Message) -> str:
    """Say why a translation cannot be used, in which case its English is."""
    sources = [message.id] if isinstance(message.id, str) else message.id
    forms = [message.string] if isinstance(message.string, str) else message.string or [""]
    if message.fuzzy or not all(forms):
        return "is not translated"
    known = [set(_PLACEHOLDER.findall(source)) for source in sources]
    if any(set(_PLACEHOLDER.findall(form)) not in known for form in forms):
        return "has other placeholders than its English"
    return ""


@cache
def _joined(locale: Locale, files: tuple[tuple[Path, int], ...]) -> Catalogue:
    return Catalogue(locale, [read_catalogue(path) for path, _ in files])
