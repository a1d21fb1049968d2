import asyncio
from contextlib import suppress
from random import Random

import pytest

from agents.world import MONEY, Goods, Party, Refusal, Worlds, rules, trade
from parley.people import Asker
from parley.store import Store
from tests.support.random_actions import all_goods, populate, random_action

ANN, BEN = Party("ann", "ann"), Party("ben", "ben")


def offer(world, taker=BEN):
    return trade.offer(world, ANN, taker, Goods("apples", 1), Goods(MONEY, 100))


async def test_each_server_and_chat_has_a_world_of_its_own(settings, store):
    await Worlds(store).change(1, populate)
    assert "ann" in (await Worlds(store).snapshot(1)).inhabitants
    assert not (await Worlds(store).snapshot(2)).inhabitants
    async with Store(settings.model_copy(update={"discord_api_base": "http://localhost"})) as other:
        assert not (await Worlds(other).snapshot(1)).inhabitants


async def test_a_rule_that_fails_halfway_changes_nothing(store):
    def halfway(world):
        rules.drop(world, "ann", Goods("apples", 5))
        rules.go_to(world, "ann", "atlantis")

    worlds = Worlds(store, lambda: 0)
    await worlds.change(1, populate)
    before = await worlds.snapshot(1)
    with pytest.raises(Refusal):
        await worlds.change(1, halfway)
    after = await worlds.snapshot(1)
    assert (after.things, after.ledger.accounts) == (before.things, before.ledger.accounts)


async def test_the_clock_is_real_time_plus_an_offset_but_offers_go_by_real_time(store):
    now = [1000]
    worlds = Worlds(store, lambda: now[0])
    await worlds.change(1, lambda world: (populate(world), offer(world), world.clock.advance(9000)))
    now[0] += 5
    world = await worlds.snapshot(1)
    assert (world.clock.now, len(world.offers)) == (10_005, 1)
    now[0] += trade.OFFER_SECONDS
    assert not (await worlds.snapshot(1)).offers


async def test_a_purse_is_given_once_and_deleted_when_its_owner_is_forgotten(store):
    def spend_all(world):
        ada = trade.party_of(world, Asker(7, "ada"))
        world.ledger.remove(ada.account, Goods(MONEY, 2000))
        offer(world, ada)

    worlds = Worlds(store)
    await worlds.change(1, lambda world: (populate(world), spend_all(world)))
    with pytest.raises(Refusal, match="has 0 euros"):
        await worlds.change(1, spend_all)
    await store.forget(7)
    world = await worlds.snapshot(1)
    assert (set(world.ledger.accounts), world.offers) == ({"ann", "ben", "cy"}, [])


async def test_connections_that_race_conserve_goods_and_accept_an_offer_once(settings, store):
    worlds = Worlds(store, lambda: 0)
    id = await worlds.change(1, lambda world: (populate(world), offer(world).id)[1])
    before, accepted, gate = all_goods(await worlds.snapshot(1)), [], asyncio.Barrier(4)

    async def race(seed):
        async with Store(settings) as own:
            rng, mine = Random(seed), Worlds(own, lambda: 0)
            await gate.wait()
            with suppress(Refusal):
                accepted.append(await mine.change(1, lambda w: trade.accept(w, BEN, ANN, id)))
            await gate.wait()
            for _ in range(60):
                with suppress(Refusal):
                    await mine.change(1, random_action(rng)[1])

    await asyncio.gather(*map(race, range(4)))
    assert len(accepted) == 1
    assert all_goods(await worlds.snapshot(1)) == before
