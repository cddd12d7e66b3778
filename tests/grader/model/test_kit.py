import pytest

from grader import InputError
from grader._model.kit import MANIFEST, read_manifest


@pytest.mark.parametrize("content", [b"<<<<<<< HEAD", b'{"assignment": "caf\xe9"}'])
def test_a_damaged_manifest_is_named(content, tmp_path):
    (tmp_path / MANIFEST).parent.mkdir()
    (tmp_path / MANIFEST).write_bytes(content)
    with pytest.raises(InputError, match=r"kit\.json is damaged"):
        read_manifest(tmp_path)
