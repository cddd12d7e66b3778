import pytest

from grader._model.suite import StoredCheck, StoredFunction, share_points


@pytest.mark.parametrize(("weights", "shares"), [((1, 3), [2, 6]), ((0, 0), [4, 4])])
def test_a_functions_points_keep_its_checks_proportions_if_they_have_any(weights, shares):
    checks = [
        StoredCheck(key, "", "correctness", None, False, "", public=(), fresh=())
        for key in ("f.a", "f.b")
    ]
    own = dict(zip(("f.a", "f.b"), weights, strict=True))
    points = share_points([StoredFunction("f", checks=tuple(checks))], own, {"f": 8})
    assert list(points.values()) == shares
