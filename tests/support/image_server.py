"""An images API on loopback. It holds each request to the `openai` package's own types."""

import asyncio
import base64
import io
from typing import get_args, get_type_hints

from aiohttp import web
from openai.types import ImagesResponse
from openai.types.image_edit_params import ImageEditParamsNonStreaming
from openai.types.image_generate_params import ImageGenerateParamsNonStreaming
from PIL import Image
from pydantic import TypeAdapter

PARAMETERS = {"generations": ImageGenerateParamsNonStreaming, "edits": ImageEditParamsNonStreaming}


def picture(colour="teal", format="PNG"):
    Image.new("RGB", (96, 64), colour).save(saved := io.BytesIO(), format)
    return saved.getvalue()


def refusal(status, message, code=None):
    return web.json_response({"error": {"message": message, "code": code}}, status=status)


def check_against_the_sdk(route, fields):
    types = get_type_hints(PARAMETERS[route])
    assert {"prompt", "model"} <= fields.keys() <= types.keys(), fields
    for name, value in fields.items():
        is_text = route == "edits"  # in a form, a number is text too
        TypeAdapter(types[name]).validate_python(value, strict=not is_text)
    return get_args(get_args(types["model"])[1])


class ImageServer:
    """Gives the queued `replies` in turn, each a response or a handler, and then `picture`."""

    def __init__(self):
        self.requests = []  # each is its route, its fields and its pictures
        self.keys = []
        self.replies = []
        self.picture = picture()
        self.usage = None
        self.may_answer = asyncio.Event()
        self.may_answer.set()
        self._faults = []

    async def __aenter__(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/v1/images/{route}", self._serve)
        app.router.add_get("/made.png", self._download)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.origin = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        self.url = f"{self.origin}/v1"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self._faults

    async def _download(self, request):
        return web.Response(body=self.picture)

    async def _serve(self, request):
        route, fields, pictures = request.match_info["route"], {}, []
        body = await (request.post() if route == "edits" else request.json())
        for name, value in body.items():
            if name in ("image", "image[]"):
                pictures.append((value.content_type, value.file.read()))
            else:
                fields[name] = value
        try:
            self.known_models = check_against_the_sdk(route, fields)
        except (AssertionError, ValueError) as fault:
            self._faults.append(fault)
        self.requests.append((route, fields, pictures))
        self.keys.append(request.headers.get("Authorization"))
        await self.may_answer.wait()
        if self.replies:
            reply = self.replies.pop(0)
            return reply(request) if callable(reply) else reply
        data = [{"b64_json": base64.b64encode(self.picture).decode()}]
        made = ImagesResponse.model_validate({"created": 1, "data": data, "usage": self.usage})
        return web.json_response(made.model_dump(exclude_none=True))
