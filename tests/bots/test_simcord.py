"""A second opinion, from a Discord simulator that someone else wrote."""

import simcord

from bots.client import Bot
from parley.roster import Entry
from tests.support.stage import Puppet, echo


async def test_a_mention_is_answered_under_simcord(settings, store):
    entry = Entry(name="parrot", kind="parrot")
    bot = Bot(entry, Puppet(entry, settings, store, echo), settings, store)
    async with simcord.run(bot) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("general")
        alice = guild.add_member(env.create_user("alice"))
        await alice.send(channel, f"<@{bot.user.id}> 48213 * 977")
        assert channel.last_message.content == "Result: 48213 * 977"
