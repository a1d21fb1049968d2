import pytest

from parley.profiles import Profile
from tests.support.scripted_model import finish


@pytest.fixture
async def mod(stage):
    stage.configure(discord_message_content=True)
    stage.personas["Pirate"] = "Talk like a pirate."
    stage.profiles["big"] = Profile(model="big-model")
    stage.profiles["keyless"] = Profile(model="m", base_url=stage.model.url, api_key_env="NO_KEY")
    stage.model.brain = lambda body: finish("Hello.")
    await stage.start("admin")
    return stage.playground.add_person("mod", moderator=True)


async def configure(stage, mod, what, **arguments):
    [response] = await mod.command(stage.channel, f"config {what}", **arguments)
    return response.content


async def test_a_persona_and_a_model_apply_to_one_channel_until_they_are_taken_off(stage, mod):
    async def is_styled(channel):
        await stage.ask("@Admin hi", channel=channel)
        return "pirate" in stage.model.seen(), stage.model.requests[-1]["model"] == "big-model"

    await configure(stage, mod, "persona", name="pirate ")
    await configure(stage, mod, "model", name="BIG")
    assert "the persona Pirate, the model big" in await configure(stage, mod, "show")
    assert await is_styled(stage.channel) == (True, True)
    assert await is_styled(stage.playground.add_channel("other")) == (False, False)
    await configure(stage, mod, "persona")
    assert await is_styled(stage.channel) == (False, True)


async def test_only_the_owners_profiles_can_be_chosen(stage, mod):
    assert "Use one of: big, keyless" in await configure(stage, mod, "model", name="gpt-9-pro")
    suggest = stage.playground.interactions.suggestions
    assert await suggest(mod.user, stage.channel, "config persona", "name", "p") == ["Pirate"]


async def test_a_model_that_cannot_be_used_gives_way_to_the_usual_one(stage, mod):
    await configure(stage, mod, "model", name="keyless")
    answer = await stage.ask("@Admin hi")
    assert answer.content.startswith("Hello.") and "used my usual one" in answer.content


async def test_admin_needs_no_mention_where_it_listens_but_leaves_people_to_talk(stage, mod):
    before = stage.bob.say(stage.channel, "from before")
    await configure(stage, mod, "listen", on=True)
    stage.ada.say(stage.channel, "@bob lunch?")
    stage.ada.say(stage.channel, "yes", reply_to=before.id)
    stage.ada.say(stage.playground.add_channel("other"), "hi")
    await stage.stop("admin")
    await stage.start("admin")
    assert (await stage.ask("hi")).content == "Hello."
    await configure(stage, mod, "listen", on=False)
    stage.ada.say(stage.channel, "hi again")
    await stage.settle()
    assert len(stage.posted("admin", stage.channel)) == len(stage.model.requests) == 1


async def test_listening_needs_the_intent(stage):
    await stage.start("admin")
    mod = stage.playground.add_person("mod", moderator=True)
    assert "DISCORD_MESSAGE_CONTENT" in await configure(stage, mod, "listen", on=True)


async def test_one_controller_listens_and_not_in_threads_or_to_what_was_forgotten(stage, mod):
    await configure(stage, mod, "listen", on=True)
    await stage.start("deputy", kind="controller")
    thread = stage.guild.start_thread(mod.user, stage.channel, "aside")
    await mod.command(thread, "config persona", name="pirate")
    stage.ada.say(thread, "not for a bot")
    await stage.ask("my word is xyzzy")
    await stage.forget(stage.ada)
    await stage.ask("hi", person=stage.bob)
    await stage.settle()
    assert len(stage.model.requests) == 2 and "xyzzy" not in stage.model.seen()


async def test_a_spent_limit_is_told_once_where_admin_listens(stage, mod):
    await configure(stage, mod, "listen", on=True)
    await configure(stage, mod, "limit", per="person", tokens=1)
    for text in ("one", "two", "three"):
        await stage.outcome(stage.ada.say(stage.channel, text))
    assert len([each for each in stage.posted("admin") if "today's limit" in each.content]) == 1
