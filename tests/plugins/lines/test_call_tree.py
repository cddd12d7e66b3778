import pytest

pytestmark = pytest.mark.slow


def test_a_recursive_solution_has_its_calls_drawn_with_their_results(graded, failed):
    source = "def ways(n):\n    return n if n < 2 else ways(n - 1) + ways(n - 2)"
    example = failed(graded("ways", source)).counterexample
    assert example.call == "ways(3)"
    assert example.calls.text.splitlines() == [
        "ways(3) → 2",
        "  ways(n=2) → 1",
        "    ways(n=1) → 1",
        "    ways(n=0) → 0",
        "  ways(n=1) → 1",
    ]


def test_a_large_tree_is_folded(graded, failed):
    source = """
    def ways(n, depth=8):
        return 0 if depth == 0 else ways(n, depth - 1) + ways(n, depth - 1)
    """
    assert len(failed(graded("ways", source)).counterexample.calls.text.splitlines()) < 50


def test_a_loop_has_no_tree(graded, failed):
    assert failed(graded("ways", "def ways(n): return 0")).counterexample.calls is None
