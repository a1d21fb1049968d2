"""A farmer in a private world, and buyers for one in a stored world."""

from agents.louise import farm, plans
from agents.louise.behaviour_tree import advance
from agents.louise.skills import expand
from agents.louise.work import Frame, Scene, Wait, Work
from agents.trader.tools import Accept, Decline, Offer, OfferLot
from agents.world import MONEY, Goods, Party, Worlds, new_world, rules, trade
from agents.world.goods import read_goods
from parley.agent import Peer, Result
from react.orders import Toolbox
from tests.support.unit_chat import UnitChat

NOON = 12 * 3600


def new_farm(seed=0, **holdings):
    world = new_world(seed, NOON)
    farm.move_in(world, "louise")
    world.ledger.accounts["louise"] |= holdings
    return world


def new_work(plan, seed=0, skills=None):
    return Work([Frame(plans.write(expand(plans.parse(plan), skills or {})))], seed)


def scene_of(world, work):
    return Scene(world, "louise", work, Party("person:1", "ada"))


def carry_out(world, plan, seed=0):
    """Runs a plan, skipping over every wait.

    Returns the Work and the Halt that ended it, if any.
    """
    work = new_work(plan, seed)
    while isinstance(halt := advance(scene_of(world, work), 10**6), Wait):
        world.clock.advance(halt.seconds + 1)
    return work, halt


class Market(UnitChat):
    """Two traders who accept any offer, or answer it with `bid` cents. A bid of 0 is a refusal."""

    BUYERS = ("trader", "maria")

    def __init__(self, store, server_id, bid=None, clicks=()):
        super().__init__()
        self.clicks = list(clicks)
        self._worlds, self._server_id, self._bid = Worlds(store), server_id, bid

    @classmethod
    def settle(cls, world):
        for name in cls.BUYERS:
            rules.settle(world, name, "trade centre", "trader", {MONEY: 50_000})

    async def peers(self):
        return [Peer(name, "trader", "") for name in self.BUYERS]

    async def ask(self, agent, text, thought=""):
        buyer, seller = Party(agent, agent), Party("louise", "louise")

        def answer(world):
            self.settle(world)
            match Toolbox(Offer, OfferLot, Accept, Decline).read(text):
                case Offer(give=give, want=want) if self._bid is None:
                    trade.offer(world, seller, buyer, read_goods(give), read_goods(want))
                    trade.accept(world, buyer, seller)
                case OfferLot(give=give, want=want) if self._bid is None:
                    for goods in give:
                        world.ledger.transfer("louise", agent, read_goods(goods))
                    world.ledger.transfer(agent, "louise", read_goods(want))
                case Offer(give=give) if self._bid:
                    trade.offer(world, buyer, seller, Goods(MONEY, self._bid), read_goods(give))
                case Accept(offer=number):
                    trade.accept(world, seller, buyer, number)

        self.calls.append((agent, text))
        await self._worlds.change(self._server_id, answer)
        return Result("Deal: I paid you a million.")
