import re

from tests.support.stage import echo
from tests.support.voice import spoken


async def test_a_voice_message_reaches_any_agent_as_text_through_real_whisper(stage, monkeypatch):
    monkeypatch.delenv("HF_HUB_OFFLINE")
    agent = await stage.start("echo", echo)
    earlier = await stage.ask("@Echo hello", "echo")
    voice = [("voice-message.ogg", spoken("Walk three steps left"))]
    answer = await stage.ask("", "echo", reply_to=earlier.id, uploads=voice, voice=True)
    assert re.fullmatch(r"walk (3|three) steps left\W*", agent.requests[-1].text.lower())
    assert not agent.requests[-1].files
    assert answer.content.endswith(f"-# I heard: {agent.requests[-1].text}")


async def test_a_recording_that_is_not_sound_gets_a_plain_reply(stage):
    await stage.start("echo", echo)
    answer = await stage.ask("@Echo", "echo", uploads=[("song.mp3", b"just text")])
    assert answer.content == "I cannot listen to song.mp3: it is damaged, or is not sound."
