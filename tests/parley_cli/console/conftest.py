import pytest

from tests.support.console import visiting


@pytest.fixture
async def visitor(settings, store):
    async with visiting(settings, store) as visitor:
        yield visitor


@pytest.fixture
async def owner(visitor):
    await visitor.sign_in()
    return visitor
