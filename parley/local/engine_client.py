"""HTTP to the engine, which is llama.cpp's server."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple

import aiohttp

Tokens = Sequence[int]


class Speed(NamedTuple):
    """In tokens a second."""

    reading: float
    writing: float


class EngineClient:
    """Every method raises aiohttp.ClientError."""

    def __init__(self, http: aiohttp.ClientSession, url: str, key: str) -> None:
        self._http = http
        self._url = url
        self._headers = {"Authorization": f"Bearer {key}", "Connection": "close"}

    def request(
        self, method: str, path: str, body: object = None
    ) -> AbstractAsyncContextManager[aiohttp.ClientResponse]:
        return self._http.request(method, self._url + path, json=body, headers=self._headers)

    async def tokens_of(self, chat: Mapping[str, Any]) -> Tokens:
        """The prompt that the engine makes of a chat completion request."""
        text = (await self._post("/apply-template", chat))["prompt"]
        return tuple(
            (await self._post("/tokenize", {"content": text, "add_special": True}))["tokens"]
        )

    async def read(self, slot: int, tokens: Tokens) -> None:
        """The slot then holds exactly these. Those that it began with are not read again."""
        await self._post("/completion", {"id_slot": slot, "prompt": tokens, "n_predict": 0})

    async def save(self, slot: int, file: str) -> int:
        """Gives the number of tokens that were saved."""
        return int((await self._post(f"/slots/{slot}?action=save", {"filename": file}))["n_saved"])

    async def restore(self, slot: int, file: str) -> None:
        await self._post(f"/slots/{slot}?action=restore", {"filename": file})

    async def speed(self, prompt_tokens: int, output_tokens: int) -> Speed:
        """It overwrites what the first slot held."""
        prompt = [number % 200 for number in range(prompt_tokens)]
        job = {"id_slot": 0, "prompt": prompt, "cache_prompt": False}
        output = {"n_predict": output_tokens, "ignore_eos": True, "grammar": "root ::= [a-z ]+"}
        timings = (await self._post("/completion", job | output))["timings"]
        return Speed(timings["prompt_per_second"], timings["predicted_per_second"])

    async def _post(self, path: str, body: object) -> Any:
        async with self.request("POST", path, body) as reply:
            reply.raise_for_status()
            return await reply.json()
