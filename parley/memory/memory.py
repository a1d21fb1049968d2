"""The interface through which an agent remembers and recalls."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from parley.agent import Request
from parley.commands import Command
from parley.memory.client import EmbedderClient
from parley.memory.command import memories_command
from parley.memory.shelf import LONGEST_TEXT, Cue, Note, Recollection, Shelf, private_channel_id
from parley.people import Place
from parley.settings import Settings
from parley.store import Store


class Memory:
    """One agent's memory.

    Close it with its agent. No process is started until there is something to recall.
    """

    def __init__(
        self, agent: str, settings: Settings, store: Store, patience: float | None = 1
    ) -> None:
        """After `patience` seconds of waiting for the embedder, recall goes by words alone."""
        self._agent = agent
        self._store = store
        self._patience = patience
        model = settings.embedding_model
        loss = f"EMBEDDING_MODEL: {model} is unavailable, so recall goes by words alone."
        self._worker = EmbedderClient(settings, "parley.memory.worker", loss=loss)

    async def remember(self, request: Request, text: str, importance: float = 0.5) -> None:
        """Stores a text about the request's person. A resumed run does not store it twice."""
        shelf = self.shelf(request.place)
        note = Note(text, [request.person.id], private_channel_id(request.place), importance)
        await request.journal.transact("remember", lambda c: shelf.add(c, note), shelf.lock)

    async def recall(
        self, request: Request, text: str, limit: int = 3, anyone: bool = False
    ) -> list[str]:
        """Returns the memories that are relevant to the text, the best first.

        They are about the request's person, unless `anyone` is set.
        """
        person = None if anyone else request.person.id
        cue = Cue(text, limit, private_channel_id(request.place), person, strict=True)
        shelf = self.shelf(request.place)

        async def texts() -> list[str]:
            return [each.text for each in await self.search(shelf, cue)]

        if not await request.journal.transact("any to recall", lambda c: shelf.has_any(c, cue)):
            return []
        return await request.journal.once("recall", texts)

    async def search(self, shelf: Shelf, cue: Cue) -> list[Recollection]:
        cue = replace(cue, text=_embeddable(cue.text))
        read = self._store.database.read
        if not await read(lambda connection: shelf.has_any(connection, cue)):
            return []
        question = {"shelf": asdict(shelf), "cue": asdict(cue)}
        if (ids := await self._worker.ask(question, self._patience)) is None:
            return await read(lambda connection: shelf.search_words(connection, cue))
        return await read(lambda connection: shelf.fetch(connection, cue, ids))

    async def similarities(self, query: str, texts: Sequence[str]) -> list[float] | None:
        """The cosine of each text with the query, or None while there is no embedder."""
        if not texts:
            return []
        question = {"query": _embeddable(query), "texts": list(map(_embeddable, texts))}
        cosines: list[float] | None = await self._worker.ask(question, self._patience)
        return cosines

    def shelf(self, place: Place) -> Shelf:
        return Shelf(self._store.backend, place.server_id or 0, self._agent)

    def command(self) -> Command:
        """/memories, which shows what all agents keep about a person."""
        return memories_command(self._store)

    async def close(self) -> None:
        await self._worker.close()


def _embeddable(text: str) -> str:
    return text[:LONGEST_TEXT]
