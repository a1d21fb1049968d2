from parley.people import Asker
from tests.support.scripted_model import call, error


async def test_only_words_that_the_parser_refuses_go_to_the_model(desk, model):
    ask = desk.hire("wolfram")
    for query in ("6 * 7", "square root of 1764", "1/0", "2 +", "5 kg + 3 m"):
        await ask(query)
    assert not model.requests

    model.replies = [call("calculate", notation="solve x^2 - 5x + 6 = 0")]
    read, result, engine = (await ask("can u solve x^2 - 5x + 6 = 0 for me pls")).text.split("\n")
    assert read.startswith("Input: solve x^2")
    assert {"2", "3"} <= set(result)
    assert "a model's reading" in engine


async def test_the_refusal_stands_unless_the_model_gives_a_calculation(desk, model):
    ask = desk.hire("wolfram")
    own_answer, words = (call("calculate", notation=n) for n in ("68,000,000", "many people"))
    for replies in ([call("not_maths")], [own_answer, own_answer], [words, words], [error(401)]):
        model.replies = replies
        refusal = await ask("population of France")
        assert (refusal.status, 'cannot read "population"' in refusal.text) == ("gave_up", True)


async def test_the_model_is_shown_why_its_notation_was_refused_and_mends_it(desk, model):
    ask = desk.hire("wolfram")
    model.replies = [
        call("calculate", notation=n) for n in ("expand it: (x+1)^2", "expand (x+1)^2")
    ]
    assert "Result: x^2 + 2x + 1" in (await ask("multiply out (x+1)^2 would ya")).text
    assert "Try: expand (x + 2)^3" in model.seen()

    model.replies = [call("calculate", notation=n) for n in ("4281 * 1.25", "4821 * 1.25")]
    assert "Result: 6026.25" in (await ask("was ist 4.821 mal 1,25")).text
    assert "4281 is not in the request" in model.seen()

    # The steps are typeset for a person, and plain for an agent.
    query, admin = "solve 2x = 6 step by step", Asker(7, "Admin", agent="admin")
    assert r"$$\text{2. Divide by 2:}\quad x = 3$$" in (await ask(query)).text
    assert "\n2. Divide by 2: x = 3\n" in (await ask(query, asker=admin)).text
