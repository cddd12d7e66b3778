import pytest

from reference_solutions import knights_tour as knight

RUDRATA = [
    "se nā lī lī lī nā nā lī",
    "lī nā nā nā nā lī lī lī",
    "na lī nā lī le nā lī nā",
    "lī lī lī nā nā nā nā lī",
]
DESIKA = [
    [1, 30, 9, 20, 3, 24, 11, 26],
    [16, 19, 2, 29, 10, 27, 4, 23],
    [31, 8, 17, 14, 21, 6, 25, 12],
    [18, 15, 32, 7, 28, 13, 22, 5],
]


def test_rudratas_verse_reads_the_same_along_two_tours_if_its_short_na_counts_as_long():
    assert list(knight.self_reading_tours([line.split() for line in RUDRATA])) == []
    verse = [line.replace("na", "nā").split() for line in RUDRATA]
    tours = list(knight.self_reading_tours(verse))
    assert len(tours) == 2
    for tour in tours:
        assert knight.is_tour(4, 8, tour)
        assert knight.read_along(verse, tour) == [syllable for line in verse for syllable in line]
    opening = [(0, 0), (1, 2), (0, 4), (1, 6), (3, 7), (2, 5), (3, 3), (2, 1)]
    assert opening in [tour[:8] for tour in tours]


def test_desikas_numbers_are_an_open_tour():
    tour = knight.numbered_tour(DESIKA)
    assert knight.is_tour(4, 8, tour)
    assert not knight.is_closed_tour(4, 8, tour)
    assert knight.read_along(DESIKA, tour) == list(range(1, 33))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: knight.numbered_tour([[1, 1]]), "no square has the number 2"),
        (lambda: knight.numbered_tour([[1, 2]]), "not a knight's move"),
        (lambda: knight.read_along(["ab", "c"], [(0, 0)]), "row 1 has 1 squares"),
        (lambda: knight.read_along(["ab"], [(0, -1)]), "not on the 1×2 board"),
        (lambda: knight.self_reading_tours([]), "this is 0×0"),
    ],
)
def test_refuses_bad_arguments(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
