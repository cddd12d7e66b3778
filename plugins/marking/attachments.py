"""What a student handed in beside their code. Its content decides how it is shown, not its name."""

import re
from collections.abc import Iterator
from pathlib import Path

from flask import Response, send_file

from grader import Result
from grader.provisional.classroom import GradedClass
from grader.provisional.support import text_of

from .masks import Mask

MOST_TEXT_BYTES = 300_000  # Of one student's. Files past that can be downloaded.
# Only formats that no browser runs as a page. SVG and HTML are therefore shown as text.
_TYPES = {
    rb"\s*%PDF-": "application/pdf",
    rb"\x89PNG\r\n\x1a\n": "image/png",
    rb"\xff\xd8\xff": "image/jpeg",
    rb"GIF8[79]a": "image/gif",
    rb"(?s)RIFF....WEBP": "image/webp",
}
_KINDS = ("pdf", "image", "text", "other", "missing")  # In the order that they are listed.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"


def attachment_views(graded: GradedClass, result: Result, mask: Mask) -> list[dict[str, str]]:
    return sorted(_views(graded, result, mask), key=lambda view: _KINDS.index(view["kind"]))


def attachment_response(file: Path) -> Response:
    media_type = _type_of(file)
    response = send_file(file.absolute(), media_type or "application/octet-stream")
    response.headers["Content-Disposition"] = "inline" if media_type else "attachment"
    response.headers["Content-Security-Policy"] = f"{_POLICY}; sandbox allow-downloads"
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response


def _views(graded: GradedClass, result: Result, mask: Mask) -> Iterator[dict[str, str]]:
    room = MOST_TEXT_BYTES
    for each in sorted(result.attachments or (), key=lambda each: each.name.count("/")):
        view = {"title": mask.files.get(each.name, each.name), "digest": each.digest}
        if not (file := graded.attachment(each.digest)):
            yield view | {"kind": "missing"}
        elif (media_type := _type_of(file)).startswith("image/"):
            yield view | {"kind": "image"}
        elif media_type:
            yield view | {"kind": "pdf" if _opens_quietly(file.read_bytes()) else "other"}
        elif (size := file.stat().st_size) <= room and (text := _text_in(file)):
            room -= size
            yield view | {"kind": "text", "text": mask.text(text)}
        else:
            yield view | {"kind": "other"}


def _type_of(file: Path) -> str:
    with file.open("rb") as opened:
        start = opened.read(64)
    return next((name for pattern, name in _TYPES.items() if re.match(pattern, start)), "")


def _opens_quietly(pdf: bytes) -> bool:
    """The viewer takes the keyboard to report damage or ask a password, and cuts a mark short."""
    return b"%%EOF" in pdf[-1024:] and b"/Encrypt" not in pdf


def _text_in(file: Path) -> str:
    text = text_of(file.read_bytes()) or ""
    return "" if "\0" in text else text
