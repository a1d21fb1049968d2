"""Scout reads links and searches the web. Its answers have quotes that code has checked.

- orders.py finds the links in a request, or has a model say what to search for.
- searching.py asks a search engine.
- pages.py gets a page's text, through fetching.py, which connects only where guard.py allows.
- `parley.passages.reranker` sifts what a search finds. A page that the person gave needs none.
- `parley.passages.citations` has the model answer, and checks its quotes.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from itertools import zip_longest
from typing import Any

from agents.scout import orders
from agents.scout.fetching import Fetcher
from agents.scout.guard import Guard
from agents.scout.orders import LINK, Search, interpret, links_in
from agents.scout.pages import Pages
from agents.scout.searching import Hit, WebSearch
from parley.agent import Agent, Reply, Request
from parley.completions import turn
from parley.errors import CallFailed, giving_up
from parley.memory.relevance import LONGEST_QUERY
from parley.memory.words import match_words
from parley.model import Model
from parley.passages import citations
from parley.passages.citations import Excerpt, answer_from, fitting, room_for_passages
from parley.passages.reranker import Reranker
from parley.roster import Entry, Options, Words
from parley.settings import Settings
from parley.store import Store
from parley.text import clean

MOST_PAGES = 3
LONGEST_SNIPPET = 500  # characters
SNIPPET = "as the search engine quotes it"
SUMMARISE = "Summarise this page."


class ScoutOptions(Options):
    allow_hosts: Words = ()


class Scout(Agent):
    example = "what is new in the latest Python release?"
    default_time_limit = 400  # the local model reads slowly
    reads_quotes = True
    options_type = ScoutOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        options = entry.read_options(ScoutOptions)
        self._persona = options.persona
        self._model = Model(settings, options.model)
        self._reranker = Reranker(settings, self._model)
        self._pages = Pages(Fetcher(Guard(options.allow_hosts, settings.public_web)))
        self._search = WebSearch(settings)

    async def respond(self, request: Request) -> Reply:
        question = LINK.sub("this page", request.text) if LINK.sub("", request.text).strip() else ""
        if len(question) > LONGEST_QUERY:
            return Reply(f"I look up questions of up to {LONGEST_QUERY:,} characters.", "gave_up")
        if not (request.text or request.quoted):
            return Reply("Give me a link, or something to search for.", "gave_up")
        notes: list[str] = []
        try:
            found = await self._gather(request, question)
            excerpts, notes = [Excerpt(**each) for each in found["excerpts"]], found["notes"]
            earlier = request.history[-1].question[:LONGEST_QUERY] if request.history else ""
            answer = excerpts and await answer_from(
                excerpts, question or SUMMARISE, request, self._model, self._persona, earlier
            )
            if not answer:
                links = " ".join(dict.fromkeys(f"<{each.link}>" for each in excerpts))
                notes = [f"I looked at: {links}", *notes] if links else notes
                raise CallFailed("what I read does not say")
        except CallFailed as failure:
            why = [f"No answer: {failure}"] if request.asker.agent else []
            return Reply(giving_up(failure), "gave_up", receipts=[*why, *notes])
        return answer.reply(request, notes)

    async def declare_prompts(self) -> None:
        prompts = orders.instructions(), citations.instructions(self._persona)
        await self._model.declare_fixed(self.name, [[turn("system", each)] for each in prompts])

    async def close(self) -> None:
        await asyncio.gather(self._model.close(), self._reranker.close())

    async def _gather(self, request: Request, question: str) -> dict[str, Any]:
        """The passages to show the model, and notes for the person, as the journal keeps them."""
        if not (links := links_in(request)):
            if not request.history:  # a follow-up may be about a page on an allowed host
                await self._search.check()
            order = await interpret(request, self._model)
            if isinstance(order, Search):
                return await request.journal.once("web", partial(self._look_up, order, question))
            links = [order.address]
        return await request.journal.once("web", partial(self._open, links, question))

    async def _open(self, links: Sequence[str], question: str) -> dict[str, Any]:
        pages, failures = await self._read(links[:MOST_PAGES])
        if not pages:
            raise CallFailed(" ".join(failures))
        notes = failures + [f"I read up to {MOST_PAGES} links at once."] * (len(links) > MOST_PAGES)
        in_order = [excerpt for page in pages for excerpt in page]
        # A summary needs a page's opening, and a question needs the passages that match it.
        openings = [each for some in zip_longest(*pages) for each in some if each]
        matching = await asyncio.to_thread(_matching, question, in_order)
        in_turn = [each for pair in zip_longest(openings, matching) for each in pair if each]
        chosen = set(fitting(in_turn, room_for_passages(self._model)))
        if len(chosen) < len({each.text for each in in_order}):
            notes.append(f"That is long, so I read {len(chosen)} of its {len(in_order)} passages.")
        return {"excerpts": [asdict(each) for each in in_order if each in chosen], "notes": notes}

    async def _look_up(self, order: Search, question: str) -> dict[str, Any]:
        """The engines' own snippets are quoted too, since many sites refuse to be read."""
        hits = await self._search.search(order.query)
        snippets = [excerpt for hit in hits if (excerpt := _snippet(hit))]
        pages, _ = await self._read([hit.link for hit in hits[:MOST_PAGES]])
        excerpts = [*(each for page in pages for each in page), *snippets]
        matching = await asyncio.to_thread(_matching, f"{order.query} {question}", excerpts)
        if not excerpts:
            raise CallFailed("the search found nothing that I can read")
        # The query stands alone, which a follow-up's own words do not.
        sifted = await self._reranker.sift(order.query, [*dict.fromkeys([*matching, *excerpts])])
        chosen = fitting(sifted, room_for_passages(self._model))
        searched = " ".join(order.query.replace("`", " ").split())
        return {"excerpts": list(map(asdict, chosen)), "notes": [f"I searched for `{searched}`."]}

    async def _read(self, links: Sequence[str]) -> tuple[list[list[Excerpt]], list[str]]:
        """The pages that could be read, and sentences on what could not."""
        gaps: list[str] = []

        async def read(link: str) -> list[Excerpt] | str:
            try:
                excerpts, left_out = await self._pages.read(link)
            except CallFailed as why:
                return f"I did not read <{link[:200]}>: {why}."
            gaps.extend(f"In <{link[:200]}>, I did not read {gap}." for gap in left_out)
            return excerpts

        outcomes = await asyncio.gather(*map(read, links))
        failures = [each for each in outcomes if isinstance(each, str)]
        return [each for each in outcomes if not isinstance(each, str)], failures + gaps


def _matching(query: str, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
    """Those that share a word with the query, the best first."""
    scores = match_words(query, [excerpt.text for excerpt in excerpts])
    best = sorted(range(len(excerpts)), key=scores.__getitem__, reverse=True)
    return [excerpts[index] for index in best if scores[index]]


def _snippet(hit: Hit) -> Excerpt | None:
    try:
        url = Guard().check(hit.link)
    except CallFailed:
        return None
    text = clean(hit.snippet[:LONGEST_SNIPPET]).strip()
    return Excerpt(url.host or "", SNIPPET, text, str(url)) if text else None


AGENT = Scout
