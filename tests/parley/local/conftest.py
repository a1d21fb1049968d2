from contextlib import asynccontextmanager

import aiohttp
import pytest
from platformdirs import user_cache_path

from parley.local import WHEEL
from parley.local.service import LocalModel
from tests.support.tiny_model import Served, write_tiny_model


@pytest.fixture(scope="session")
def weights(tmp_path_factory):
    return write_tiny_model(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def cache(tmp_path, monkeypatch):
    for name in ("XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    return user_cache_path("parley")


@pytest.fixture
def serving(weights, cache):
    pytest.importorskip("xllamacpp")

    @asynccontextmanager
    async def serve(engine=WHEEL, report=print, **options):
        shown = []
        local = LocalModel(str(weights), report, engine=engine, show=shown.append, **options)
        async with local, aiohttp.ClientSession() as http:
            yield Served(local, http, shown)

    return serve
