"""The handlers of the actions go, give, sell and wait."""

from agents.louise import farm
from agents.louise.action_handlers import ActionHandler, GoodsTransfer
from agents.louise.catalogue import SEEDS, TOOLS
from agents.louise.work import ReadyToSell, StepFailed, Wait
from agents.world import Tile
from agents.world.clock import DAWN, DUSK

MARKET = "trade centre"
KEPT_SEEDS = 3


def _refuse_if_irreplaceable(handler: GoodsTransfer) -> None:
    """Refuses to part with a tool or the last seeds, because the world cannot replace them."""
    if handler.what in TOOLS.values():
        raise StepFailed(f"I cannot work without my {handler.what}")
    if handler.what == SEEDS and not 0 < handler.wanted <= handler.scene.held(SEEDS) - KEPT_SEEDS:
        raise StepFailed(f"I must keep {KEPT_SEEDS} seeds")


class Go(ActionHandler):
    reach = 1

    def targets(self) -> list[Tile]:
        if self.what in self.world.inhabitants:
            return [self.world.inhabitants[self.what].tile]
        return [self.world.place(self.what).area.centre]

    def perform(self, tile: Tile) -> int:
        self.scene.work.sent_to = self.scene.here
        self.finish()
        return 0


class Give(GoodsTransfer):
    reach = 1

    def prepare(self) -> None:
        if self._taker() == self.name:
            raise StepFailed("I cannot give to myself")
        taker = self.world.inhabitants.get(self._taker())
        if not taker or taker.role != farm.ROLE:
            _refuse_if_irreplaceable(self)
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
        if self.action.to == "me" and self.scene.requester:
            return self.scene.requester.account
        return self.world.inhabitant(self.action.to).name


class Sell(ActionHandler):
    reach = 1

    def prepare(self) -> None:
        if "offered" not in self.memo:  # after that, the goods may be gone because they are sold
            for part in self._parts():
                _refuse_if_irreplaceable(part)
                part.prepare()

    def targets(self) -> list[Tile]:
        buyer = self.world.inhabitants.get(self.action.to)
        return [buyer.tile if buyer else self.world.place(MARKET).area.centre]

    def perform(self, tile: Tile) -> int:
        self.memo["offered"] = 1
        found = [part.goods() for part in self._parts()]
        # If a part of the lot has gone while the sale was paused, the rest is not sold without it.
        goods = {goods.item: goods.amount for part in found for goods in part if all(found)}
        raise ReadyToSell(self.action.to, goods, self.action.price, self.action.is_each)

    def _parts(self) -> list[GoodsTransfer]:
        """One for each kind of goods. An amount by chance is rolled only once."""
        parts = [GoodsTransfer(self.scene, action, {}) for action in self.action.parts]
        for number, part in enumerate(parts):
            part.memo["wanted"] = self.memo.setdefault(f"wanted {number}", part.wanted)
        return parts


class WaitAction(ActionHandler):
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
