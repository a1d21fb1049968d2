"""The local model: fetched and prepared once, then served to every bot on loopback."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from parley.logs import tell
from parley.settings import Settings

LOCAL_NAME = "parley-local"  # the OPENAI_MODEL under which it is served
LOCAL_ERROR = "local_model_failed"  # the error code whose message people may read
AUTO, WHEEL = "auto", "wheel"  # the values of LOCAL_ENGINE that name no program
CONTEXT_TOKENS = 8192  # for each slot, which holds one prompt and takes 0.6 GB
AT_ONCE, MOST_AT_ONCE = 2, 4  # requests that the model works on: usually, and with --parallel
SPARE_SLOTS = 1  # which keeps a conversation's prompt while the model serves others
MOST_RUNNING = 3  # requests of one bot. More would only wait for a slot and time out


def parallel_for(questions_at_once: int) -> int:
    return min(max(questions_at_once, AT_ONCE), MOST_AT_ONCE)


def login_to(url: str, key: str) -> dict[str, str]:
    """The settings that lead a bot to a local model."""
    return {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": key, "OPENAI_MODEL": LOCAL_NAME}


@asynccontextmanager
async def with_a_model(settings: Settings, at_once: int = 1) -> AsyncIterator[Settings]:
    """Gives settings with a model endpoint, starting the local model if they have none."""
    if settings.has_model_endpoint:
        yield settings
        return
    from parley.local.service import LocalModel  # most bots have no use for its web server

    engine, parallel = settings.local_engine, parallel_for(at_once)
    async with LocalModel(settings.local_model, tell, engine=engine, parallel=parallel) as model:
        yield model.behind(settings)
