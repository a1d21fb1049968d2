from agents.world import Worlds
from parley.local import LOCAL_NAME
from tests.support.scripted_model import call
from tests.support.stage import echo
from tests.support.voice import spoken


async def test_a_spoken_order_moves_louise_through_the_real_whisper_model(stage, monkeypatch):
    monkeypatch.delenv("HF_HUB_OFFLINE")
    stage.configure(openai_model=LOCAL_NAME)
    await stage.start("louise", stage=4, pace=500)
    earlier = await stage.ask("@Louise status", "louise")

    async def tile():
        return (await Worlds(stage.store).snapshot(stage.guild.id)).inhabitant("louise").tile

    x, y = await tile()
    stage.model.replies = [
        call("work", "An order.", steps=[{"do": "move", "way": "right", "count": 2}])
    ]
    voice = [("voice-message.ogg", spoken("Move two steps right"))]
    answer = await stage.ask("", "louise", reply_to=earlier.id, uploads=voice, voice=True)
    assert await tile() == (x + 2, y)
    heard = stage.model.requests[0]["messages"][-1]["content"]
    assert heard.startswith("Move t")
    assert f"\n-# I heard: {heard}" in answer.content


async def test_a_recording_that_is_not_sound_gets_a_plain_reply(stage):
    await stage.start("echo", echo)
    answer = await stage.ask("@Echo", "echo", uploads=[("song.mp3", b"just text")])
    assert answer.content == "I cannot listen to song.mp3: it is damaged, or is not sound."
