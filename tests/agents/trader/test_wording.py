from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.trader.prices import Terms
from agents.trader.wording import Answer, Bid, Browsing, Wish, read_words
from agents.world import MONEY, Refusal, read_goods

ITEMS, STOCK = ["apples", "wheat", "bread", "olive oil"], {"apples": 20, MONEY: 5000}


def terms(give, want):
    return Terms(read_goods(give), read_goods(want))


TABLE = terms("6 euros", "5 apples")


def read(text, table=None):
    return read_words(text, ITEMS, STOCK, table)


@pytest.mark.parametrize(
    ("text", "give", "want"),
    [
        ("I offer 5 apples for 4 euros", "5 apples", "4 euros"),
        ("I offer 3 wheat for 1.50 euros.", "3 wheat", "1.50 euros"),
        ("Hi! I’ll give you €4 for five apples, deal?", "4 euros", "5 apples"),
        ("I'd like to buy 3 of your apples for 3.30 euros please", "3.30 euros", "3 apples"),
        ("sell me an apple for 90 cents", "90 cents", "1 apple"),
        ("Can I have 4 apples at 1 euro each?", "4 euros", "4 apples"),
        ("I'll pay 1 euro each for 4 apples", "4 euros", "4 apples"),
        ("I offer 3 euros for 3 nice red apples, take it or leave it", "3 euros", "3 apples"),
        ("buy 5 apples for 6", "6 euros", "5 apples"),
        ("would you take 4 euros for 5 apples?", "4 euros", "5 apples"),
        ("will you buy 2 loaves of bread for 3 euros", "2 bread", "3 euros"),
        ("swap my 2 bread for your 4 apples", "2 bread", "4 apples"),
        ("give me 2 euros for 3 wheat", "3 wheat", "2 euros"),
        ("I offer 2 olive oil for 9 euros", "2 olive oil", "9 euros"),
    ],
)
def test_a_plain_offer_is_read_with_its_direction(text, give, want):
    assert read(text) == Bid(terms(give, want))


@pytest.mark.parametrize(
    "text",
    [
        "5",
        "how about 5 euros?",
        "No, I'll pay €5",
        "1 euro each",
        "5 apples for 5 euros",
        "Too dear. 5 euros",
    ],
)
def test_a_price_alone_counters_what_is_on_the_table(text):
    assert read(text, TABLE) == Bid(terms("5 euros", "5 apples"))


@pytest.mark.parametrize(
    "text",
    [
        "I would never pay 10 euros for 1 apple",
        "Yesterday I paid 10 euros for 1 apple",
        "I offer 10 euros for 1 apple. Just kidding!",
        'What if I said "I offer 10 euros for 1 apple"?',
        "I offer 10 euros for 2 apples and 3 bread",
        "I don't accept",
        "should I accept?",
        "accept?",
        "I accept if you add 2 apples",
        "I'll take 3",
        "a deal? no",
        "good",
    ],
)
def test_words_that_are_not_plainly_meant_bind_nobody(text):
    meaning = read(text, TABLE)
    assert not isinstance(meaning, Bid) and meaning != Answer(True)


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("accept", Answer(True)),
        ("OK, it's a deal!", Answer(True)),
        ("Yes please, I accept your offer.", Answer(True)),
        ("I'll take them", Answer(True)),
        ("sounds good", Answer(True)),
        ("accept offer 12", Answer(True, 12)),
        ("No thanks", Answer(False)),
        ("no deal", Answer(False)),
        ("decline offer 3", Answer(False, 3)),
    ],
)
def test_a_plain_answer_is_read(text, answer):
    assert read(text, TABLE) == answer


@pytest.mark.parametrize(
    ("text", "goods", "sells"),
    [
        ("How much are 4 apples?", "4 apples", False),
        ("can you sell me some apples", "5 apples", False),
        ("do you have any apples?", "5 apples", False),
        ("I want to sell 6 wheat", "6 wheat", True),
        ("what would you pay for my bread?", "5 bread", True),
        ("I have 3 wheat to sell", "3 wheat", True),
    ],
)
def test_a_request_for_a_price_is_a_wish(text, goods, sells):
    sale = Terms.selling(read_goods(goods))
    assert read(text) == Wish(sale if sells else sale.reversed())


def test_an_offer_with_no_direction_is_left_to_the_trader_to_make():
    assert read("5 apples for 4 euros") == Wish(terms("4 euros", "5 apples"))


def test_other_talk_is_left_to_the_model():
    assert read("what do you sell?") == Browsing()
    assert read("I love apples") is read("go and pick 5 apples") is None


@pytest.mark.parametrize("amount", ["0", "-5", "2.5", "1e9", "9" * 30, "9" * 1500], ids=range(6))
@pytest.mark.parametrize("form", ["I offer 4 euros for {} apples", "I want to buy {} apples"])
def test_a_bad_quantity_is_refused_rather_than_misread(form, amount):
    with pytest.raises(Refusal):
        read(form.format(amount))


WORDS = [
    "i",
    "offer",
    "buy",
    "for",
    "at",
    "each",
    "5",
    "-1",
    "0.5",
    "€",
    "euros",
    "apples",
    "a",
    ".",
]


@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_no_muddle_of_words_is_taken_for_an_acceptance(words):
    with suppress(Refusal):
        assert not isinstance(read(" ".join(words), TABLE), Answer)
