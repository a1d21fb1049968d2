from unittest.mock import AsyncMock

import pytest

from parley.memory.client import EmbedderClient
from tests.support.scripted_residents import scripted_resident


@pytest.fixture
def settings(settings, monkeypatch):
    """Recall goes by words, which is quick and the same on every machine."""
    monkeypatch.setattr(EmbedderClient, "ask", AsyncMock(return_value=None))
    monkeypatch.setenv("EMBEDDING_MODEL", "no/such")
    return settings


@pytest.fixture
def model(model):
    model.brain = scripted_resident
    return model
