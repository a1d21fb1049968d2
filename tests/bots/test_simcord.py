"""A second opinion, from a Discord simulator that someone else wrote."""

import simcord

from agents import create_agent
from bots.client import Bot
from parley.roster import Entry
from tests.support.waiting import until


async def test_a_mention_is_answered_under_simcord(settings, store):
    entry = Entry(name="wolfram", kind="wolfram")
    agent = create_agent(entry, settings)
    bot = Bot(entry, agent, settings, store)
    async with simcord.run(bot) as env:
        guild = env.create_guild()
        channel = guild.create_text_channel("general")
        alice = guild.add_member(env.create_user("alice"))
        await alice.send(channel, f"<@{bot.user.id}> 48213 * 977")
        await until(lambda: "Result: 47104101" in channel.last_message.content)
    await bot.close()
    await agent.close()
