import copy
import io
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from agents.world import (
    MONEY,
    Area,
    Goods,
    Party,
    Refusal,
    Thing,
    drawing,
    new_world,
    rules,
    things,
    trade,
)
from tests.support.random_actions import all_goods, populate, random_action

ANN, BEN = Party("ann", "ann"), Party("ben", "ben")
APPLES, PRICE = Goods("apples", 5), Goods(MONEY, 400)


@pytest.fixture
def world():
    world = new_world(1, 12 * 3600)
    rules.settle(world, "ann", "trade centre", holdings={"apples": 20})
    rules.settle(world, "ben", "trade centre", holdings={MONEY: 1000})
    return world


def test_a_seed_fixes_the_map():
    assert new_world(3, 0).things == new_world(3, 0).things != new_world(4, 0).things


@pytest.mark.parametrize("seed", range(8))
def test_the_farm_is_clear_and_everything_can_be_reached_from_it(seed):
    world = new_world(seed, 0)
    start = rules.settle(world, "ann", "farm").tile
    assert not any(map(world.obstacle, Area(*start, 1, 1).grown(5).tiles()))
    reached = set()
    world.path(start, lambda tile: reached.add(tile))
    assert reached == {tile for tile in world.area.tiles() if not world.obstacle(tile)}
    assert [place.name for place in world.places_in("")] == [
        "trade centre",
        "forest",
        "farm",
        "village",
    ]


def test_right_is_plus_x_and_down_is_plus_y_until_something_is_in_the_way(world):
    x, y = rules.settle(world, "cy", "farm").tile
    assert rules.step(world, "cy", "right") == (x + 1, y)
    assert rules.step(world, "cy", "down") == (x + 1, y + 1)
    rules.put(world, Thing("house", (x + 2, y + 1), solid=True))
    with pytest.raises(Refusal, match="house is in the way"):
        rules.step(world, "cy", "right")
    assert len(world.path((x + 1, y + 1), (x + 3, y + 1))) == 4


def test_places_form_a_tree_that_never_runs_out_of_room(world):
    for number in range(30):
        rules.add_place(world, f"house {number}")
    rules.add_place(world, "kitchen", "house 29")
    rules.go_to(world, "ann", "The Kitchen")
    assert world.place_of("ann").path == "village/house 29/kitchen"


def test_night_falls_as_the_clock_is_advanced(world):
    assert (world.clock.is_night, world.clock.daylight) == (False, 1)
    world.clock.advance_to(2)
    assert (world.clock.is_night, world.clock.daylight, world.clock.hour) == (True, 0, 2)


@pytest.mark.parametrize(
    ("volume", "hearers"),
    [("whisper", {"ben"}), ("normal", {"ben", "cy"}), ("shout", {"ben", "cy", "di"})],
)
def test_volume_decides_who_hears(world, volume, hearers):
    x, y = world.inhabitant("ann").tile
    rules.settle(world, "cy", "trade centre").tile = x + 3, y
    rules.settle(world, "di", "forest")
    rules.talk(world, "ann", "Apples!", volume)
    assert {name for name in world.inhabitants if rules.heard(world, name)} == hearers


def test_the_forest_yields_apples_and_regrows_up_to_a_limit(world):
    with pytest.raises(Refusal, match="can take 0 apples"):
        rules.take(world, "ann", APPLES)
    rules.go_to(world, "ann", "forest")
    rules.take(world, "ann", Goods("apples", 48))
    with pytest.raises(Refusal, match="can take 0 apples"):
        rules.take(world, "ann", Goods("apples", 1))
    world.clock.advance(600)
    assert all_goods(world)["apples"] == 20 + 48 + 12
    world.clock.advance(10**7)
    assert all_goods(world)["apples"] == 20 + 48 + 48


def test_a_crop_grows_only_once_it_is_started(world):
    crop = things.crop((5, 5), "wheat", "ann", harvest=3, seconds=100)
    assert crop.stock(10**6) == 0
    crop.since = 1000
    assert (crop.ripeness(1050), crop.stock(1099), crop.stock(1100)) == (0.5, 0, 3)


def test_dropped_goods_keep_their_owner(world):
    rules.drop(world, "ann", APPLES)
    with pytest.raises(Refusal, match="belongs to ann"):
        rules.take(world, "ben", APPLES)
    rules.take(world, "ann", APPLES)
    assert world.ledger.holdings("ann") == {"apples": 20}
    assert not [thing for thing in world.things if thing.kind == "pile"]


def test_an_offer_is_accepted_once_and_only_by_its_taker(world):
    offer = trade.offer(world, ANN, BEN, APPLES, PRICE)
    with pytest.raises(Refusal, match="no standing offer"):
        trade.accept(world, ANN, BEN)
    trade.accept(world, BEN, ANN)
    with pytest.raises(Refusal, match="already been accepted"):
        trade.accept(world, BEN, ANN, offer.id)
    assert world.ledger.holdings("ben") == {MONEY: 600, "apples": 5}


def test_an_offer_that_expired_or_was_replaced_cannot_be_accepted(world):
    first = trade.offer(world, ANN, BEN, APPLES, PRICE)
    trade.offer(world, ANN, BEN, APPLES, Goods(MONEY, 900))
    with pytest.raises(Refusal, match="has ended"):
        trade.accept(world, BEN, ANN, first.id)
    world.clock.real += trade.OFFER_SECONDS
    with pytest.raises(Refusal, match="no standing offer"):
        trade.accept(world, BEN, ANN)


@settings(max_examples=15)
@given(st.integers())
def test_goods_are_conserved_and_a_refusal_changes_nothing(seed):
    rng, world = Random(seed), new_world(0, 0)
    populate(world)
    goods = all_goods(world)

    def state():
        holdings = {name: world.ledger.holdings(name) for name in world.inhabitants}
        return holdings, list(world.offers), list(map(copy.copy, world.things))

    for _ in range(80):
        before, is_done = state(), False
        with suppress(Refusal):
            random_action(rng)[1](world)
            is_done = True
        assert is_done or state() == before
        assert all_goods(world) == goods
        assert all(n > 0 for held in state()[0].values() for n in held.values())


def test_the_map_is_darker_at_night_and_a_walk_is_animated(world):
    def brightness():
        return (
            Image.open(io.BytesIO(drawing.png(world, scale=1)))
            .convert("L")
            .resize((1, 1))
            .getpixel((0, 0))
        )

    by_day = brightness()
    world.clock.advance_to(0)
    assert brightness() < 0.8 * by_day
    x, y = world.inhabitant("ann").tile
    walk = drawing.gif(world, "ann", [(x, y), (x + 1, y), (x + 2, y)])
    assert Image.open(io.BytesIO(walk)).n_frames == 3
