"""From a file's bytes to Python text, or to the reason why it holds none."""

import codecs
import io
import tokenize
from importlib.util import decode_source
from typing import NamedTuple

from .._result import Frame
from .._submission import Ungradable
from . import names
from .notebooks import read_notebook
from .outline import check_length, imported_words

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word document or a zip archive",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"{\\rtf": "a rich text document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a gzip archive",
    b"Rar!\x1a": "a RAR archive",
    b"7z\xbc\xaf": "a 7z archive",
    b"<!doctype html": "a web page",
    b"<!DOCTYPE html": "a web page",
    b"<html": "a web page",
}
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_QUADRATIC_CODECS = ("punycode", "idna")  # Made for host names; a long file would take hours.
_SAVE = "save the file as UTF-8"


class Source(NamedTuple):
    text: str
    cells: dict[int, int] | None = None  # Of a notebook.


def sources_of(file: str, content: bytes) -> dict[str, Source]:
    """Return the file's Python, and that of the files a notebook writes, or raise Ungradable."""
    text = _decode(file, content)
    # A notebook that was renamed is a valid dict display, and would seem to define nothing.
    renamed = text.lstrip().startswith("{") and '"cell_type"' in text and '"nbformat"' in text
    if not (renamed or names.is_notebook(file)):
        check_length(file, text)
        return {file: Source(text)}
    notebook = read_notebook(file, text)
    written = {
        f"{file}/{name}": Source(body)
        for name, body in notebook.written.items()
        if name.endswith(".py")
    }
    return {file: Source(notebook.text, notebook.cells), **written}


def imports_of(file: str, content: bytes) -> set[str]:
    try:
        sources = sources_of(file, content)
    except Ungradable:
        return set()
    return {word for source in sources.values() for word in imported_words(source.text)}


def _decode(file: str, content: bytes) -> str:
    start = content[:200].lstrip()
    for signature, kind in _OTHER_FORMATS.items():
        if start.startswith(signature):
            message = f"{file} is {kind}, not Python: hand in the code itself, as plain text"
            raise Ungradable("error", message, Frame(file, 1))
    if content.startswith(_WIDE_MARKS):
        raise _fault(file, 1, f"it is saved as UTF-16 or UTF-32, which Python cannot read; {_SAVE}")
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
        if codecs.lookup(encoding).name in _QUADRATIC_CODECS:
            raise LookupError(encoding)
        text = decode_source(content)
        text.encode()  # Some codecs make lone surrogates, which Python refuses too.
    except UnicodeDecodeError as error:
        raise _bad_byte(file, error) from None
    except (SyntaxError, LookupError, ValueError) as error:
        # A bad byte in the first two lines is met while looking for a coding comment.
        if isinstance(error.__context__, UnicodeDecodeError):
            raise _bad_byte(
                file, error.__context__, content.find(error.__context__.object)
            ) from None
        line = 1 if b"coding" in content.partition(b"\n")[0] else 2
        raise _fault(
            file, line, f"its coding comment cannot be used; remove it and {_SAVE}"
        ) from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise _fault(file, line, f"it holds a null byte, so is not plain text; {_SAVE}")
    return text


def _bad_byte(file: str, error: UnicodeDecodeError, offset: int = 0) -> Ungradable:
    line = len(error.object[: error.start + 1].splitlines()) + (offset > 0)
    byte, encoding = error.object[error.start], error.encoding.upper()
    return _fault(file, line, f"the byte {byte:#04x} is not valid {encoding}; {_SAVE}")


def _fault(file: str, line: int, cause: str) -> Ungradable:
    return Ungradable("error", f"{file}, line {line}: {cause}", Frame(file, line))
