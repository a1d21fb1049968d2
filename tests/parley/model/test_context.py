import base64
import random

from hypothesis import given
from hypothesis import strategies as st

from parley.completions import Question, turn
from parley.model.context import fit
from parley.model.tokens import ceiling, estimate

SYSTEM, QUESTION = turn("system", "Be brief."), Question("Why?", "Why?")
LENGTHS = st.lists(st.integers(1, 400), max_size=6)


def exchanges(lengths, roles):
    return [
        turn(role, f"{n} " + "word " * each) for n, each in enumerate(lengths) for role in roles
    ]


@given(LENGTHS, LENGTHS, st.integers(0, 3000))
def test_the_oldest_history_goes_first_and_the_question_never(before, after, tokens):
    history = exchanges(before, ["user", "assistant"])
    steps = exchanges(after, ["assistant", "user"])
    fitted = fit([SYSTEM, *history, QUESTION, *steps], tokens)
    kept, later = fitted[1 : (at := fitted.index(QUESTION))], fitted[at + 1 :]
    assert (fitted[0], len(later), len(kept) % 2) == (SYSTEM, len(steps), 0)
    assert kept == history[len(history) - len(kept) :]
    assert not kept or (later == steps and estimate(fitted) <= tokens)


def test_a_long_result_is_shortened_when_no_history_is_left():
    steps = [turn("assistant", "Ask."), turn("user", "word " * 5000)]
    assert 900 < estimate(fit([SYSTEM, QUESTION, *steps], 1000)) <= 1000


@given(st.text(max_size=400))
def test_a_short_prompt_reserves_a_token_for_each_byte(text):
    assert ceiling([turn("user", text)]) >= len(text.encode())


def test_text_that_tokenizes_badly_reserves_more_than_words_do():
    """Tokenizers take up to 0.83 tokens for a byte of base64."""
    noise = base64.b64encode(random.Random(0).randbytes(15_000)).decode()
    assert ceiling([turn("user", noise)]) > 0.83 * len(noise)
    assert ceiling([turn("user", "word " * 4000)]) < 0.4 * len(noise)
