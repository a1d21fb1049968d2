import ipaddress
import os
import shutil
import socket
import subprocess
import sys

import pytest
from hypothesis import settings as property_settings
from sqlalchemy import URL

from bots import logins
from parley.memory.embedder import Embedder
from parley.settings import BOT_KEY, RERANKER_MODEL, Settings
from parley.store import Store
from parley.store.database import url_of
from parley.store.migrate import migrate
from tests.support.asking import Desk
from tests.support.postgres import running_postgres
from tests.support.scripted_model import ScriptedModel
from tests.support.stage import Stage

property_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
property_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="keep the store in PostgreSQL")
    parser.addoption("--one-bot", action="store_true", help="give the stage's agents one token")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--postgres") or config.getoption("--one-bot"):
        # A test that neither option changes would only do the same again.
        items[:] = [item for item in items if is_on_postgres(item) or is_on_one_token(item)]
    # Tests that need extra time go first, so that none is left running alone at the end.
    items.sort(key=lambda item: not item.get_closest_marker("timeout"))


def is_on_postgres(test):
    return test.config.getoption("--postgres") and "settings" in test.fixturenames


def is_on_one_token(test):
    may_share = "stage" in test.fixturenames and not test.get_closest_marker("own_tokens")
    return test.config.getoption("--one-bot") and may_share


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    look_up = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        name = host.decode() if isinstance(host, bytes) else host
        assert name in (None, "localhost") or ipaddress.ip_address(name).is_loopback, name
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture(autouse=True)
def no_keys(request, monkeypatch, tmp_path):
    """A developer's own settings, in the environment or in .env, never reach a test."""
    for key in list(os.environ):
        if (
            key.lower() in Settings.model_fields
            or BOT_KEY.fullmatch(key)
            or key.startswith("OTEL_")
        ):
            monkeypatch.delenv(key)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("CONSOLE_PORT", "off")
    monkeypatch.setenv("PUBLIC_WEB", "false")
    monkeypatch.setenv("OMP_THREAD_LIMIT", "1")  # an engine's threads spin on a busy machine
    monkeypatch.setenv("LOCAL_ENGINE", "wheel")  # so that none is built
    monkeypatch.setenv("PYTHONPATH", str(request.config.rootpath))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def empty_store(tmp_path_factory):
    path = tmp_path_factory.mktemp("store") / "parley.db"
    migrate(URL.create("sqlite", database=str(path)))
    return path


@pytest.fixture(scope="session")
def embedder(pytestconfig):
    """It is fetched by another process, since this one may reach nothing but loopback."""
    name = Settings().embedding_model
    fetch = f"from parley.memory.embedder import Embedder; Embedder({name!r})"
    subprocess.run([sys.executable, "-c", fetch], check=True, cwd=pytestconfig.rootpath)
    return Embedder(name)


@pytest.fixture(scope="session")
def reranker(pytestconfig, embedder):
    """Fetches the real one, as `embedder` does, and gives its name."""
    models = RERANKER_MODEL, embedder.name
    fetch = f"from parley.passages.reranker_worker import set_up; set_up(*{models!r})"
    subprocess.run([sys.executable, "-c", fetch], check=True, cwd=pytestconfig.rootpath)
    return RERANKER_MODEL


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture(scope="session")
def empty_postgres_store(postgres):
    url = postgres.new_database()
    migrate(url_of(Settings(database_url=url)))
    return url


@pytest.fixture
def settings(request, tmp_path, empty_store, monkeypatch, no_keys):
    """With an empty store, which the processes that a test starts also use."""
    if is_on_postgres(request.node):
        original = request.getfixturevalue("empty_postgres_store")
        with request.getfixturevalue("postgres").temporary_copy(original) as url:
            monkeypatch.setenv("DATABASE_URL", url)
            yield Settings(data_dir=tmp_path / "data", database_url=url)
    else:
        (tmp_path / "data").mkdir()
        shutil.copy(empty_store, tmp_path / "data")
        yield Settings(data_dir=tmp_path / "data")


@pytest.fixture
async def store(settings):
    async with Store(settings) as store:
        yield store


@pytest.fixture
async def model(settings):
    async with ScriptedModel() as model:
        yield model


@pytest.fixture
async def stage(request, settings, model, monkeypatch):
    monkeypatch.setattr(logins, "SPACING", 0.1)
    async with Stage(settings, model, is_on_one_token(request.node)) as stage:
        yield stage


@pytest.fixture
async def desk(settings, store, model):
    async with Desk(settings, store, model) as desk:
        yield desk
