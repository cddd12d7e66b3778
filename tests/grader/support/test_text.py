from pathlib import Path

import pytest

from grader._support.text import text_of

SAMPLES = sorted(Path(__file__).parents[3].glob("assignments/*/*/*.py"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_lone_accent_survives_in_any_file(encoding):
    texts = [f"# Raúl\n{path.read_text('utf-8')}" for path in SAMPLES]
    texts = [text for text in texts if text[7:].isascii()]
    assert len(texts) > 200
    assert [text_of(text.encode(encoding)) for text in texts] == texts


def test_another_alphabet_is_refused_rather_than_garbled():
    assert text_of("name\nИван Петров\nОльга".encode("cp1251")) is None  # noqa: RUF001
