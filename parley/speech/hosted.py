"""Transcription by the model's server, which counts against the budget like any model call."""

import json
import math

from parley.budget import Budget
from parley.errors import ModelError
from parley.model import Model
from parley.settings import Settings

BYTES_A_SECOND = 32_000  # of 16-bit sound at 16 kHz
# These estimates are high, since they are reserved before the call and are charged if the server
# reports no usage.
INPUT_TOKENS_A_SECOND, OUTPUT_TOKENS_A_SECOND = 50, 10


class HostedSpeech(Model):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, settings.transcription_model)

    async def transcribe(self, wav: bytes, budget: Budget) -> str:
        seconds = math.ceil(len(wav) / BYTES_A_SECOND)
        tokens = seconds * INPUT_TOKENS_A_SECOND, seconds * OUTPUT_TOKENS_A_SECOND
        reservation = await budget.reserve(*tokens)
        async with self._released_on_failure(budget, reservation):
            reply = await self._send(
                "post",
                "/audio/transcriptions",
                body={"model": self.name},
                files=[("file", ("speech.wav", wav, "audio/wav"))],
                options={"headers": {"Content-Type": "multipart/form-data"}, "max_retries": 2},
            )
        try:
            fields = json.loads(reply)
            text = fields["text"].encode(errors="replace").decode()
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError("the model's server sent something that is no transcript") from None
        match fields.get("usage"):
            case {"input_tokens": int(heard), "output_tokens": int(written)} if heard > 0:
                await budget.settle(reservation, heard, max(written, 0))
        return str(text).strip()

    def _failure(self, status: int, body: object, retry_after: str) -> ModelError:
        if status == 404:
            return ModelError(f"the server has no model {self.name} (check TRANSCRIPTION_MODEL)")
        return super()._failure(status, body, retry_after)
