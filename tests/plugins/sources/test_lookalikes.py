"""Downloads that no source knows, and the ordinary folders that resemble them."""

import pytest

PEOPLE = [("Ana", "Ruiz", "aruiz", 20417), ("Bo", "Lee", "blee", 20533)]


def remarks_on(room, layout, source=None):
    room.write({layout.format(*person): "x = 1" for person in PEOPLE}, "class")
    found, work, remarks = room.handins(source=source)
    assert (found, len(work)) == ("folder", 2)
    return remarks


@pytest.mark.parametrize(
    "layout",
    [
        "{1}, {0}({2})/Submission attachment(s)/a.py",
        "{1}_{0}_{2}_{3}/a.py",
        "Lab_{2}_Versuch_2026-10-01-10-52-33_a.py",
        "{3}-900 - {0} {1} - 2 Oktober 2026 1804/a.py",
        "{3}-900 - {0} {1} - 02-10-2026 1804 - a.py",
        "{0} {1}_{3}_seplsubmission_file_/a.py",
        "submission_{3}/a.py",
        "{2}_attempt2.py",
    ],
)
def test_an_unknown_download_gets_one_remark_until_the_source_is_named(room, layout):
    (remark,) = remarks_on(room, layout).values()
    assert "looks like an LMS's download" in remark
    assert not remarks_on(room, layout, "folder")


@pytest.mark.parametrize(
    "layout",
    [
        "{3}.py",
        "{1}, {0} ({2})/a.py",
        "{0}_{1}_{3}/a.py",
        "{0}_{1}_hw1_{3}/a.py",
        "{1}_{0}_{2}_2026/a.py",
        "{2}_{3}_submission.py",
        "{2}-2026-10-02.py",
        "2026-27 - {0} {1}/a.py",
    ],
)
def test_an_ordinary_folder_gets_none(room, layout):
    assert not remarks_on(room, layout)
