"""The one server of the playground: its members and channels, and who may do what."""

from collections.abc import Callable

from playground.errors import ApiError, invalid, unknown
from playground.permissions import MODERATING, OF_A_BOT, ORDINARY, Permission, resolve
from playground.records import (
    Channel,
    ChannelType,
    Event,
    Role,
    ScheduledEvent,
    Snowflakes,
    User,
    Webhook,
    fixed_id,
)


class Guild:
    id = fixed_id("guild")
    name = "Parley Playground"
    owner = User(fixed_id("owner"), "owner")

    def __init__(self) -> None:
        self.ids = Snowflakes()
        self.everyone = Role(self.id, "@everyone", ORDINARY)
        self.moderators = Role(fixed_id("moderators"), "Moderator", MODERATING)
        self.roles = {role.id: role for role in (self.everyone, self.moderators)}
        self.webhooks: dict[str, Webhook] = {}  # by token
        # Commands that everyone may use, whatever permissions they ask for.
        self.opened_commands: set[str] = set()
        self.users: dict[int, User] = {}
        # The ids of bots that only the history has, since this start gave them no account.
        self.former_bots: set[int] = set()
        self.bot_roles: dict[int, Role] = {}
        self.channels: dict[int, Channel] = {}
        self.scheduled_events: dict[int, ScheduledEvent] = {}
        self.listeners: list[Callable[[Event], None]] = []
        self.most_active_threads = 1000
        self._active_threads: set[int] = set()

    def announce(self, event: Event) -> None:
        for listener in self.listeners:
            listener(event)

    def add_user(self, user: User) -> User:
        self.users[user.id] = user
        self.former_bots.discard(user.id)
        if user.bot:
            role = Role(fixed_id(f"role {user.id}"), user.name, OF_A_BOT, user.id)
            self.bot_roles[user.id] = self.add_role(role)
        self.announce(Event("GUILD_MEMBER_ADD", user=user))
        return user

    def add_role(self, role: Role) -> Role:
        self.roles[role.id] = role
        self.announce(Event("GUILD_ROLE_CREATE", role=role))
        return role

    def add_channel(self, channel: Channel) -> Channel:
        self.channels[channel.id] = channel
        self._changed(channel, "CREATE")
        return channel

    def update_channel(self, channel: Channel) -> None:
        self._changed(channel, "UPDATE")

    def unarchive(self, thread: Channel) -> None:
        if thread.archived and not thread.locked:
            thread.archived = False
            self.update_channel(thread)

    def delete_channel(self, channel: Channel) -> None:
        del self.channels[channel.id]
        self._changed(channel, "DELETE")

    def user(self, id: int) -> User:
        if id not in self.users:
            raise unknown("User")
        return self.users[id]

    def members(self) -> list[User]:
        return [user for user in self.users.values() if user.id not in self.former_bots]

    def check_is_member(self, user: User) -> None:
        if user.id in self.former_bots:
            bots = ", ".join(f"@{each.name}" for each in self.members() if each.bot)
            advice = f" Ask again, of {bots}." if bots else ""
            raise ApiError(404, 10007, f"{user.name}'s bot is no longer in this server.{advice}")

    def roles_of(self, user: User) -> list[Role]:
        held = [self.bot_roles.get(user.id), *map(self.roles.get, user.role_ids)]
        return [self.everyone, *filter(None, held)]

    def permissions(self, user: User, channel: Channel) -> Permission:
        if channel.type in (ChannelType.DM, ChannelType.PRIVATE_THREAD):
            if user.id not in channel.members:
                return Permission(0)
            if channel.is_dm:
                return ORDINARY & ~Permission.CREATE_PUBLIC_THREADS
        source = self.channels[channel.parent_id] if channel.parent_id else channel
        granted = resolve(user.id, self.roles_of(user), source.overwrites)
        is_shut_out = channel.type == ChannelType.VOICE and Permission.CONNECT not in granted
        return Permission(0) if is_shut_out else granted

    def can_see(self, user: User, channel: Channel) -> bool:
        return Permission.VIEW_CHANNEL in self.permissions(user, channel)

    def channel(
        self, user: User, id: int, needing: Permission = Permission.VIEW_CHANNEL
    ) -> Channel:
        if not (channel := self.channels.get(id)):
            raise unknown("Channel")
        if not self.can_see(user, channel):
            raise ApiError(403, 50001, "Missing Access")
        if needing not in self.permissions(user, channel):
            raise ApiError(403, 50013, "Missing Permissions")
        return channel

    def events_for(self, user: User) -> list[ScheduledEvent]:
        """Those that are not over, apart from any in a voice channel that the user cannot see."""
        seen = {None, *(id for id, each in self.channels.items() if self.can_see(user, each))}
        return [e for e in self.scheduled_events.values() if e.channel_id in seen and not e.is_over]

    def open_dm(self, one: User, other: User) -> Channel:
        if one.bot and other.bot:
            raise ApiError(400, 50007, "Cannot send messages to this user")
        members = sorted([one.id, other.id])
        id = fixed_id(f"dm {members}")
        return self.channels.get(id) or self.add_channel(
            Channel(id, ChannelType.DM, members=members)
        )

    def start_thread(
        self, user: User, parent: Channel, name: str, id: int | None = None, private: bool = False
    ) -> Channel:
        """A thread under a message is given that message's id."""
        if parent.is_thread or parent.is_dm or parent.is_forum:
            raise ApiError(400, 50024, "Cannot execute action on this channel type")
        needing = Permission.CREATE_PRIVATE_THREADS if private else Permission.CREATE_PUBLIC_THREADS
        self.channel(user, parent.id, needing)
        return self.add_channel(self.new_thread(user, parent, name, id, private))

    def new_thread(
        self, user: User, parent: Channel, name: str, id: int | None = None, private: bool = False
    ) -> Channel:
        """It is not yet in the server."""
        if not 1 <= len(name.strip()) <= 100:
            raise invalid("name must be between 1 and 100 in length")
        if id in self.channels:
            raise ApiError(400, 160004, "A thread has already been created for this message")
        if len(self._active_threads) >= self.most_active_threads:
            raise ApiError(400, 160006, "Maximum number of active threads reached")
        kind = ChannelType.PRIVATE_THREAD if private else ChannelType.PUBLIC_THREAD
        thread = Channel(id or self.ids.next(), kind, name, members=[user.id])
        thread.parent_id, thread.owner_id = parent.id, user.id
        return thread

    def _changed(self, channel: Channel, how: str) -> None:
        self._active_threads.discard(channel.id)
        if channel.is_thread and not channel.archived and how != "DELETE":
            self._active_threads.add(channel.id)
        self.announce(Event(f"{'THREAD' if channel.is_thread else 'CHANNEL'}_{how}", channel))
