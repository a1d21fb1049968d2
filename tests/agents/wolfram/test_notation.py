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
