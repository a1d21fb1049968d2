import pytest

from tests.support.asking import Desk


@pytest.fixture
async def desk(settings, store, model):
    async with Desk(settings, store, model) as desk:
        yield desk
