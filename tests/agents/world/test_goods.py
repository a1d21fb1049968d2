import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.world import MONEY, Goods, Refusal, read_goods
from agents.world.goods import MAX_QUANTITY, shown


@pytest.mark.parametrize(
    ("text", "item", "amount"),
    [
        ("10 apples", "apples", 10),
        (" An  Apple ", "apples", 1),
        ("apple", "apples", 1),
        ("twenty-five apples", "apples", 25),
        ("half a dozen eggs", "eggs", 6),
        ("two hundred apples", "apples", 200),
        ("a thousand and five wood", "wood", 1005),
        ("three dozen eggs", "eggs", 36),
        ("a dozen eggs", "eggs", 12),
        ("a couple of eggs", "eggs", 2),
        ("1.5 thousand euros", MONEY, 150_000),
        ("1.250,50 euros", MONEY, 125_050),
        ("2 loaves of bread", "bread", 2),
        ("3 cheeses", "cheese", 3),
        ("1,000 wood", "wood", 1000),
        ("4.50 euros", MONEY, 450),
        ("4,5 EUR", MONEY, 450),
        ("€3", MONEY, 300),
        ("0.07€", MONEY, 7),
        ("half a euro", MONEY, 50),
        ("80 cents", MONEY, 80),
    ],
)
def test_goods_are_read_as_people_write_them(text, item, amount):
    assert read_goods(text) == Goods(item, amount)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0 apples", "more than zero"),
        ("-3 apples", "more than zero"),
        ("−0.5 euros", "more than zero"),
        ("1.5 apples", "whole number"),
        ("1/2 apple", "whole number"),
        ("0.001 euros", "whole number of cents"),
        ("1000001 apples", "more than 1,000,000"),
        ("9" * 150 + " apples", "more than 1,000,000"),
        ("1e999999999 apples", "plain figures"),
        ("1/0 apples", "plain figures"),
        ("apples", "how many"),
        ("two hundred", "in figures"),
        ("two fifty euros", "in figures"),
        ("two and a half euros", "in figures"),
        ("one hundred and two hundred apples", "in figures"),
        ("", "a quantity and a name"),
    ],
)
def test_a_bad_quantity_is_refused_with_its_reason(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_goods(text)


@pytest.mark.parametrize("amount", [0, -1, 1.5, 2.0, True, "3", 10**30])
def test_goods_of_a_bad_amount_cannot_be_made(amount):
    with pytest.raises(Refusal):
        Goods("apples", amount)


@given(st.sampled_from([MONEY, "apples", "wheat", "cherries"]), st.integers(1, MAX_QUANTITY))
def test_goods_read_back_as_they_are_shown(item, amount):
    assert read_goods(str(Goods(item, amount)), ["cherries"]) == Goods(item, amount)


@given(st.text("0123456789.,/-e€ aplesuro²٣", max_size=20))
def test_any_text_is_either_refused_or_a_whole_positive_amount(text):
    try:
        amount = read_goods(text).amount
    except Refusal:
        return
    assert isinstance(amount, int) and amount > 0


def test_money_is_shown_as_euros():
    assert shown({MONEY: 5050, "apples": 3}) == {"euros": 50.5, "apples": 3}
