"""The messages that a request points at, by a reply, a forward or a link.

Only their ids are stored. A follow-up reads them from Discord again, if its asker may.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import discord

from bots.api import FAILURES, Channel, Outage, is_outage, with_retries
from bots.context import BotContext
from bots.inbound import contents, privacy, quotes
from bots.job import Job
from parley.agent import Attachment, Quote, Reply
from parley.replies import REVISION
from parley.store.history import Record
from parley.store.runs import Source

LINK = re.compile(
    r"<?https://(?:\w+\.)?discord(?:app)?\.com/channels/(?:\d{1,20}|@me)/(\d{1,20})/(\d{1,20})>?"
)
MOST_LINKS = 3
LONGEST_CHAIN = 3  # messages, with the one that was replied to
MOST_SOURCES = 5  # messages with files that a conversation keeps

# One answer for every cause, so that nobody learns whether a hidden message exists.
NOT_SHOWN = (
    "I did not read the linked message. It is deleted, or you or I may not read it, or its channel "
    "is more private than this one."
)
DELETED = "I did not read the message that you replied to: it is deleted, or hidden from me."
HIDDEN = (
    "Discord hides that message from me. Paste its text, or open its menu and choose Apps, then "
    "the command that begins with Ask."
)
FILES_GONE = "A file from earlier in this conversation is no longer available. Attach it again."


@dataclass
class Pointed:
    text: str  # the question, with a name in place of each link that was read
    quoted: list[Quote] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)
    earlier_quoted: list[Quote] = field(default_factory=list)
    earlier_files: list[Attachment] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)


def points_at_something(message: discord.Message) -> bool:
    return bool(quotes.replied_to(message) or message.message_snapshots)


def sources_after(job: Job, reply: Reply) -> list[Source]:
    """What a follow-up reads again, the newest first."""
    answer = Source(job.thread.home.id, 0, True, False, job.message.id, is_answer=True)
    return [*[answer] * any(file.description == REVISION for file in reply.files), *job.sources]


class Pointing:
    def __init__(self, context: BotContext, job: Job) -> None:
        self._context = context
        self._job = job
        self._pointed = Pointed(job.question)
        self._hidden: list[str] = []  # the links of messages whose text Discord hides

    async def gather(self, earlier: Sequence[Record], with_chain: bool) -> Pointed:
        """`earlier` is the conversation so far. Raises Outage."""
        message, pointed = self._job.message, self._pointed
        if contents.files_in(message):
            pointed.sources.append(self._source(message, has_files=True, is_quoted=False))
        if message.message_snapshots:
            await self._add(message)
        if self._job.run.sender != "teammate":
            await self._follow_replies(earlier, LONGEST_CHAIN if with_chain else 1)
            await self._follow_links()
        if earlier:
            await self._read_again(await self._context.store.history.sources(earlier[-1]))
        pointed.withheld = list(dict.fromkeys(pointed.withheld))
        return pointed

    async def notices(self, receipts: Sequence[str] = ()) -> list[str]:
        """What to tell the person of what was withheld.

        If a receipt links to a hidden message, an agent has dealt with it without its text.
        """
        notices = [each for each in self._pointed.withheld if each != HIDDEN]
        if not all(any(link in receipt for receipt in receipts) for link in self._hidden):
            server_id = self._job.place.server_id
            notices.insert(0, await quotes.with_advice(HIDDEN, self._context, server_id))
        return notices

    async def _follow_replies(self, earlier: Sequence[Record], most: int) -> None:
        """Stops at an answer that the conversation already has.

        It has only the answer's text, so one with a described picture is read all the same.
        """
        message, chain = self._job.message, list[discord.Message]()
        answered = {record.message_id for record in earlier}
        while len(chain) < most and (id := quotes.replied_to(message)):
            target = message.reference and message.reference.resolved
            if not isinstance(target, discord.Message):
                target = await self._fetch(message.channel.id, id)
            if not target:
                self._pointed.withheld += [] if chain else [DELETED]
                break
            if target.author.bot and quotes.replied_to(target) in answered:
                descriptions = {file.description for file in target.attachments}
                chain += [target] * any(descriptions - {REVISION})
                break
            chain.append(message := target)
        for message in reversed(chain):
            await self._add(message, is_needed=message is chain[0])

    async def _follow_links(self) -> None:
        pointed = self._pointed
        links = {found[0]: (int(found[1]), int(found[2])) for found in LINK.finditer(pointed.text)}
        for link, (channel_id, id) in list(links.items())[:MOST_LINKS]:
            given = self._job.target
            message = given if given and given.id == id else await self._fetch(channel_id, id)
            if not message:
                pointed.withheld.append(NOT_SHOWN)
            elif await self._add(message):
                pointed.text = pointed.text.replace(link, "(the linked message)")
        if links and not LINK.sub("", self._job.question).strip():
            pointed.text = ""
        if len(links) > MOST_LINKS:
            pointed.withheld.append(f"I read up to {MOST_LINKS} linked messages at once.")

    async def _read_again(self, sources: Mapping[Source, bool]) -> None:
        pointed = self._pointed
        for source, is_kept in sources.items():
            if any(each.message_id == source.message_id for each in pointed.sources):
                continue
            if not source.message_id:  # an answer that is still being posted, or never was
                pointed.sources += [source] * is_kept
                continue
            message = await self._fetch(source.channel_id, source.message_id) if is_kept else None
            if not (quote := message and quotes.quote_of(message, self._job.asker.id)):
                pointed.withheld += [FILES_GONE] * source.has_files
                continue
            if source.is_quoted:
                pointed.earlier_quoted.append(quote)
            if files := self._still_wanted(source, quote.files):
                pointed.earlier_files += files
                pointed.sources.append(replace(source, is_quoted=False))

    def _still_wanted(self, source: Source, files: Sequence[Attachment]) -> Sequence[Attachment]:
        """Answers are counted apart, or a few corrections would push out the person's own files."""
        pointed = self._pointed
        alike = [each for each in pointed.sources if each.is_answer == source.is_answer]
        if sum(each.has_files for each in alike) >= MOST_SOURCES:
            return []
        if not source.is_answer:
            return files
        newer = {file.name for file in pointed.earlier_files}
        return [file for file in files if file.description == REVISION and file.name not in newer]

    async def _add(self, message: discord.Message, is_needed: bool = True) -> bool:
        pointed, context = self._pointed, self._context
        if quote := quotes.quote_of(message, self._job.asker.id):
            pointed.quoted.append(quote)
            pointed.sources.append(self._source(message, bool(quote.files), is_quoted=True))
        elif is_needed and not context.settings.discord_message_content:
            pointed.withheld.append(HIDDEN)
            self._hidden.append(message.jump_url)
        elif is_needed:
            pointed.withheld.append("That message has nothing in it that I can read.")
        return bool(quote)

    async def _fetch(self, channel_id: int, id: int) -> discord.Message | None:
        job, here = self._job, self._job.thread.home
        try:
            source = here if channel_id == here.id else await self._context.channel(channel_id)
            if not isinstance(source, Channel) or not privacy.may_repeat(source, here):
                return None
            if not await privacy.may_read(source, job):
                return None
            with job.waits.aside_if_slow():
                return await with_retries(lambda: source.fetch_message(id))
        except FAILURES as failure:
            if is_outage(failure):
                raise Outage(str(failure)) from None
            return None

    def _source(self, message: discord.Message, has_files: bool, is_quoted: bool) -> Source:
        return Source(message.channel.id, message.id, has_files, is_quoted, self._job.message.id)
