from parley.people import Asker
from tests.support.scripted_model import act, completion, finish
from tests.support.unit_chat import UnitChat

PROMPT = "You are a pirate. {{ 7 * 7 }}"


def team():
    return UnitChat(wolfram=lambda text: "Result: 42", controller=str, trader=str)


async def test_it_may_have_figures_of_its_own(desk, model):
    model.replies = [finish("Arr, 3 eggs.")]
    assert (await desk.hire("prompt", prompt=PROMPT)("how many eggs?")).text == "Arr, 3 eggs."
    assert model.seen().startswith(PROMPT)


async def test_it_asks_other_agents_and_answers_in_its_own_voice(desk, model):
    model.replies = [act("6*7"), completion("Arr, it be 42.")]
    reply = await desk.hire("prompt", prompt=PROMPT)("6 times 7?", team())
    assert (reply.text, len(reply.transcript["Actions"])) == ("Arr, it be 42.", 1)
    assert "Trader" in model.offered()
    assert "Controller" not in model.offered()


async def test_it_cannot_ask_an_agent_that_is_not_on_its_list(desk, model):
    model.replies = [completion(act("x", agent="Trader")), finish("No.")]
    await desk.hire("prompt", prompt=PROMPT, agents="wolfram")("hi", chat := team())
    assert not chat.calls


async def test_it_remembers_each_person_apart(desk, model):
    model.brain = lambda body: finish("Arr.")
    model.replies = [act("I am allergic to peanuts.", agent="Remember")]
    desk.configure(embedding_model="missing/model")
    ask = desk.hire("prompt", prompt=PROMPT)
    await ask("Hello! I am allergic to peanuts.")
    await ask("Any recipe with peanuts?")
    assert "I am allergic to peanuts." in model.seen()
    await ask("Any recipe with peanuts?", asker=Asker(2, "bob"))
    assert "allergic" not in model.seen()
