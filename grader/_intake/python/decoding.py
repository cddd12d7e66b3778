"""From a file's bytes to Python text, or to the reason why it holds none."""

import codecs
import io
import tokenize
from contextlib import suppress

from grader._intake import names
from grader._model.result import Frame
from grader._model.submission import Ungradable
from grader._support.text import text_of
from grader._support.translation import phrase, tr

from .notebooks import SourceText, read_notebook, without_escapes
from .outline import check_length, imported_words, path_words

_OTHER_FORMATS = {
    b"%PDF-": phrase("a PDF"),
    b"PK\x03\x04": phrase("a Word document or a zip archive"),
    b"\xd0\xcf\x11\xe0": phrase("a Word document"),
    b"{\\rtf": phrase("a rich text document"),
    b"\x89PNG": phrase("a picture"),
    b"\xff\xd8\xff": phrase("a picture"),
    b"\x1f\x8b": phrase("a gzip archive"),
    b"Rar!\x1a": phrase("a RAR archive"),
    b"7z\xbc\xaf": phrase("a 7z archive"),
    b"<!doctype html": phrase("a web page"),
    b"<!DOCTYPE html": phrase("a web page"),
    b"<html": phrase("a web page"),
}
_QUADRATIC_CODECS = ("punycode", "idna")  # Made for host names; a long file would take hours.


def sources_of(file: str, content: bytes) -> dict[str, SourceText]:
    """Return the file's Python, and that of the files a notebook writes, or raise Ungradable."""
    text = _decode(file, content)
    # A notebook that was renamed is a valid dict display, and would seem to define nothing.
    renamed = text.lstrip().startswith("{") and '"cell_type"' in text and '"nbformat"' in text
    if renamed or names.is_notebook(file):
        return read_notebook(file, text)
    check_length(file, text)
    text, escapes = without_escapes(text)
    return {file: SourceText(text, escapes=escapes)}


def imports_of(file: str, content: bytes) -> set[str]:
    try:
        sources = sources_of(file, content)
    except Ungradable:
        return set()
    return {
        word
        for source in sources.values()
        for word in imported_words(source.text) | path_words(source.text)
    }


def _decode(file: str, content: bytes) -> str:
    start = content[:200].lstrip()
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature):
            message = tr(
                "{file} is {kind}, not Python: hand in the code itself, as plain text",
                file=file,
                kind=tr(kind),
            )
            raise Ungradable("error", message, Frame(file, 1))
    # Python's own rules come first, as a coding comment may name any encoding.
    if (text := _as_python_reads(content)) is None and (text := text_of(content)) is None:
        raise _fault(file, 1, tr("its encoding cannot be read; save the file as UTF-8"))
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        cause = tr("it holds a null byte, so is not plain text; save the file as UTF-8")
        raise _fault(file, line, cause)
    return text


def _as_python_reads(content: bytes) -> str | None:
    with suppress(SyntaxError, LookupError, ValueError):
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        if codecs.lookup(encoding).name not in _QUADRATIC_CODECS:
            text = content.decode(encoding)
            text.encode()  # Some codecs make lone surrogates, which Python refuses too.
            return text
    return None


def _fault(file: str, line: int, cause: str) -> Ungradable:
    message = tr("{file}, line {line}: {cause}", file=file, line=line, cause=cause)
    return Ungradable("error", message, Frame(file, line))
