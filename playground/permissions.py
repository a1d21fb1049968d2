"""Who may do what in a channel, by Discord's rules."""

from collections.abc import Sequence
from enum import IntFlag

from playground.records import Overwrite, Role


class Permission(IntFlag):
    ADMINISTRATOR = 1 << 3
    MANAGE_GUILD = 1 << 5
    ADD_REACTIONS = 1 << 6
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    CONNECT = 1 << 20
    MANAGE_WEBHOOKS = 1 << 29
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    CREATE_PRIVATE_THREADS = 1 << 36
    SEND_MESSAGES_IN_THREADS = 1 << 38
    CREATE_EVENTS = 1 << 44
    SEND_POLLS = 1 << 49
    PIN_MESSAGES = 1 << 51


ALL = Permission(sum(Permission))
OF_A_BOT = Permission.MANAGE_WEBHOOKS | Permission.CREATE_EVENTS | Permission.PIN_MESSAGES
MODERATING = (
    Permission.MANAGE_GUILD
    | Permission.MANAGE_MESSAGES
    | Permission.MANAGE_THREADS
    | Permission.MANAGE_WEBHOOKS
    | Permission.CREATE_EVENTS
    | Permission.PIN_MESSAGES
)
ORDINARY = ALL & ~(Permission.ADMINISTRATOR | MODERATING)


def resolve(user_id: int, roles: Sequence[Role], overwrites: Sequence[Overwrite]) -> Permission:
    """Returns a user's permissions in a channel.

    `roles` starts with @everyone. Overwrites apply in order: that of @everyone, those of the other
    roles, then the user's own.
    """
    granted = 0
    for role in roles:
        granted |= role.permissions
    if granted & Permission.ADMINISTRATOR:
        return ALL
    for ids in ({roles[0].id}, {role.id for role in roles[1:]}, {user_id}):
        applying = [overwrite for overwrite in overwrites if overwrite.id in ids]
        for overwrite in applying:
            granted &= ~int(overwrite.deny)
        for overwrite in applying:
            granted |= overwrite.allow
    return Permission(granted if granted & Permission.VIEW_CHANNEL else 0)
