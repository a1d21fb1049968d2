import copy

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from agents.louise import farm, plans
from agents.louise.behaviour_tree import advance
from agents.louise.catalogue import BUILDINGS, CROPS, TOOLS
from agents.louise.sharing import split
from agents.louise.work import ReadyToSell, StepFailed, Wait, Work
from agents.world import DIRECTIONS, Thing
from agents.world.grid import distance, neighbours
from agents.world.ledger import totals
from tests.support.farm import carry_out, new_farm, new_work, scene_of


def tile_of(world):
    return world.inhabitant("louise").tile


def held(world):
    return world.ledger.holdings("louise")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("way", "dx", "dy"), [("right", 5, 0), ("left", -5, 0), ("down", 0, 5), ("up", 0, -5)]
)
def test_she_starts_with_five_clear_tiles_on_every_side(seed, way, dx, dy):
    x, y = tile_of(world := new_farm(seed))
    carry_out(world, f"move {way} 5")
    assert tile_of(world) == (x + dx, y + dy)


def test_an_endless_move_ends_at_the_first_obstacle():
    work, halt = carry_out(world := new_farm(), "move right 999999999")
    x, y = tile_of(world)
    assert (halt, work.ticks < 50) == (None, True)
    assert work.notes == [
        f"I could go no further right: the {world.obstacle((x + 1, y))} is in the way."
    ]


def test_an_endless_plan_is_given_up():
    _, halt = carry_out(new_farm(), "until night (move up 1; move down 1)")
    assert str(halt) == "it took more than 3,000 actions"


@pytest.mark.parametrize("seed", range(3))
def test_a_failed_step_is_planned_around(seed):
    work, halt = carry_out(world := new_farm(seed), "build house")
    assert halt is None
    assert [thing.owner for thing in world.things if thing.kind == "house"] == ["louise"]
    assert held(world) == {"axe": 1, "seeds": 12}
    assert work.lessons == {"build house": ["get 20 wood"], "get 20 wood": ["get 1 axe"]}


def test_a_crop_needs_a_plot_a_seed_water_and_time():
    world = new_farm()
    work = new_work("plant 2 carrots; harvest 12 carrots")
    halt = advance(scene_of(world, work), 1000)
    assert isinstance(halt, Wait)
    assert halt.seconds == CROPS["carrots"].seconds
    assert held(world)["carrots"] == 4  # from the plot that she began with
    world.clock.advance(halt.seconds)
    assert advance(scene_of(world, work), 1000) is None
    assert held(world) == {"carrots": 12, "seeds": 13, "hoe": 1, "watering can": 1}


@pytest.mark.parametrize(
    ("plan", "place", "apples"),
    [
        ("go forest; harvest 3 apples", "forest", 3),
        ("go forest; pick up 2 apples", "forest", 2),
        ("go farm; harvest apples", "farm", 6),
        ("go village; harvest apples", "farm", 6),
    ],
)
def test_she_picks_what_grows_where_she_was_sent(plan, place, apples):
    assert carry_out(world := new_farm(), plan)[1] is None
    assert (world.whereabouts("louise"), held(world)["apples"]) == (place, apples)


def test_a_harvest_with_no_item_uses_the_forest_only_if_she_was_sent_there():
    carry_out(world := new_farm(), "go forest; harvest 1")
    assert (world.whereabouts("louise"), set(held(world))) == ("forest", {"apples", "seeds"})
    carry_out(world, "harvest")
    assert (world.whereabouts("louise"), held(world)["wheat"]) == ("farm", 3)


def test_trees_grow_back_when_the_forest_is_felled():
    world = new_farm(axe=1)
    standing = sum(thing.amount for thing in world.things if thing.kind == "pine")
    started = world.clock.now
    assert carry_out(world, f"get {standing + 4} wood")[1] is None
    assert world.clock.now - started >= 1800


def test_conditions_follow_the_world():
    world = new_farm(wood=2)
    x, y = tile_of(world)
    carry_out(world, "if night (move up 1) else (move down 1); wait night; if night (move left 2)")
    carry_out(world, "if have 3 wood (move left 1); if not have 3 wood (move down 1)")
    assert tile_of(world) == (x - 2, y + 2)


def test_random_moves_differ_between_tasks():
    routes = {
        tuple(carry_out(new_farm(), "repeat 3 (move random 1-2)", s)[0].route) for s in range(6)
    }
    assert len(routes) > 3


def test_what_is_dropped_can_be_picked_up_and_given():
    world = new_farm(wood=5)
    carry_out(world, "drop 4 wood; move up 3; pick up 2 wood; give 3 wood to me")
    assert "wood" not in held(world)
    assert world.ledger.holdings("person:1") == {"wood": 3}
    assert [
        thing.amount for thing in world.things if thing.kind == "pile" and thing.item == "wood"
    ] == [2]


