import pytest

from crossing import Bag


@pytest.fixture(scope="module")
def shared_bag():
    yield Bag([1])
