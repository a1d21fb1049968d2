"""Speech to text: by OpenAI when there is a key, and by a local Whisper otherwise.

hosted.py calls the server. worker.py is the child process that decodes a recording (audio.py) and
runs the local model (whisper.py).
"""

import asyncio
import logging

from parley.agent import Attachment
from parley.budget import Budget
from parley.errors import CallFailed, KeyRejected, ModelError
from parley.settings import Settings
from parley.speech.hosted import HostedSpeech
from parley.workers import Worker, ask_once

log = logging.getLogger(__name__)

AUDIO_ENDINGS = (".aac", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav", ".weba", ".webm")
LARGEST_RECORDING = 25_000_000
WORKER_TIMEOUT = 1800  # seconds, which at first use include a download


def is_recording(file: Attachment) -> bool:
    return file.content_type.startswith("audio/") or file.name.lower().endswith(AUDIO_ENDINGS)


class Transcriber:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._one_at_a_time = asyncio.Lock()

    async def transcribe(self, recording: Attachment, budget: Budget) -> str:
        """Gives "" if nobody speaks. Raises CallFailed, LimitReached or ModelError."""
        if recording.size > LARGEST_RECORDING:
            most = LARGEST_RECORDING // 10**6
            raise CallFailed(f"{recording.name} is too large: I listen to up to {most} MB.")
        return await budget.journal.once("speech", lambda: self._transcribe(recording, budget))

    async def _transcribe(self, recording: Attachment, budget: Budget) -> str:
        data = await recording.read()
        if self._settings.openai_api_key and not (hosted := HostedSpeech(self._settings)).is_local:
            try:
                wav = await self._run_worker(recording.name, data, budget)
                return await hosted.transcribe(wav, budget) if wav else ""
            except ModelError as error:
                # Few of the servers that are compatible with OpenAI's chat also transcribe.
                if isinstance(error, KeyRejected) or not self._settings.openai_base_url:
                    raise
                log.warning("Whisper on this machine takes over, since %s", error)
            finally:
                await hosted.close()
        model = self._settings.local_speech_model
        return (await self._run_worker(recording.name, data, budget, model)).decode()

    async def _run_worker(self, name: str, data: bytes, budget: Budget, *model: str) -> bytes:
        """Returns the transcript if a model is named, and otherwise the recording as WAV.

        A child process does the work, so that its memory is freed afterwards and a codec's crash
        cannot end the bot.
        """
        worker = Worker("parley.speech.worker", bytes)
        try:
            with budget.paused():
                async with self._one_at_a_time:
                    return await ask_once(worker, data, *model, seconds=WORKER_TIMEOUT)
        except CallFailed as refusal:
            raise CallFailed(f"I cannot listen to {name}: {refusal}.") from None
        except (TimeoutError, ChildProcessError):
            raise CallFailed(f"I could not transcribe {name}. Please type it instead.") from None
