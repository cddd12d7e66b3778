"""Gathering what there is to translate, in an assignment or in the grader, into a catalogue."""

from collections.abc import Iterable, Iterator
from importlib import import_module, metadata
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import write_po

from grader._model.suite import Suite
from grader._plugins.hooks import PROJECT
from grader._support.catalogues import OURS
from grader._support.files import write_atomically
from grader.locale._babel import fault_in, read_catalogue

from .authoring import authoring_of
from .starters import paragraphs_of

Sentence = str | tuple[str, ...]  # The latter has a singular and a plural.
_KEYWORDS: Any = {**DEFAULT_KEYWORDS, "tr": None, "tr_n": (1, 2), "phrase": None}
_JINJA = "jinja2.ext:babel_extract"
_METHODS = [("**.py", "python"), ("**/templates/**.html", _JINJA), ("**.jinja", _JINJA)]
_JINJA_OPTIONS = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}


def marked_in(folder: Path) -> Iterator[Sentence]:
    options = {pattern: _JINJA_OPTIONS for pattern, method in _METHODS if method == _JINJA}
    found = extract_from_dir(
        folder,
        _METHODS,
        options,
        _KEYWORDS,
        directory_filter=lambda path: "__pycache__" not in str(path),
    )
    return (message for _, _, message, _, _ in found)


def of_the_grader() -> Iterator[Sentence]:
    """The plugins that come with the engine share its catalogue."""
    points = metadata.distribution(PROJECT).entry_points.select(group=PROJECT)
    ours = (point.module for point in points if not hasattr(point.load(), "grader_assignments"))
    packages = {"grader", *(module.partition(".")[0] for module in ours)}
    for package in sorted(packages):
        yield from marked_in(Path(import_module(package).__path__[0]))


def sentences_of(suite: Suite) -> Iterator[Sentence]:
    """Titles, hints, labels and the starter's docstrings need no marking."""
    yield from filter(None, [suite.assignment.own_settings.title])
    for function in suite.stored.functions:
        for check in (e for c in function.checks for e in (c, *c.variants.values())):
            yield from filter(None, [check.title, check.advice])
            if " " in check.size_is:  # Or it is code.
                yield check.size_is
            if check.kind == "quality":
                yield check.judge.replace("_", " ")
            yield from (case.label for case in check.cases if case.label)
        yield from (mistake.hint for mistake in function.mistakes)
    for name, starter in authoring_of(suite).starters(suite).items():
        yield from paragraphs_of(starter) if name.endswith(".py") else ()
    yield from marked_in(suite.assignment.folder)


def updated(path: Path, sentences: Iterable[Sentence]) -> Catalog:
    """A translation whose English has gone is kept as an obsolete entry."""
    catalogue = read_catalogue(path) if path.exists() else Catalog(path.stem)
    if not path.exists() and (ours := OURS / path.name).exists():
        catalogue.mime_headers = read_catalogue(ours).mime_headers  # For its rule of plurals.
    template = Catalog()
    for sentence in sentences:
        template.add(sentence).flags.clear()
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:  # Babel guesses at these, and reads `memo={}` as a placeholder.
        message.flags -= {"python-format", "python-brace-format"}
    return catalogue


def faults_in(catalogue: Catalog) -> list[str]:
    return [f"{m.id!r} {fault}" for m in catalogue if m.id and (fault := fault_in(m))]


def save(catalogue: Catalog, path: Path) -> None:
    text = BytesIO()
    write_po(text, catalogue, width=100, omit_header=True)
    header = (
        f'msgid ""\nmsgstr ""\n"Language: {path.stem}\\n"\n'
        f'"Content-Type: text/plain; charset=utf-8\\n"\n'
        f'"Plural-Forms: {catalogue.plural_forms}\\n"\n\n'
    )
    write_atomically(path, header.encode() + text.getvalue().rstrip() + b"\n")
