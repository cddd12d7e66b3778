import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def public_data():
    """The folder of published puzzles and optima, which is not part of this repository."""
    folder = os.environ.get("ALGOGRADER_TEST_DATA")
    if not folder:
        pytest.skip("set ALGOGRADER_TEST_DATA to the folder of public test data")
    return Path(folder)
