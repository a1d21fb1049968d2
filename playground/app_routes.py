"""The REST routes for slash commands, interactions and webhooks."""

import re
import secrets

from playground import commands, payloads
from playground.chat_routes import Call, Routes
from playground.drafts import Draft
from playground.errors import ApiError, invalid, unknown
from playground.interactions import Callback
from playground.permissions import Permission
from playground.records import Channel, Event, Flag, Interaction, Json, Message, Webhook

ROUTES = Routes()
route = ROUTES.add
COMMANDS = "/applications/{application_id}/commands"
WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
MOST_WEBHOOKS = 15


@route("GET", COMMANDS)
def list_commands(call: Call) -> list[Json]:
    if call.id("application") != call.view.viewer.id:
        raise ApiError(
            403, 20012, "You are not authorized to perform this action on this application"
        )
    return call.view.viewer.commands


@route("PUT", COMMANDS)
def set_commands(call: Call) -> list[Json]:
    list_commands(call)
    bot = call.view.viewer
    bot.commands = commands.declare(bot, call.body)
    call.view.guild.announce(Event("GUILD_MEMBER_UPDATE", user=bot))
    return bot.commands


@route("POST", "/interactions/{interaction_id}/{interaction_token}/callback")
def acknowledge(call: Call) -> Json | None:
    interaction = call.interactions.by_token[call.path["interaction_token"]]
    how = Callback(call.body["type"])
    call.interactions.acknowledge(interaction, how, call.body.get("data") or {}, call.uploads)
    if call.has_flag("with_response") and interaction.form:
        opened = {"id": str(interaction.id), "type": interaction.type}
        return {"interaction": opened, "resource": {"type": how}}
    if not call.has_flag("with_response") or not (message := interaction.original):
        return None
    outcome = {
        "id": str(interaction.id),
        "type": interaction.type,
        "response_message_id": str(message.id),
        "response_message_loading": bool(message.flags & Flag.LOADING),
        "response_message_ephemeral": message.is_ephemeral,
    }
    if how in (Callback.DEFERRED_MESSAGE, Callback.DEFERRED_UPDATE):
        return {"interaction": outcome}
    resource = {"type": how, "message": call.view.message(message)}
    return {"interaction": outcome, "resource": resource}


@route("PATCH", WEBHOOK + "/messages/@original")
def edit_original(call: Call) -> Json:
    if not (interaction := _interaction(call)):
        raise unknown("Message")
    draft = Draft.model_validate(call.body)
    return call.view.message(call.interactions.edit_original(interaction, draft, call.uploads))


@route("GET", "/channels/{channel_id}/webhooks")
def list_webhooks(call: Call) -> list[Json]:
    channel, guild = _webhook_channel(call), call.view.guild
    return [
        payloads.webhook(hook, call.view.viewer)
        for hook in guild.webhooks.values()
        if hook.channel_id == channel.id
    ]


@route("POST", "/channels/{channel_id}/webhooks")
def create_webhook(call: Call) -> Json:
    guild, bot = call.view.guild, call.view.viewer
    if len(list_webhooks(call)) >= MOST_WEBHOOKS:
        raise ApiError(400, 30007, f"Maximum number of webhooks reached ({MOST_WEBHOOKS})")
    name, token = _webhook_name(call.body["name"]), secrets.token_urlsafe(51)
    hook = guild.webhooks[token] = Webhook(guild.ids.next(), token, name, call.id("channel"), bot)
    return payloads.webhook(hook, bot)


@route("POST", WEBHOOK)
def execute_webhook(call: Call) -> Json | None:
    guild, draft = call.view.guild, Draft.model_validate(call.body)
    if interaction := _interaction(call):
        return call.view.message(call.interactions.follow_up(interaction, draft, call.uploads))
    hook = guild.webhooks[call.path["webhook_token"]]
    channel = guild.channels.get(int(call.query.get("thread_id", hook.channel_id)))
    if not channel or hook.channel_id not in (channel.id, channel.parent_id):
        raise unknown("Channel")
    call.view.messages.check_open(channel)
    message = Message(guild.ids.next(), channel.id, hook.id, webhook_id=hook.id)
    message.username = _webhook_name(call.body.get("username") or hook.name)
    draft.components = None  # no bot would receive the clicks
    call.view.messages.publish(message, hook.creator, channel, draft, call.uploads)
    return call.view.message(message) if call.has_flag("wait") else None


def _interaction(call: Call) -> Interaction | None:
    return call.interactions.by_token.get(call.path["webhook_token"])


def _webhook_channel(call: Call) -> Channel:
    channel = call.channel(Permission.MANAGE_WEBHOOKS)
    if channel.is_thread:
        raise ApiError(400, 50024, "Cannot execute action on this channel type")
    return channel


def _webhook_name(name: str) -> str:
    if not 1 <= len(name := name.strip()) <= 80:
        raise invalid("a webhook's name must be between 1 and 80 in length")
    if re.search("clyde|discord|```|^(everyone|here)$", name, re.IGNORECASE):
        raise invalid(f"a webhook's name cannot be {name}")
    return name
