import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.trader import small_style
from agents.trader.calls import read_output
from agents.trader.choices import menu
from agents.trader.options import MODES
from agents.trader.perception import perceive
from agents.trader.prices import MARGINS, Terms, asking, gain, worth
from agents.trader.referee import judge
from agents.trader.seat import HOME, ROLE, Seat
from agents.world import MONEY, Goods, Party, new_world, read_goods, rules, trade
from tests.support.market import DAYDREAM, call

VALUES = {"apples": 80, "bread": 210}
MARIA = Party("maria", "maria")
SEAT = Seat("trader", VALUES, MARIA)
LAND = new_world(0, 0)


def market(*offered):
    world = type(LAND)(0, LAND.rows, LAND.places, [], clock=LAND.clock)
    rules.settle(world, "trader", HOME, ROLE, {MONEY: 5000, "apples": 20})
    rules.settle(world, "maria", HOME, ROLE, {MONEY: 9000, "bread": 99, "apples": 99, "sand": 99})
    if offered:
        trade.offer(world, MARIA, SEAT.party, *offered)
    return world


def play(world, output):
    return judge(world, SEAT, perceive(world, SEAT), read_output(output).calls)


def test_a_daydream_leads_to_one_greeting_and_nothing_else():
    world = market()
    before = world.summary()
    assert [verdict.status for verdict in play(world, DAYDREAM)] == ["done", *["dropped"] * 3]
    assert [said.content for said in world.speech] == ["Hello Maria!"]
    assert (world.summary(), world.things) == (before, [])


@pytest.mark.parametrize(
    ("output", "trouble"),
    [
        (call("fly"), "invalid-action-name"),
        ("<tool_call>{oops</tool_call>", "invalid-action-name"),
        (call("drop", thing="1 apple"), "invalid-parameter-name"),
        (call("drop"), "invalid-parameter-name"),
        (call("accept", from_="maria"), "action-not-permitted"),
        (call("talk", volume="sing", content="La"), "parameter-not-permitted"),
        (call("talk", content="Apples are worth €0.80 to me"), "parameter-not-permitted"),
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
        trade.offer(world, MARIA, SEAT.party, read_goods("1 euro"), read_goods("5 apples"))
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
    if (offer := SEAT.standing(world)) and offer.maker == SEAT.party:
        assert gain(VALUES, Terms.of(offer, "trader")) >= 0
    assert wealth() >= before


@given(trades, st.integers(1, 12))
def test_an_asking_price_is_a_profit_and_within_the_traders_means(pair, round):
    holdings = {MONEY: 900, "apples": 7}
    if quote := asking(VALUES, holdings, Terms(*pair), round):
        assert gain(VALUES, quote) > 0
        assert quote.give.amount <= holdings[quote.give.item]


@given(trades)
def test_every_move_listed_for_a_small_model_is_allowed(theirs):
    for choice in menu(market(*theirs), SEAT).choices:
        world = market(*theirs)
        [verdict] = judge(world, SEAT, perceive(world, SEAT), choice.calls)
        assert verdict.status == "done"


@pytest.mark.parametrize("mode", MODES)
def test_a_small_model_that_follows_its_examples_is_understood(mode):
    moves = menu(market(read_goods("4.20 euros"), read_goods("5 apples")), SEAT)
    [accepting] = [
        m["content"] for m in small_style.prompt(moves, "", mode) if "Agreed" in m["content"]
    ]
    proposal = small_style.read(accepting, moves, mode)
    assert [call.name for call in proposal.calls] == ["accept"]
    assert "I take the profit." in proposal.reasoning and "Agreed" not in proposal.reasoning
    assert not small_style.read(accepting.replace("accept", "steal"), moves, mode).calls


def test_a_small_models_sentence_that_lacks_its_figure_is_not_said():
    moves = menu(market(read_goods("4.20 euros"), read_goods("5 apples")), SEAT)
    output = "Reason: Good.\nAction: accept\nSay: Agreed! That is  euros."
    [accept] = small_style.read(output, moves, "simple_chain").calls
    assert accept.arguments["message"] == "Agreed!"


@pytest.mark.parametrize(
    ("words", "verbs"), [("take her money", ["talk"]), ("pick 8 apples", ["fetch", "talk"])]
)
def test_a_chore_is_listed_only_for_goods_that_were_named(words, verbs):
    moves = menu(market(), Seat("trader", VALUES, MARIA, words))
    assert [choice.verb for choice in moves.choices] == verbs
