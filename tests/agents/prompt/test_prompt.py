from parley.people import Asker
from tests.support.scripted_model import act, finish
from tests.support.unit_chat import UnitChat

PROMPT = "You are a pirate. {{ 7 * 7 }}"


def team():
    return UnitChat(wolfram=lambda text: "Result: 42", controller=str, trader=str)


async def test_alone_it_is_one_plain_model_call(desk, model):
    model.replies = ["Arr, 3 eggs."]
    assert (await desk.hire("prompt", prompt=PROMPT)("how many eggs?")).text == "Arr, 3 eggs."
    assert model.seen() == f"{PROMPT}\nhow many eggs?"


async def test_it_asks_other_agents_and_answers_in_its_own_voice(desk, model):
    model.replies = [act("6*7"), "Arr, it be 42."]
    reply = await desk.hire("prompt", prompt=PROMPT)("6 times 7?", team())
    assert (reply.text, len(reply.transcript["Actions"])) == ("Arr, it be 42.", 1)
    assert "Trader" in model.seen()
    assert "Controller" not in model.seen()


async def test_it_cannot_ask_an_agent_that_is_not_on_its_list(desk, model):
    model.replies = [act("x", agent="Trader"), finish("No.")]
    await desk.hire("prompt", prompt=PROMPT, agents="wolfram")("hi", chat := team())
    assert not chat.calls


async def test_it_remembers_each_person_apart(desk, model):
    model.brain = lambda body: "Arr."
    desk.configure(embedding_model="missing/model")
    ask = desk.hire("prompt", prompt=PROMPT)
    await ask("Hello! I am allergic to peanuts.")
    await ask("Any recipe with peanuts?")
    assert "I am allergic to peanuts." in model.seen()
    await ask("Any recipe with peanuts?", asker=Asker(2, "bob"))
    assert "allergic" not in model.seen()


async def test_a_small_model_talks_freely_but_does_no_sum_itself(desk, model):
    desk.configure(prompt_style="small")
    ask = desk.hire("prompt", prompt=PROMPT)
    model.replies = ["Boil it for 7 minutes.", "Thought: A sum.\nAsk: Wolfram"]
    assert (await ask("how do I boil 1 egg?", team())).text == "Boil it for 7 minutes."
    assert (await ask("what is 6 times 7?", team())).text.startswith("The answer is 42.")
