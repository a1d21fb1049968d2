"""Transcription by the default profile's server, which counts against the budget like any call."""

import asyncio
import json
import math
from dataclasses import replace

from parley.budget import Budget
from parley.errors import ModelError
from parley.model.endpoint import find_endpoint
from parley.model.failures import Abandoned
from parley.model.server import Server
from parley.profiles import DEFAULT
from parley.settings import Settings
from parley.text import clean

BYTES_A_SECOND = 32_000  # of 16-bit sound at 16 kHz
# These estimates are high, since they are reserved before the call and are charged if the server
# reports no usage.
INPUT_TOKENS_A_SECOND, OUTPUT_TOKENS_A_SECOND = 50, 10


class HostedSpeech:
    def __init__(self, settings: Settings) -> None:
        chat = find_endpoint(settings, DEFAULT)
        self.is_local = chat.is_local
        self._find_price = chat.find_price  # speech is charged at the chat model's price
        self._model = model = settings.transcription_model
        self._server = Server(replace(chat, model=model, model_setting="TRANSCRIPTION_MODEL"))

    async def transcribe(self, wav: bytes, budget: Budget) -> str:
        transport, price = await self._server.prepare(), await asyncio.to_thread(self._find_price)
        seconds = math.ceil(len(wav) / BYTES_A_SECOND)
        tokens = seconds * INPUT_TOKENS_A_SECOND, seconds * OUTPUT_TOKENS_A_SECOND
        reservation = await budget.reserve(*tokens, price, self._model)
        try:
            reply = await transport.send(
                "post",
                "/audio/transcriptions",
                body={"model": self._model},
                files=[("file", ("speech.wav", wav, "audio/wav"))],
                options={"headers": {"Content-Type": "multipart/form-data"}, "max_retries": 2},
            )
        except ModelError as error:
            await budget.report(error)
            if not isinstance(error, Abandoned):
                await budget.settle(reservation, 0, 0, "failed")
            raise
        try:
            fields = json.loads(reply)
            text = clean(fields["text"])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise ModelError("the model's server sent something that is no transcript") from None
        match fields.get("usage"):
            case {"input_tokens": int(heard), "output_tokens": int(written)} if heard > 0:
                await budget.settle(reservation, heard, max(written, 0))
        return str(text).strip()

    async def close(self) -> None:
        await self._server.close()
