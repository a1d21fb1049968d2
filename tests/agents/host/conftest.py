import pytest


@pytest.fixture(autouse=True)
def no_long_waits(monkeypatch):
    monkeypatch.setattr("agents.host.reporting.CHECK_EVERY", 0.05)
    monkeypatch.setattr("bots.runs.chat.CLICK_CHECK", 0.02)
    monkeypatch.setattr("bots.client.SYNC_CHECK", 0.05)
    monkeypatch.setattr("playground.people.OPTIONAL_TIMEOUT", 0)
    monkeypatch.setattr("playground.records.COUNTING", 0.1)


@pytest.fixture
def mod(stage):
    return stage.playground.add_person("mod", moderator=True)


@pytest.fixture
async def host(stage):
    await stage.start("host")
