"""Forums. A post is a thread that begins with a message of its own id, and may have tags."""

from collections.abc import Sequence

from pydantic import BaseModel

from playground.drafts import Draft
from playground.errors import ApiError, invalid
from playground.guild import Guild
from playground.messages import Messages, Upload
from playground.permissions import Permission
from playground.records import Channel, ChannelType, Message, Tag, User, fixed_id

MOST_APPLIED = 5


class NewPost(BaseModel):
    name: str
    message: Draft
    applied_tags: list[int] | None = None


def new_forum(id: int, name: str, topic: str = "") -> Channel:
    """With the tags of a usual help forum. Only those who manage threads may apply Solved."""
    names = {"Question": False, "Bug": False, "Solved": True}
    tags = [Tag(fixed_id(f"tag {id} {each}"), each, moderated) for each, moderated in names.items()]
    return Channel(id, ChannelType.FORUM, name, topic, tags=tags)


def start_post(
    guild: Guild,
    messages: Messages,
    user: User,
    forum: Channel,
    post: NewPost,
    uploads: Sequence[Upload] = (),
) -> Message:
    """If anything is refused, there is no thread either."""
    if not forum.is_forum:
        raise ApiError(400, 50024, "Cannot execute action on this channel type")
    guild.channel(user, forum.id, Permission.SEND_MESSAGES)
    if uploads:
        guild.channel(user, forum.id, Permission.ATTACH_FILES)
    thread = guild.new_thread(user, forum, post.name)
    thread.applied_tags = checked_tags(guild, user, thread, post.applied_tags or [])
    return messages.open_post(user, thread, post.message, uploads)


def checked_tags(guild: Guild, user: User, thread: Channel, ids: Sequence[int]) -> list[int]:
    """The tags that the thread is to have in place of its own, if that user may make the change."""
    known = {tag.id: tag for tag in guild.channels[thread.parent_id or thread.id].tags}
    if len(ids) > MOST_APPLIED:
        raise invalid(f"applied_tags must be {MOST_APPLIED} or fewer in length")
    if not known.keys() >= set(ids):
        raise ApiError(404, 10087, "Unknown Tag")
    is_moderated = any(known[id].moderated for id in set(ids) ^ set(thread.applied_tags))
    may_manage = Permission.MANAGE_THREADS in guild.permissions(user, thread)
    if not may_manage and (is_moderated or thread.owner_id != user.id):
        raise ApiError(403, 50013, "Missing Permissions")
    return list(dict.fromkeys(ids))
