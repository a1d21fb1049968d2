import pytest

from tests.support.market import MARIA, Market, ignoring_schema


@pytest.fixture
async def market(settings, store, model, monkeypatch):
    async def no_embedder(*_):
        return None

    monkeypatch.setattr("parley.memory.memory.EmbedderClient.ask", no_embedder)
    model.brain = ignoring_schema("I am lost for words.")
    market = Market(settings.model_copy(update={"openai_base_url": model.url}), store)
    market.add("trader")
    market.add("maria", **MARIA)
    yield market
    for agent in market.agents.values():
        await agent.close()
