"""Posts a run's reply, or says why it cannot."""

import logging
from dataclasses import replace

import discord

from bots.api import is_outage, permissions
from bots.job import Job
from bots.outbound import buttons, rendering
from bots.outbound.readable import readable_posts
from bots.outbound.rendering import Post
from parley.agent import Reply

log = logging.getLogger(__name__)

AUTOMOD_BLOCKED = (200000, 200001)


async def post_reply(job: Job, reply: Reply, maybe_sent: bool) -> list[int]:
    """Gives the ids of the messages. An outage raises, and the run is then resumed later."""
    posted: list[int] = []
    try:
        await _post_all(job, await _render(job, reply), "reply", maybe_sent, posted)
    except discord.HTTPException as refusal:
        if is_outage(refusal):
            raise
        log.warning("Discord refused the reply: %s", refusal)
        if isinstance(refusal, discord.Forbidden | discord.NotFound) and not _is_automod(refusal):
            return posted
        who = "This server's AutoMod blocked" if _is_automod(refusal) else "Discord refused"
        kept = f"It is kept, and my owner can read it with `parley runs {job.run.message_id}`."
        try:
            await _post_all(job, [Post(f"{who} my answer. {kept}")], "notice", maybe_sent, posted)
        except discord.HTTPException as error:
            if is_outage(error):
                raise
            log.error("Discord refused the notice too: %s", error)
    return posted


def _is_automod(refusal: discord.HTTPException) -> bool:
    return refusal.code in AUTOMOD_BLOCKED


async def _render(job: Job, reply: Reply) -> list[Post]:
    may, room = permissions(job.thread.home), job.posts.room
    if job.is_quiet:
        reply = replace(reply, transcript=None)
    person_id = job.budget.chain.person.id
    controls = [buttons.of_reply(person_id, each) for each in reply.buttons]
    if job.run.sender == "outsider":
        return [rendering.result(reply, may, room)]
    if job.run.sender == "teammate":
        return [replace(rendering.result(reply, may, room), controls=controls)]
    controls += buttons.votes(job.run.message_id) if reply.takes_votes else []
    # A command's message is the bot's own, so a reply to it would ping nobody.
    mention = f"\n<@{job.asker.id}>" if job.run.sender == "command" else ""
    posts = await readable_posts(reply, may, room - len(mention))
    posts[0] = replace(posts[0], content=posts[0].content + mention)
    posts[-1] = replace(posts[-1], controls=controls)
    return posts


async def _post_all(
    job: Job, posts: list[Post], name: str, maybe_sent: bool, posted: list[int]
) -> None:
    ping = job.asker.id if job.run.sender == "command" else None
    for number, post in enumerate(posts):
        id, home = job.posts.new_id(name), job.thread.home
        reply_to, draft_id = (None, None) if number else (job.message.id, await job.draft.finish())
        posted.append(
            await job.posts.post(
                id,
                home,
                post,
                maybe_sent=maybe_sent,
                reply_to=reply_to,
                ping=ping,
                draft_id=draft_id,
            )
        )
