"""A student's PDFs, pictures and texts, beside their code."""

import hashlib
import re
import time
import zlib
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from documents import pdf, png
from grader_plugins.marking.state import key_of
from markers import HOSTILE, at, type_until

pytestmark = pytest.mark.slow

SVG = '<svg xmlns="http://www.w3.org/2000/svg" onload="alert(1)"/>'
FILES = {
    "Ruiz proof.pdf": pdf("By induction"),
    "tree.txt": png(200),
    "notes.md": "Por inducción. Ana Ruiz".encode("utf-16"),
    "page.pdf": HOSTILE.encode(),
    "drawing.svg": SVG.encode(),
    "essay.docx": b"PK\3\4\0\0" + bytes(range(256)),
    "empty.txt": b"",
}


@pytest.fixture(autouse=True)
def handed_in(room, grade):
    room.write(FILES, "class/Ana Ruiz_0_assignsubmission_file")
    grade()


def colour_at(page, x, y):
    picture = page.screenshot(clip={"x": x, "y": y, "width": 1, "height": 1})
    chunks = (
        picture[found.end() :][: int.from_bytes(found[1])]
        for found in re.finditer(b"(....)IDAT", picture, re.DOTALL)
    )
    return zlib.decompress(b"".join(chunks))[1:4]


def test_each_file_is_shown_by_what_it_holds_and_none_runs(start, tab):
    page = tab(start())
    box, limit = page.wait_for_selector("#viewer iframe").bounding_box(), time.monotonic() + 60
    while colour_at(page, box["x"] + 100, box["y"] + 200) != b"\xff\0\0":
        assert time.monotonic() < limit, "the PDF was not drawn"
    assert page.query_selector("#marks input:focus")  # The viewer has not taken the keyboard.
    page.click("#files >> text=tree.txt")
    page.wait_for_function("() => document.querySelector('#viewer img').naturalWidth === 200")
    for name, text in (("notes.md", "Por inducción"), ("page.pdf", HOSTILE), ("drawing.svg", SVG)):
        page.click(f"#files >> text={name}")
        assert text in page.inner_text("#viewer pre")
    page.click("#files >> text=empty.txt")
    assert "was not kept" in page.inner_text("#viewer")
    page.click("#files >> text=essay.docx")
    with page.expect_download() as download:
        page.click("text=Download")
    assert download.value.suggested_filename == "essay.docx"
    assert download.value.path().read_bytes() == FILES["essay.docx"]
    type_until(page, "5\n5\n", at("Bo Lee"))
    assert page.is_hidden("#attachments")


def test_a_file_has_strict_headers_and_an_address_that_opens_nothing_else(start):
    server = start()
    with urlopen(server.address) as reply:
        files = re.search('data-address="(.*?)"', reply.read().decode())[1]
    assert server.ask(f"{files}marks")[0] == 404
    assert server.ask(f"{files}static/main.js")[0] == server.ask(files)[0] == 403
    for name, kind, disposition in (
        ("Ruiz proof.pdf", "application/pdf", "inline"),
        ("tree.txt", "image/png", "inline"),
        ("page.pdf", "application/octet-stream", "attachment"),
        ("drawing.svg", "application/octet-stream", "attachment"),
    ):
        digest = hashlib.sha256(FILES[name]).hexdigest()
        with urlopen(f"http://{server.parts.netloc}{files}{digest}") as reply:
            headers = reply.headers
        assert (headers["Content-Type"], headers["Content-Disposition"]) == (kind, disposition)
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert re.match("default-src 'none'.*; sandbox", headers["Content-Security-Policy"])
    with pytest.raises(HTTPError, match="403"):
        urlopen(f"http://{server.parts.netloc}/wrong/{digest}")


def test_hidden_names_cover_the_files_too(start, tab):
    page = tab(start("kim", "--hide-names"))
    page.select_option("#students", key_of("Ana Ruiz_0"))
    page.wait_for_selector("#attachments")
    assert not page.query_selector("#viewer iframe")
    page.click("text=Show them anyway")
    page.wait_for_selector("#viewer iframe")
    page.click("#files >> text=.md")
    assert page.inner_text("#viewer pre") == "Por inducción. ••• •••"
    assert "Ruiz" not in page.content()


@pytest.mark.parametrize(
    "content", [pdf("Cut")[:-40], pdf("Locked").replace(b"/Root", b"/Encrypt 4 0 R/Root")]
)
def test_a_pdf_that_would_take_the_keyboard_is_only_offered(room, grade, start, tab, content):
    room.write({"Ruiz proof.pdf": content}, "class/Ana Ruiz_0_assignsubmission_file")
    grade()
    page = tab(start())
    page.click("#files >> text=proof.pdf")
    assert "cannot be shown here" in page.inner_text("#viewer")
    assert not page.query_selector("#viewer iframe")
