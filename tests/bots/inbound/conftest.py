import pytest

from tests.support.scripted_model import finish


@pytest.fixture(params=[True, False], ids=["with the intent", "without it"])
async def intent(request, stage):
    """Starts Admin, whose model says "Seen." to everything."""
    stage.configure(discord_message_content=request.param, embedding_model="missing/model")
    stage.model.brain = lambda body: finish("Seen.")
    await stage.start("admin")
    return request.param
