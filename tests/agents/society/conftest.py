import pytest

from tests.support.players import Players


@pytest.fixture
def players(model):
    return Players(model)
