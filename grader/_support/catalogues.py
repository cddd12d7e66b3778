"""A language's catalogues: ours, and an assignment's own, which comes first.

Babel compiles them, and knows how regions write numbers. A kit has no Babel, but holds its answers.
"""

import json
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any, NamedTuple

from .errors import InputError
from .translation import CATALOGUES, COMPILED, ENGLISH, SOURCE

OURS = Path(__file__).parents[1] / CATALOGUES
REGIONS = OURS / "regions.json"  # Only in a kit.


class Region(NamedTuple):
    name: str  # Such as `es` or `es_MX`.
    thousands: str
    decimals: str


class Catalogue(Formatter):
    def __init__(self, region: Region, files: list[Path]) -> None:
        self.region, self.words = region, NullTranslations()
        for file in files:
            self.words.add_fallback(GNUTranslations(BytesIO(compiled(file))))

    def format_field(self, value: Any, format_spec: str) -> str:
        """A number with no format is taken for code, such as an index or an answer."""
        is_number = format_spec and isinstance(value, int | float)
        return self.number(format(value, format_spec)) if is_number else format(value, format_spec)

    def number(self, written: str) -> str:
        return written.translate({ord(","): self.region.thousands, ord("."): self.region.decimals})


def catalogue_for(language: str, folder: Path | None) -> Catalogue:
    region = region_of(language)
    names = dict.fromkeys((region.name, region.name.partition("_")[0]))
    paths = (
        each / f"{name}{suffix}"
        for each in _folders(folder)
        for name in names
        for suffix in (SOURCE, COMPILED)
    )
    return _joined(region, tuple((p, p.stat().st_mtime_ns) for p in paths if p.is_file()))


def offered(folder: Path | None) -> set[str]:
    """Name the languages of which we, or the assignment in `folder`, have a catalogue."""
    paths = (path for each in _folders(folder) for path in each.glob("*"))
    return {ENGLISH, *(p.stem.partition("_")[0] for p in paths if p.suffix in (SOURCE, COMPILED))}


@cache
def region_of(language: str) -> Region:
    code = language.strip().replace("-", "_")
    if REGIONS.is_file():
        regions = json.loads(REGIONS.read_bytes())
        found = next((each for each in regions if each[0].lower() == code.lower()), None)
    else:
        from grader.locale._babel import region

        found = region(code)
    if not found:
        raise InputError(f"{language!r} is not a language's code; write one such as es")
    return Region(*found)


def compiled(path: Path) -> bytes:
    if path.suffix == COMPILED:
        return path.read_bytes()
    from grader.locale import _babel

    return _babel.compiled(path)


def _folders(assignment: Path | None) -> list[Path]:
    return [assignment / CATALOGUES, OURS] if assignment else [OURS]


@cache
def _joined(region: Region, files: tuple[tuple[Path, int], ...]) -> Catalogue:
    return Catalogue(region, [path for path, _ in files])
