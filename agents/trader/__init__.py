"""The trader: haggles with people and agents. Its model proposes, and the world decides."""

from dataclasses import replace
from typing import Any

from agents.trader import replies
from agents.trader.commands import WorldCommands
from agents.trader.errand import haggle
from agents.trader.hearing import Heard, hear, read_directions
from agents.trader.mind import Mind
from agents.trader.options import TraderOptions
from agents.trader.referee import Verdict, deal
from agents.trader.replies import Stall
from agents.trader.seat import HOME, ROLE, Seat
from agents.trader.turns import Turns
from agents.world import Party, Refusal, World, Worlds, rules
from agents.world.newcomers import team_of, welcome
from parley.agent import Agent, Reply, Request
from parley.commands import Command
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store

LONGEST_REQUEST = 2000
LONGEST_MEMORY = 300


def move_in(entry: Entry, world: World) -> None:
    rules.settle(world, entry.name, HOME, ROLE, entry.read_options(TraderOptions).starting_goods)


class Trader(Agent):
    example = "what do you sell?"
    default_time_limit = 600
    options_type = TraderOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self._options = options = entry.read_options(TraderOptions)
        self._team = team_of(entry)
        self._move_in = welcome([other for other in self._team if other.kind == entry.kind])
        self._worlds = Worlds(store)
        self._memory = Memory(self.name, settings, store)
        self._model = Model(settings, options.model)
        self._mind = Mind(options.prompt_mode, options.persona, self._model.is_small)

    async def respond(self, request: Request) -> Reply:
        if request.place.server_id is None:
            return Reply("I trade only in a server, since a DM has no world.", "gave_up")
        if len(request.text) > LONGEST_REQUEST:
            return Reply(f"I read at most {LONGEST_REQUEST:,} characters.", "gave_up")
        try:
            directions = read_directions(request.text)
        except Refusal as refusal:
            return Reply(f"That cannot be done: {refusal}.", "gave_up")
        mind = replace(self._mind, mode=directions.mode or self._mind.mode)
        turns = Turns(request, request.place.server_id, self._worlds, self._model, mind)
        is_private = request.place.private_to is not None
        seat = Seat(
            self.name, self._options.cents_for, words=directions.words, is_private=is_private
        )
        fellows = [peer.name for peer in await request.chat.peers() if peer.kind == ROLE]

        def listen(world: World) -> Heard:
            self._move_in(world)
            return hear(world, seat, request.asker, request.person, fellows)

        heard = await turns.change(listen, Heard)
        seat = replace(
            seat, partner=heard.partner, wishes=heard.wishes, is_engaged=heard.is_engaged
        )
        if heard.errand_to:
            reply = await self._run_errand(turns, seat, heard.errand_to)
        else:
            reply = await self._serve(turns, seat, heard)
        notes = []
        if turns.outage:
            notes.append(f"-# I went by my price list, since {turns.outage}.")
        if directions.shows_reasoning:
            is_haggling = await turns.change(lambda world: bool(seat.standing(world)), bool)
            if is_haggling or heard.partner.account == request.asker.agent:
                notes.append("-# I keep my reasoning from whoever I am haggling with.")
            else:
                notes += replies.reasoning_lines(turns.reasoning, mind.mode)
        return replace(reply, text="\n".join([reply.text, *notes]))

    def commands(self) -> list[Command]:
        return WorldCommands(self._worlds, self._team).commands()

    async def close(self) -> None:
        await self._model.close()
        await self._memory.close()

    async def _serve(self, turns: Turns, seat: Seat, heard: Heard) -> Reply:
        request, verdicts = turns.request, []
        is_person = heard.partner.account != request.asker.agent
        if heard.needs_turn:
            verdicts = await turns.take(seat, await self._past(request, seat) if is_person else {})
        lines = [*filter(None, [heard.remark]), *replies.events(verdicts)]
        last = next((verdict for verdict in reversed(verdicts) if verdict.offer), None)
        other = last.offer.taker if last and last.offer and last.action == "offer" else None
        if other and other.account != heard.partner.account:
            reply = await self._run_errand(turns, replace(seat, wishes=()), other.account, last)
            return replace(reply, text="\n".join([*lines, reply.text]))

        closed = heard.deal or next((v.offer for v in verdicts if v.action == "accept"), None)
        stall = await turns.change(lambda world: Stall.of(world, seat), Stall)
        if heard.deal:
            lines.append(replies.deal_line(heard.deal))
        if stall.offer and stall.offer.maker.account == self.name:
            lines.append(replies.offer_line(stall.offer))
        elif not (closed or heard.remark or heard.is_engaged):
            lines += stall.prices()
        if is_person and closed:
            await self._memory.remember(request, f"We traded: {deal(closed)}.", 0.7)
        elif is_person and any(verdict.action == "talk" for verdict in verdicts):
            said = f"{heard.partner.name} said: {seat.words[:LONGEST_MEMORY]}"
            await self._memory.remember(request, said, 0.3)
        return Reply(
            "\n".join([*lines, stall.balance(bool(closed))]),
            "gave_up" if heard.is_refused else "answered",
            buttons=() if request.asker.agent else stall.buttons(),
        )

    async def _run_errand(
        self, turns: Turns, seat: Seat, other: str, opening: Verdict | None = None
    ) -> Reply:
        errand, seat = seat.words, replace(seat, partner=Party(other, other), words="")
        report = await haggle(turns, seat, self._options.rounds, errand, opening)
        stall = await turns.change(lambda world: Stall.of(world, seat), Stall)
        outcome = replies.deal_line(report.deal) if report.deal else f"No deal with {other}."
        steps = [f"{number}. {line}" for number, line in enumerate(report.lines, 1)]
        text = "\n".join([outcome, *steps, stall.balance(bool(report.deal))])
        return Reply(text, "gave_up" if report.has_failed else "answered")

    async def _past(self, request: Request, seat: Seat) -> dict[str, Any]:
        """What the scene is given beside the world: this conversation, and older memories."""
        past = {
            "conversation": [
                {"they": said.question[:LONGEST_MEMORY], "you": said.answer[:LONGEST_MEMORY]}
                for said in request.history[-3:]
            ],
            "memories": await self._memory.recall(request, seat.words),
        }
        return {name: entries for name, entries in past.items() if entries}


AGENT = Trader
