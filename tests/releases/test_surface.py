"""The names, signatures, hooks and flags that a release's manual showed still work."""

import json
import runpy
from pathlib import Path

import pytest

HERE = Path(__file__).parent
RECORDS = sorted(HERE.glob("*/surface.json"))
NAMED = ("keyword_only", "flag", "option")  # Their order does not matter.


def breaks(old, new):
    """Say whether some call that fitted the old parameters does not fit the new."""
    now = {name: (kind, optional) for name, kind, optional in new}
    kept = all(now.get(name) in ((kind, optional), (kind, True)) for name, kind, optional in old)
    places, new_places = ([p[0] for p in each if p[1] not in NAMED] for each in (old, new))
    required = {name for name, _, optional in new if not optional}
    return not (kept and new_places[: len(places)] == places and required <= {p[0] for p in old})


@pytest.mark.parametrize("file", RECORDS, ids=lambda file: file.parent.name)
def test_nothing_public_is_gone_or_changed(file):
    released = json.loads(file.read_bytes())
    today = runpy.run_path(str(HERE / "surface.py"))["public_surface"]()
    assert released.keys() - today.keys() == set()
    assert [name for name, old in released.items() if old and breaks(old, today[name])] == []
