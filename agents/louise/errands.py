"""The chores that are about places, time and other people."""

from agents.louise import farm
from agents.louise.almanac import SEEDS, TOOLS
from agents.louise.chores import Chore, Part
from agents.louise.work import Sale, Setback, Wait
from agents.world import Tile
from agents.world.clock import DAWN, DUSK

MARKET = "trade centre"
KEPT_SEEDS = 3


def _keep_the_means(chore: Part) -> None:
    """The world has no more tools or seeds, so without them the farm would end for good."""
    if chore.what in TOOLS.values():
        raise Setback(f"I cannot work without my {chore.what}")
    if chore.what == SEEDS and not 0 < chore.wanted <= chore.scene.held(SEEDS) - KEPT_SEEDS:
        raise Setback(f"I must keep {KEPT_SEEDS} seeds")


class Go(Chore):
    reach = 1

    def targets(self) -> list[Tile]:
        if self.what in self.world.inhabitants:
            return [self.world.inhabitants[self.what].tile]
        return [self.world.place(self.what).area.centre]

    def perform(self, tile: Tile) -> int:
        self.scene.work.sent_to = self.scene.here
        self.finish()
        return 0


class Give(Part):
    reach = 1

    def prepare(self) -> None:
        if self._taker() == self.name:
            raise Setback("I cannot give to myself")
        taker = self.world.inhabitants.get(self._taker())
        if not taker or taker.role != farm.ROLE:
            _keep_the_means(self)
        super().prepare()

    def targets(self) -> list[Tile]:
        taker = self.world.inhabitants.get(self._taker())
        return [taker.tile if taker else self.scene.here]  # a person is nowhere on the map

    def perform(self, tile: Tile) -> int:
        for goods in self.goods():
            self.world.ledger.transfer(self.name, self._taker(), goods)
            taker = "you" if self.action.to == "me" else self.action.to
            self.scene.work.did(f"gave {goods.item} to {taker}", goods.amount)
        self.finish()
        return 0

    def _taker(self) -> str:
        if self.action.to == "me" and self.scene.patron:
            return self.scene.patron.account
        return self.world.inhabitant(self.action.to).name


class Sell(Part):
    reach = 1

    def prepare(self) -> None:
        if "offered" not in self.memo:  # after that, the goods may be gone because they are sold
            _keep_the_means(self)
            super().prepare()

    def targets(self) -> list[Tile]:
        buyer = self.world.inhabitants.get(self.action.to)
        return [buyer.tile if buyer else self.world.place(MARKET).area.centre]

    def perform(self, tile: Tile) -> int:
        self.memo["offered"] = 1
        goods = {goods.item: goods.amount for goods in self.goods()}
        raise Sale(self.action.to, goods, self.action.price, self.action.is_each)


class Rest(Chore):
    def perform(self, tile: Tile) -> int:
        clock = self.world.clock
        if self.what in ("day", "night"):
            hours = ((DUSK if self.what == "night" else DAWN) - clock.hour) % 24
            seconds = 0 if clock.is_night == (self.what == "night") else hours * 3600
            reason = f"for {self.what}"
        elif self.what == "ripe":
            seconds = max(farm.seconds_to_wait(self.world, farm.crops(self.world)), default=0)
            reason = "for the crops to grow"
        elif self.what in ("", "minute", "minutes"):
            minutes = self.wanted
            seconds = self.memo.setdefault("until", int(clock.now) + 60 * minutes) - clock.now
            reason = "a while"
        else:
            other = self.world.inhabitant(self.what).name
            seconds, reason = 0.2 * (other in self.scene.busy), f"for {other}"
        if seconds > 0:
            raise Wait(reason, seconds)
        self.finish()
        return 0
