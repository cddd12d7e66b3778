from twice import twice
def test_zero(): assert twice(0) == 0
def test_two(): assert twice(2) == 4
