import pytest

from grader._classroom.tables.reading import read_sheets


@pytest.mark.parametrize(
    ("value", "form", "shown"),
    [
        (0.1, "0%", "10%"),
        (0.1, '0%" off"', "10%"),
        (10, '0"%"', "10%"),
        (10, r"0\%", "10%"),
        (7.5, '0.0" %"', "7.5%"),
        (10, "0_%", "10"),
    ],
)
def test_only_a_bare_percent_sign_multiplies_a_cell_by_100(room, value, form, shown):
    room.workbook("a.xlsx", [[value]], {"A1": form})
    path = room.path / "a.xlsx"
    assert read_sheets(path, path.read_bytes()) == {"Sheet": [[shown]]}
