"""Artist makes a picture, or changes one, through a provider's images API.

orders.py reads the request, pictures.py finds what came with it, and provider.py makes the call.
prices.py and allowance.py limit what is spent, and needs.py says whether Artist can work here.
"""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import Any

from agents.artist.allowance import Allowance
from agents.artist.options import ArtistOptions
from agents.artist.orders import LONGEST_PROMPT, Draw, Talk, instructions, interpret
from agents.artist.pictures import pictures_in, read_pictures
from agents.artist.provider import NotBilled, Provider
from parley.agent import Agent, File, Reply, Request, Venue
from parley.approval import Action
from parley.completions import turn
from parley.errors import CallFailed, KeyRejected, LimitReached, ModelError, NeedsOwner
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from parley.store.journal import Change

INTERRUPTED = (
    "I was restarted while the picture was being made, and lost it. It may have been paid for, "
    "so I did not order it again. Ask again if you still want it."
)


class Artist(Agent):
    example = "a fox reading in a library, in watercolour"
    default_time_limit = 400
    reads_quotes = True
    guards_its_actions = True
    options_type = ArtistOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self._options = options = entry.read_options(ArtistOptions)
        self._provider = Provider(entry, options, settings)
        self._model = Model(settings, options.model)
        self._store = store

    async def respond(self, request: Request) -> Reply:
        if not request.text:
            return Reply("Say what to draw, or what to change in the picture.", "gave_up")
        if len(request.text) > LONGEST_PROMPT:
            return Reply(f"I take up to {LONGEST_PROMPT:,} characters for a picture.", "gave_up")
        try:
            pictures = pictures_in(request)
            order = await interpret(request, pictures, self._model, self._options.persona)
            if isinstance(order, Talk):
                return Reply(order.reply)
            if isinstance(order, Draw):
                return await self._make_once(request, order.description, [])
            return await self._make_once(request, order.change, await read_pictures(pictures))
        except CallFailed as failure:
            return Reply(str(failure), "gave_up")

    async def declare_prompts(self) -> None:
        prompt = [turn("system", instructions(self._options.persona))]
        await self._model.declare_fixed(self.name, [prompt])

    async def background(self, venue: Venue) -> None:
        await self._provider.prepare()

    async def close(self) -> None:
        await asyncio.gather(self._provider.close(), self._model.close())

    async def _make_once(self, request: Request, prompt: str, originals: Sequence[File]) -> Reply:
        await self._provider.prepare()
        if not await Action("ordering", result="picture").begin(request.journal):
            raise CallFailed(INTERRUPTED)
        making = partial(self._make, request, prompt, originals)
        return Reply.unpacked(await request.journal.once_with("picture", making))

    async def _make(
        self, request: Request, prompt: str, originals: Sequence[File]
    ) -> tuple[dict[str, Any], Change | None]:
        """Gives the reply and its settlement. Without one, the whole reservation stays charged."""
        budget, provider, most = request.budget, self._provider, self._options.daily_pictures
        tariff, allowance = (
            provider.tariff,
            Allowance(self._store, self.name, request.person.id, most),
        )
        tokens = tariff.estimate(prompt, len(originals))
        price = tariff.editing if originals else tariff.drawing
        number = await allowance.take()
        try:
            reservation = await budget.reserve(*tokens, price, provider.model)
        except LimitReached:
            await allowance.give_back()
            raise
        try:
            picture = await provider.make(prompt, originals, request.person.id)
        except NotBilled as failure:
            await allowance.give_back()
            reply = await self._explain(request, failure.cause)
            return reply.packed(), budget.settlement(reservation, 0, 0, "failed")
        except ModelError as failure:
            text = f"I have no picture: {failure}. It may have been paid for, so it is counted."
            return Reply(text, "failed").packed(), None
        file = File(f"picture.{picture.ending}", picture.data, _alt_text(prompt, originals))
        verb = "Changed" if originals else "Made"
        receipt = f"{verb} with {provider.model}. Picture {number} of your {most} for today."
        reply = Reply(f"Here it is: {prompt}", files=[file], receipts=[receipt])
        used = tokens if tariff.is_flat else picture.tokens or tokens
        return reply.packed(), budget.settlement(reservation, *used)

    async def _explain(self, request: Request, cause: Exception) -> Reply:
        if isinstance(cause, CallFailed):
            return Reply(str(cause), "gave_up")
        text = f"I made no picture: {cause}."
        if isinstance(cause, KeyRejected):  # the chat model may still work
            await request.budget.report(NeedsOwner(text, f"{self.name} is out of use: {cause}."))
        return Reply(text, "failed")


def _alt_text(prompt: str, originals: Sequence[File]) -> str:
    """What was asked for. No model looks at the picture."""
    if not originals:
        return f"Generated picture: {prompt}"
    return f"Edited picture: {prompt}\n{originals[0].description}".strip()


AGENT = Artist
