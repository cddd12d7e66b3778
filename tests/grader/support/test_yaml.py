from typing import Literal

import pytest

from grader import InputError
from grader._model.settings import Course, Settings
from grader._support.yaml import read_yaml


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"#" * 256_001, "is over 256 kB", id="large"),
        pytest.param(b"title: " + b"[" * 600, "is nested too deeply", id="deep"),
        pytest.param(b"\x89PNG\r\n\x1a\n\0\0\0\r\x81\x8d", "is not text that", id="picture"),
        (b"title: \x07", "is not text that can be read"),
        (b"near_miss: !!int many", "holds an impossible value"),
        (b"suggest_edits: !!bool maybe", "holds an impossible value"),
        (b"title: !!timestamp soon", "holds an impossible value"),
        (b"near_miss: !!float ''", "holds an impossible value"),
        (b"title: A\n[a, b]: 1", "line 2: a key must be a single word"),
        (b"title: A\npoints: {a: lots}", "line 2: each entry of points must be a number"),
        (b"hidden: [[a]]", "each entry of hidden must be text"),
        (b"points:\n  a: 1\n  b: -1", "line 3: each entry of points must be a number >= 0 and <="),
        (b"compilers:\n  c:\n    flag: -g", "line 3: unknown key 'flag'; did you mean 'flags'"),
        (b"1: 2", "line 1: unknown key 1"),
        (b"- title", "the file must be indented"),
        (b"schema: 2", "line 1: schema must be 1, not '2'"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_by_name(tmp_path, content, words):
    (file := tmp_path / "assignment.yaml").write_bytes(content)
    with pytest.raises(InputError, match=words) as caught:
        read_yaml(file, Settings)
    assert str(caught.value).startswith(str(file))


@pytest.mark.parametrize(
    ("kind", "content", "words"),
    [
        (Course, "extends: a\nattempts: BEST", "line 2: attempts must be best or last, not 'BEST'"),
        (Course, "extends: a\nattempts: 2", "attempts must be best or last, not '2'"),
        (Course, "extends: a\nattempts: [best]", "attempts must be best or last$"),
        (dict[str, list[Literal["up", "down"]] | None], "a: [left]", "must be down or up"),
    ],
)
def test_a_key_with_fixed_choices_lists_them(tmp_path, kind, content, words):
    (file := tmp_path / "course.yaml").write_text(content)
    with pytest.raises(InputError, match=words):
        read_yaml(file, kind)
