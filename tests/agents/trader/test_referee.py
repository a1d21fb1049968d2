import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.trader.context import HOME, ROLE, TradeContext
from agents.trader.model_output import read_output
from agents.trader.perception import perceive
from agents.trader.prices import MARGINS, Terms, asking_terms, gain, worth
from agents.trader.referee import answer_by_rule, judge
from agents.world import MONEY, Goods, Party, new_world, read_goods, rules, trade
from tests.support.market import IMAGINED_DIALOGUE, call

VALUES = {"apples": 80, "bread": 210}
MARIA = Party("maria", "maria")
CONTEXT = TradeContext("trader", VALUES, MARIA)
LAND = new_world(0, 0)


def market(*offered):
    world = type(LAND)(0, LAND.rows, LAND.places, [], clock=LAND.clock)
    rules.settle(world, "trader", HOME, ROLE, {MONEY: 5000, "apples": 20})
    rules.settle(world, "maria", HOME, ROLE, {MONEY: 9000, "bread": 99, "apples": 99, "sand": 99})
    if offered:
        trade.offer(world, MARIA, CONTEXT.party, *offered)
    return world


def play(world, output):
    return judge(world, CONTEXT, perceive(world, CONTEXT), read_output(output).calls)


def test_an_imagined_dialogue_is_dropped_after_its_first_greeting():
    world = market()
    before = world.summary()
    assert [verdict.status for verdict in play(world, IMAGINED_DIALOGUE)] == [
        "done",
        *["dropped"] * 3,
    ]
    assert [said.content for said in world.speech] == ["Hello Maria!"]
    assert (world.summary(), world.things) == (before, [])


@pytest.mark.parametrize(
    ("output", "trouble"),
    [
        (call("fly"), "invalid-action-name"),
        ("<tool_call>{oops</tool_call>", "invalid-action-name"),
        (call("drop", thing="1 apple"), "invalid-parameter-name"),
        (call("drop"), "invalid-parameter-name"),
        (call("accept", from_="maria"), "invalid-action-name"),
        (call("talk", volume="sing", content="La"), "parameter-not-permitted"),
        (call("customerBuys", item="apples", amount="two"), "parameter-not-permitted"),
        (call("customerBuys", item="apples", euros=-1), "parameter-not-permitted"),
        (call("customerBuys", item="apples", euros=1e300), "parameter-not-permitted"),
        (call("haggle", with_="zed"), "parameter-not-permitted"),
        (call("goTo", location="castle"), "parameter-not-permitted"),
        (call("drop", objectName=5), "parameter-not-permitted"),
        (call("drop", objectName="0.5 apples"), "parameter-not-permitted"),
        (call("offer", to="zed", give="1 apple", want="9 euros"), "parameter-not-permitted"),
        (call("take", objectName="10 euros"), "conflict"),
        (call("drop", objectName="21 apples"), "conflict"),
    ],
)
def test_a_refusal_names_its_kind(output, trouble):
    [verdict] = play(market(), output)
    assert (verdict.status, verdict.trouble) == ("refused", trouble)


def test_what_follows_a_refused_offer_is_dropped_too():
    output = call("offer", give="9 apples", want="1 euro") + call("goTo", location="farm")
    assert [verdict.status for verdict in play(market(), output)] == ["refused", "dropped"]


def test_actions_that_need_no_reply_run_in_order():
    world = market()
    play(world, call("drop", objectName="2 apples") + call("go_to", location="the Farm"))
    assert (world.whereabouts("trader"), world.ledger.amount("trader", "apples")) == ("farm", 18)


def test_there_is_no_counter_to_the_last_offer_of_a_haggle():
    world = market()
    for _ in MARGINS:
        trade.offer(world, MARIA, CONTEXT.party, read_goods("1 euro"), read_goods("5 apples"))
    [verdict] = play(world, call("offer", give="5 apples", want="9 euros"))
    assert verdict.trouble == "action-not-permitted"


goods = st.builds(Goods, st.sampled_from(["apples", "bread", "sand"]), st.integers(1, 30))
sums = st.builds(Goods, st.just(MONEY), st.integers(1, 6000))
trades = st.tuples(goods | sums, goods | sums).filter(lambda pair: pair[0].item != pair[1].item)


@given(trades, trades, st.booleans())
def test_no_call_gets_a_trader_below_its_floor(theirs, mine, accepts):
    def wealth():
        return sum(worth(VALUES, Goods(*held)) for held in world.ledger.holdings("trader").items())

    world = market(*theirs)
    before = wealth()
    play(world, call("accept") if accepts else call("offer", give=str(mine[0]), want=str(mine[1])))
    if (offer := CONTEXT.standing(world)) and offer.maker == CONTEXT.party:
        assert gain(VALUES, Terms.of(offer, "trader")) >= 0
    assert wealth() >= before


@given(trades, st.integers(1, 12))
def test_an_asking_price_is_a_profit_and_within_the_traders_means(pair, round):
    holdings = {MONEY: 900, "apples": 7}
    if quote := asking_terms(VALUES, holdings, Terms(*pair), round):
        assert gain(VALUES, quote) > 0
        assert quote.give.amount <= holdings[quote.give.item]


@given(trades)
def test_the_rule_has_an_allowed_answer_to_every_offer(theirs):
    world = market(*theirs)
    [verdict] = answer_by_rule(world, CONTEXT)
    assert verdict.status == "done" and not CONTEXT.pending(world)
