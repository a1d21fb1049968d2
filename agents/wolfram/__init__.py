"""The maths agent. It asks Wolfram|Alpha if there is an app id, and else its built-in engine.

- alpha.py sends a query to Wolfram|Alpha, and pods.py parses the reply.
- engine/ is the built-in engine, which pool.py runs in child processes. It also answers when
  Wolfram|Alpha fails.
- notation.py has a model rewrite a query that the engine cannot parse.
- receipt.py puts an answer into one line, for an agent that asked.
"""

import logging
from dataclasses import replace

from agents.wolfram.answer import WANTS_STEPS, AlphaError, Answer
from agents.wolfram.notation import answer_words, instructions
from agents.wolfram.pool import WorkerPool
from agents.wolfram.receipt import receipt
from parley.agent import Agent, File, Reply, Request, Venue
from parley.completions import turn
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store

log = logging.getLogger(__name__)


class Wolfram(Agent):
    example = "solve x^2 - 5x + 6 = 0"
    default_time_limit = 180  # the local model may have to read a request in words

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self._pool = WorkerPool()
        self._model = Model(settings, entry.read_options(self.options_type).model)
        self._usage = store.usage
        self._monthly_calls = settings.wolfram_monthly_calls
        self._alpha = None
        if app_id := settings.wolfram_alpha_appid:
            from agents.wolfram.alpha import Alpha  # its parser takes 8 MiB

            self._alpha = Alpha(settings.wolfram_alpha_url, app_id.get_secret_value())
            self.description += " Also facts and figures about the world."

    async def respond(self, request: Request) -> Reply:
        # Typeset formulas are for people, and a model reads plain ones better. A person needs no
        # receipt, since the text says the same.
        is_for_person = not request.asker.agent
        answer = await self._answer(request)
        files = [
            File(f"plot-{number}.{'gif' if picture.startswith(b'GIF') else 'png'}", picture)
            for number, picture in enumerate(answer.pictures, 1)
        ]
        return Reply(
            answer.text(typeset=is_for_person),
            "gave_up" if answer.result is None else "answered",
            files,
            receipts=[] if is_for_person else [receipt(answer)],
            takes_votes=True,
        )

    async def declare_prompts(self) -> None:
        await self._model.declare_fixed(self.name, [[turn("system", instructions())]])

    async def background(self, venue: Venue) -> None:
        if not self._alpha:
            self._pool.grow()

    async def close(self) -> None:
        await self._pool.close()
        await self._model.close()
        if self._alpha:
            await self._alpha.close()

    async def _answer(self, request: Request) -> Answer:
        if not self._alpha:
            return await self._calculate(request)
        # The pods of a reply from Wolfram|Alpha hold results, and not the way to them.
        if (
            WANTS_STEPS.search(request.text)
            and (own := await self._pool.answer(request.text)).steps
        ):
            return own
        try:
            if not await self._usage.take_monthly("wolfram", self._monthly_calls):
                raise AlphaError(f"this month's {self._monthly_calls:,} calls are used up")
            remote = await self._alpha.answer(request.text)
        except AlphaError as error:
            log.warning("Wolfram|Alpha failed: %s", error)
            answer = await self._calculate(request)
            return replace(answer, engine=f"{answer.engine}, since Wolfram|Alpha failed: {error}")
        # Its verdict on a claim comes without the true value.
        if remote.result in ("True", "False"):
            own = await self._pool.answer(request.text)
            return own if own.kind == "claim" else remote
        if not remote.shortfall or (answer := await self._calculate(request)).result is None:
            return remote
        return replace(answer, engine=f"{answer.engine}, since Wolfram|Alpha {remote.shortfall}")

    async def _calculate(self, request: Request) -> Answer:
        answer = await self._pool.answer(request.text)
        if answer.is_unread and (
            read := await answer_words(self._model, request, self._pool.answer)
        ):
            return replace(read, engine=f"{read.engine}, with a model's reading of the words")
        return answer


AGENT = Wolfram
