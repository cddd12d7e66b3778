"""What Babel knows of .po files, and of how each region writes numbers and dates."""

import re
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.dates import format_date, format_time
from babel.localedata import locale_identifiers
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import get_decimal_symbol, get_group_symbol

from grader._support.errors import InputError

_PLACEHOLDER = re.compile(r"\{[a-z_]\w*(?:[!:][^{}]*)?\}|%\(\w+\)s")


def region(code: str) -> tuple[str, str, str] | None:
    """Give a locale's name, such as `es_MX`, and its symbols for thousands and for decimals."""
    try:
        locale = Locale.parse(code)
    except (UnknownLocaleError, ValueError, TypeError):
        return None
    return str(locale), get_group_symbol(locale), get_decimal_symbol(locale)


def regions_of(languages: set[str]) -> list[tuple[str, str, str]]:
    codes = (code for code in sorted(locale_identifiers()) if code.split("_")[0] in languages)
    return list(filter(None, map(region, codes)))


def date_and_time(moment: datetime, locale: str) -> str:
    day = format_date(moment.date(), "medium", locale)
    return f"{day}, {format_time(moment.time(), 'short', locale=locale)}"


def read_catalogue(path: Path) -> Catalog:
    try:
        with path.open(encoding="utf-8-sig") as file:
            return read_po(file, locale=path.stem, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise InputError(f"{path} is not a gettext catalogue in UTF-8: {error}") from None


def compiled(path: Path) -> bytes:
    """Give a catalogue's usable translations, as the standard library's gettext reads them."""
    catalogue = read_catalogue(path)
    for message in [each for each in catalogue if each.id and fault_in(each)]:
        catalogue.delete(message.id, message.context)
    catalogue.charset = "utf-8"
    # So that a kit has the same bytes each time.
    catalogue.creation_date = catalogue.revision_date = datetime.fromtimestamp(0, UTC)
    write_mo(content := BytesIO(), catalogue)
    return content.getvalue()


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
