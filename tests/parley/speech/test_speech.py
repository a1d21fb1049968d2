import io

import av
import numpy as np
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import SecretStr

from parley.errors import CallFailed, KeyRejected, LimitReached
from parley.speech import Transcriber, audio
from parley.store.journal import Journal
from tests.support.asking import attachment
from tests.support.unit_chat import new_budget


def tone(seconds):
    return np.sin(np.arange(int(seconds * audio.RATE)) / 5, dtype=np.float32) / 2


RECORDING = attachment("note.wav", audio.as_wav(tone(2)))


@pytest.fixture
async def hosted(settings, store):
    """A stand-in for OpenAI's transcription."""

    async def serve(request):
        form = await request.post()
        transcribe.sent.append((form["model"], form["file"].file.read(4)))
        usage = {"type": "tokens", "input_tokens": 30, "output_tokens": 4}
        return web.json_response({"text": " Hello. ", "usage": usage}, status=transcribe.status)

    async def transcribe(recording, journal=None, **limits):
        keys = {"openai_api_key": SecretStr("key"), "openai_base_url": str(server.make_url("/v1"))}
        chosen = settings.model_copy(update=keys | limits)
        transcribe.budget = budget = await new_budget(chosen, store)
        budget.journal = journal or budget.journal
        return await Transcriber(chosen).transcribe(recording, budget)

    transcribe.sent, transcribe.status = [], 200
    app = web.Application()
    app.router.add_post("/v1/audio/transcriptions", serve)
    async with TestServer(app) as server:
        yield transcribe


async def test_with_a_key_the_server_transcribes_and_it_is_counted(hosted):
    assert await hosted(RECORDING) == "Hello."
    assert hosted.sent == [("gpt-transcribe", b"RIFF")]
    assert hosted.budget.tokens == 34


async def test_nothing_is_sent_past_a_limit_or_after_a_restart(hosted, store):
    with pytest.raises(LimitReached):
        await hosted(RECORDING, max_tokens=50)
    with pytest.raises(CallFailed, match="up to 25 MB"):
        await hosted(attachment("long.ogg", size=25_000_001))
    assert await hosted(RECORDING, Journal(store.database, entries={"speech 1": "Hi"})) == "Hi"
    assert not hosted.sent


async def test_a_rejected_key_is_reported_and_a_server_without_transcription_falls_back(hosted):
    hosted.status = 401
    with pytest.raises(KeyRejected):
        await hosted(RECORDING)
    assert hosted.budget.tokens == 0
    hosted.status = 404
    with pytest.raises(CallFailed, match="the speech model no/model could not be loaded"):
        await hosted(RECORDING, local_speech_model="no/model")


@pytest.mark.parametrize(
    ("container", "codec"),
    [("mp3", "mp3"), ("mp4", "aac"), ("adts", "aac"), ("flac", "flac"), ("webm", "libopus")],
)
def test_each_usual_format_is_read(container, codec):
    frame = av.AudioFrame.from_ndarray(tone(1)[None], "flt", "mono")
    frame.rate = audio.RATE
    with av.open(file := io.BytesIO(), "w", container) as recording:
        stream = recording.add_stream(codec, 48_000)
        recording.mux([*stream.encode(frame), *stream.encode(None)])
    assert len(audio.decode(file.getvalue())) == pytest.approx(audio.RATE, rel=0.1)


def test_a_recording_that_is_too_long_is_refused():
    with pytest.raises(CallFailed, match="longer than 5 minutes"):
        audio.decode(audio.as_wav(np.zeros(301 * audio.RATE)))


def test_a_playlist_is_not_followed(tmp_path):
    (tmp_path / "private.wav").write_bytes(audio.as_wav(tone(1)))
    with pytest.raises(CallFailed, match="not sound"):
        audio.decode(b"ffconcat version 1.0\nfile private.wav\n")


def test_a_long_recording_is_cut_in_its_pauses_and_nothing_is_lost():
    samples = np.concatenate([tone(25), np.zeros(audio.RATE, np.float32), tone(40)])
    windows = list(audio.windows(samples))
    assert 25 < len(windows[0]) / audio.RATE < 26
    assert max(map(len, windows)) <= audio.WINDOW - audio.LEAD_IN
    assert np.array_equal(np.concatenate(windows), samples)
