import pytest

from tests.support.website import Website


@pytest.fixture
async def site():
    async with Website() as site:
        yield site
