"""A run's posts. Each is made once, even if the process dies between posting and recording."""

import hashlib
from collections.abc import Awaitable, Callable

import discord

from bots.api import Channel
from bots.outbound.backlog import Backlog
from bots.outbound.rendering import Post, footer, room_of
from bots.outbound.sending import edit, send
from bots.speaker import Speaker
from bots.turns import Waits
from parley.store.journal import Journal
from parley.store.runs import Run


class RunPosts:
    def __init__(
        self, run: Run, journal: Journal, speaker: Speaker, waits: Waits, backlog: Backlog
    ) -> None:
        self._backlog = backlog
        self._waits = waits
        self._run = run
        self._journal = journal
        self.room = room_of(speaker)
        self._speaker = speaker
        self._posted: set[int] = set()

    def new_id(self, name: str) -> str:
        """A new id at each call. A replay of the run gets the same ids in the same order."""
        numbered = self._journal.numbered(f"id {name}").removeprefix("id ")
        source = f"{self._run.bot} {self._run.message_id} {numbered}"
        return hashlib.sha256(source.encode()).hexdigest()[:12]

    async def post(
        self,
        id: str,
        channel: Channel,
        post: Post,
        *,
        maybe_sent: bool,
        reply_to: int | None = None,
        ping: int | None = None,
        draft_id: int | None = None,
    ) -> int:
        async def work() -> int:
            found = await self.find(channel, post, reply_to) if maybe_sent else None
            if draft_id and not found:
                found = await edit(self._speaker, channel, draft_id, post)
            return found or (await send(self._speaker, channel, post, id, reply_to, ping)).id

        return await self.once(id, work)

    async def once(self, id: str, work: Callable[[], Awaitable[int]]) -> int:
        with self._waits.aside_if_slow():
            self._posted.add(message_id := await self._journal.once(f"post {id}", work))
        return message_id

    async def find(self, channel: Channel, post: Post, reply_to: int | None = None) -> int | None:
        """Discord forgets a nonce within minutes, so after a restart the channel is read."""
        content = (self._speaker.label + post.content).strip()
        wanted = content, post.embed and post.embed.footer.text, reply_to, _terms(post.poll)
        for message in await self._backlog.since(channel, self._run.message_id):
            replied_to = message.reference and message.reference.message_id
            found = message.content, footer(message), replied_to, _terms(message.poll)
            if self._speaker.wrote(message) and message.id not in self._posted and found == wanted:
                return message.id
        return None


def _terms(poll: discord.Poll | None) -> list[str]:
    return [poll.question, *(answer.text for answer in poll.answers)] if poll else []