def test_she_takes_her_goods_to_the_market_before_she_sells():
    _, halt = carry_out(world := new_farm(), "sell wheat")
    assert isinstance(halt, ReadyToSell)
    assert (halt.goods, world.whereabouts("louise")) == ({"wheat": 3}, "trade centre")


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ("drop 2 wood", "I had fewer than 2 wood"),
        ("get 1 gold", "I found no gold"),
        ("go atlantis", "there is no place"),
        ("give 1 seeds to nobody", "nobody does not live"),
        ("give axe to me", "cannot work without my axe"),
        ("sell 10 seeds", "keep 3 seeds"),
        ("till 30", "the whole field is tilled"),
    ],
)
def test_an_impossible_step_fails_with_its_reason(plan, reason):
    _, halt = carry_out(new_farm(), plan)
    assert isinstance(halt, StepFailed)
    assert reason in str(halt)


def test_an_unreachable_place_is_reported():
    world = new_farm()
    world.things += [Thing("rock", tile, solid=True) for tile in neighbours(tile_of(world))]
    assert str(carry_out(world, "go forest")[1]) == "I found no way there"


def test_nothing_that_she_builds_shuts_her_in():
    world = new_farm(wood=1000)
    assert carry_out(world, "build all fence; build all house; go village; go farm")[1] is None
    assert not farm.sites(world, "house")


@pytest.mark.parametrize(
    ("plan", "hers", "his"),
    [
        ("build house", "get 12 wood; wait tom; build house", "get 8 wood; give 8 wood to louise"),
        ("chop 5; harvest", "chop 3; harvest", "chop 2; harvest"),
        ("move up 2", "move up 2", ""),
    ],
)
def test_a_job_is_split_in_halves(plan, hers, his):
    assert list(map(plans.write, split(plans.parse(plan), "louise", "tom", 4))) == [hers, his]


ACTIONS = st.one_of(
    st.builds(
        "move {} {}".format,
        st.sampled_from([*DIRECTIONS, "random"]),
        st.sampled_from([1, 4, 999999999]),
    ),
    st.builds(
        "{} {} {}".format,
        st.sampled_from(["plant", "harvest", "get", "drop"]),
        st.integers(0, 5),
        st.sampled_from(list(CROPS)),
    ),
    st.builds("build {}".format, st.sampled_from(list(BUILDINGS))),
    st.sampled_from(
        [
            "chop",
            "till",
            "water",
            "pick up",
            "drop seeds",
            "drop axe",
            "drop 1 wood",
            "give 1 wood to me",
            "go forest",
        ]
    ),
)
PLANS = st.recursive(
    ACTIONS,
    lambda plan: st.one_of(
        st.builds("{}; {}".format, plan, plan),
        st.builds("repeat 1-3 ({})".format, plan),
        st.builds("either ({}) or ({})".format, plan, plan),
        st.builds("if chance 50 ({}) else ({})".format, plan, plan),
    ),
    max_leaves=4,
)


def total_goods(world):
    """Everything that there is, wherever it lies, grows or has been built in."""
    parts = [*world.ledger.accounts.values()]
    for thing in world.things:
        parts.append({thing.item: thing.stock(world.clock.now)} if thing.item else {})
        parts.append({"seeds": thing.kind == "crop", "wood": BUILDINGS.get(thing.kind, 0)})
    return totals(parts)


@settings(max_examples=40)
@given(st.integers(0, 1000), st.lists(PLANS, min_size=1, max_size=3))
def test_she_never_passes_an_obstacle_and_goods_are_conserved(seed, orders):
    world = new_farm(seed, wood=25)
    before = total_goods(world)
    assert all(before[tool] == 1 for tool in TOOLS.values())
    for order in orders:
        work, halt = new_work(order, seed), None
        while work.frames and not halt and work.ticks < 60:
            was = tile_of(world)
            halt = advance(scene_of(world, work), 1)
            assert distance(was, tile_of(world)) <= 1
            assert world.area.holds(tile_of(world))
            assert not world.terrain(tile_of(world)).is_solid
            assert not any(thing.solid for thing in world.things_at(tile_of(world)))
            assert total_goods(world) == before  # the clock stands still, so nothing grows


@settings(max_examples=20)
@given(st.integers(0, 1000), PLANS)
@example(0, "repeat 1-3 (move random 1)")
def test_storing_work_after_every_tick_does_not_change_the_result(seed, order):
    stored = TypeAdapter(Work)
    straight, interrupted = new_farm(seed, wood=25), new_farm(seed, wood=25)
    work = new_work(order, seed)
    whole = copy.deepcopy(work)
    for _ in range(40):
        work = stored.validate_json(stored.dump_json(work))
        if advance(scene_of(interrupted, work), 1):
            break
    advance(scene_of(straight, whole), 40)
    assert (work, interrupted.things) == (whole, straight.things)
