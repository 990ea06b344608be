import pytest

from tests.support.clubs import Circle


@pytest.fixture
def circle(owner):
    return Circle(owner)
