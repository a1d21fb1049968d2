"""One request to the images API. It is never sent again, since each one may be billed."""

import asyncio
import base64
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import aiohttp

from agents.artist.options import ArtistOptions
from agents.artist.pictures import ENDINGS, type_of
from agents.artist.prices import Tariff, Tokens
from parley.agent import File
from parley.errors import CallFailed, ModelError, SetupError
from parley.logs import redacted
from parley.model.endpoint import find_endpoint
from parley.model.failures import Rejected, classify
from parley.model.server import Server
from parley.roster import Entry
from parley.settings import Settings
from parley.text import clean

if TYPE_CHECKING:
    from openai import AsyncOpenAI

LONGEST_REFUSAL = 500  # characters
# Left to itself, OpenAI may choose a dear quality, and a PNG may be too large to post.
FOR_OPENAI = {"quality": "medium", "output_format": "webp", "output_compression": 90}
GATEWAY_TIMEOUTS = (504, 524)  # the provider behind the gateway goes on working
NO_PICTURE = "the provider sent something that is no picture"


class NotBilled(ModelError):
    """The provider answered with an error, or was never reached."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(str(cause))
        self.cause = cause


@dataclass(frozen=True)
class Picture:
    data: bytes
    ending: str
    tokens: Tokens | None  # if the provider reported them


class Provider:
    def __init__(self, entry: Entry, options: ArtistOptions, settings: Settings) -> None:
        name = f"{entry.name}'s pictures"
        profiles = {**settings.profiles, name: options.profile}
        endpoint = find_endpoint(settings.with_profiles(profiles), name)
        self._endpoint = endpoint = replace(endpoint, model_setting="image_model in agents.yaml")
        self._server = Server(endpoint)
        self._public_web = settings.public_web
        self.model = endpoint.model
        chosen = options.model_dump(include={"size", "quality"}, exclude_none=True)
        self._parameters = {"model": self.model, **(FOR_OPENAI if endpoint.is_openai else {})}
        self._parameters |= chosen
        if options.price is not None:
            self.tariff = Tariff.flat(options.price)
        elif published := Tariff.published(self.model, endpoint.url):
            self.tariff = published
        else:
            raise SetupError(
                f"{entry.where('image_model')}: the price of {self.model} is not known. "
                'Add "price", with the price of one picture.'
            )

    async def prepare(self) -> None:
        await self._server.prepare()

    async def make(self, prompt: str, originals: Sequence[File], person_id: int) -> Picture:
        """Raises NotBilled, or else a ModelError after which the provider may bill."""
        parameters: dict[str, Any] = {**self._parameters, "prompt": prompt}
        if self._endpoint.is_openai:  # so that one member's abuse is not held against the account
            parameters["safety_identifier"] = hashlib.sha256(str(person_id).encode()).hexdigest()
        transport = await self._server.prepare()
        reply = await transport.use(lambda client: self._send(client, parameters, originals))
        match reply:
            case {"data": [{"b64_json": str(encoded)}, *_]} if encoded:
                data = await asyncio.to_thread(_decoded, encoded)
            case {"data": [{"url": str(link)}, *_]}:
                data = await self._download(link)
            case _:
                data = b""
        if not (kind := type_of(data)):
            raise ModelError(NO_PICTURE)
        match reply.get("usage"):
            case {"input_tokens": int(read), "output_tokens": int(written)} if written > 0:
                return Picture(data, ENDINGS[kind], (max(read, 0), written))
        return Picture(data, ENDINGS[kind], None)

    async def close(self) -> None:
        await self._server.close()

    async def _send(
        self, client: "AsyncOpenAI", parameters: dict[str, Any], originals: Sequence[File]
    ) -> Any:
        import openai

        images, uploads = client.images.with_raw_response, list(map(_upload, originals))
        try:
            if uploads:  # some servers take only one, and not as a list
                image = uploads if uploads[1:] else uploads[0]
                response = await images.edit(image=image, **parameters)
            else:
                response = await images.generate(**parameters)
            return response.http_response.json()
        except (ValueError, RecursionError):
            raise ModelError(NO_PICTURE) from None
        except openai.APIStatusError as error:
            if error.status_code in GATEWAY_TIMEOUTS:
                raise ModelError("the provider's gateway stopped waiting for it") from None
            raise NotBilled(self._named(error.status_code, error.body)) from None
        except openai.APIConnectionError as error:
            if _has_cause(error, aiohttp.ClientConnectorError):
                raise NotBilled(ModelError("the provider cannot be reached")) from None
            if _has_cause(error, ModelError):  # the limit on its size
                raise
            raise ModelError("the provider broke off its reply") from None

    def _named(self, status: int, body: object) -> Exception:
        """A refusal keeps the provider's own words, which say what to change."""
        failure = classify(self._endpoint, status, body)
        match failure, body:
            case Rejected(), {"message": str(words)}:
                return CallFailed(
                    f"The provider refused: {clean(redacted(words))[:LONGEST_REFUSAL]}"
                )
        return failure

    async def _download(self, link: str) -> bytes:
        from agents.scout.fetching import Fetcher
        from agents.scout.guard import Guard

        own_host = urlsplit(self._endpoint.url).netloc.rpartition("@")[2]
        try:
            return (await Fetcher(Guard([own_host], self._public_web)).fetch(link)).data
        except CallFailed as why:
            raise ModelError(f"I did not fetch it from the provider's link: {why}") from None


def _upload(file: File) -> tuple[str, bytes, str]:
    kind = type_of(file.data) or ""
    return f"picture.{ENDINGS[kind]}", file.data, kind


def _decoded(encoded: str) -> bytes:
    try:
        return base64.b64decode(encoded)
    except ValueError:
        return b""


def _has_cause(error: BaseException, kind: type[BaseException]) -> bool:
    cause = error.__cause__
    return cause is not None and (isinstance(cause, kind) or _has_cause(cause, kind))
