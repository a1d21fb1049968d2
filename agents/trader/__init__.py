"""The trader: haggles with people and agents. Its model proposes, and the world decides."""

from dataclasses import replace
from typing import Any

from agents.trader import consent, replies
from agents.trader.commands import WorldCommands
from agents.trader.consent import Sender
from agents.trader.errand import haggle
from agents.trader.mind import Mind
from agents.trader.options import TraderOptions
from agents.trader.referee import Verdict, deal
from agents.trader.replies import Stall
from agents.trader.seat import HOME, ROLE, Seat, is_trader
from agents.trader.turns import Turns
from agents.trader.written import Message, read_message
from agents.world import Refusal, World, Worlds, rules
from agents.world.newcomers import move_in_rule, team_of
from parley.agent import Agent, Reply, Request
from parley.commands import Command
from parley.memory import Memory
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store

LONGEST_REQUEST = 2000
LONGEST_MEMORY = 200
MOST_MEMORIES = 2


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
        self._move_in = move_in_rule([other for other in self._team if other.kind == entry.kind])
        self._store = store
        self._worlds = Worlds(store)
        self._memory = Memory(self.name, settings, store)
        self._model = Model(settings, options.model)
        self._mind = Mind(options.prompt_mode, options.persona)

    async def respond(self, request: Request) -> Reply:
        if request.place.server_id is None:
            return Reply("I trade only in a server, since a DM has no world.", "gave_up")
        if len(request.text) > LONGEST_REQUEST:
            return Reply(f"I read at most {LONGEST_REQUEST:,} characters.", "gave_up")
        values = self._options.cents_for
        try:
            message = read_message(request.text, list(values))
        except Refusal as refusal:
            return Reply(f"That cannot be done: {refusal}.", "gave_up")
        mind = replace(self._mind, mode=message.mode or self._mind.mode)
        turns = Turns(request, request.place.server_id, self._worlds, self._model, mind)
        sent_at = await consent.sent_at(self._store, request)

        def arrive(world: World) -> tuple[Sender, bool]:
            self._move_in(world)
            return Sender.of(world, request, sent_at), is_trader(world, request.asker.agent)

        sender, is_engaged = await turns.change(arrive, tuple[Sender, bool])
        is_private = request.place.private_to is not None
        seat = Seat(self.name, values, sender.party, is_engaged=is_engaged, is_private=is_private)
        reply = await self._serve(turns, seat, sender, message)
        notes = [f"-# I went by my price list, since {turns.outage}."] if turns.outage else []
        if message.shows_reasoning:
            is_haggling = await turns.change(lambda world: bool(seat.standing(world)), bool)
            if is_haggling or sender.party.account == request.asker.agent:
                notes.append("-# I keep my reasoning from whoever I am haggling with.")
            else:
                notes += replies.reasoning_lines(turns.reasoning, mind.mode)
        return replace(reply, text="\n".join([reply.text, *notes]))

    def commands(self) -> list[Command]:
        return WorldCommands(self._worlds, self._team).commands()

    async def close(self) -> None:
        await self._model.close()
        await self._memory.close()

    async def _serve(self, turns: Turns, seat: Seat, sender: Sender, message: Message) -> Reply:
        request = turns.request
        is_person = sender.party.account != request.asker.agent
        if call := message.call:
            verdicts = await turns.change(
                lambda world: consent.carry_out(world, seat, sender, call), list[Verdict]
            )
        else:
            fellows = tuple(peer.name for peer in await request.chat.peers() if peer.kind == ROLE)
            past = await self._past(request, message.words) if is_person else {}
            verdicts = await turns.hear(replace(seat, words=message.words, fellows=fellows), past)
        if seat.is_engaged:
            verdicts += await turns.answer(seat)
        for verdict in verdicts:
            made = verdict.offer if verdict.action in ("offer", "haggle") else None
            if made and made.taker != sender.party:
                reply = await self._run_errand(turns, seat, verdict)
                return replace(reply, text="\n".join([*replies.events(verdicts), reply.text]))

        is_refused = bool(verdicts) and all(v.trouble == "conflict" for v in verdicts)
        is_browsing = any(verdict.action == "asksForPriceList" for verdict in verdicts)
        stall = await turns.change(lambda world: Stall.of(world, seat), Stall)
        if sender.is_relay and stall.offer and not (is_refused or is_browsing):
            verdicts += await consent.confirm(turns, seat, stall.offer)
            stall = await turns.change(lambda world: Stall.of(world, seat), Stall)
        lines = replies.events(verdicts)
        closed = next((v.offer for v in verdicts if v.action == "accept"), None)
        has_talked = any(verdict.action == "talk" for verdict in verdicts)
        if is_browsing or has_talked or not (lines or stall.offer):
            lines += stall.prices()
        if stall.offer:
            lines.append(replies.offer_line(stall.offer))
        if is_person and closed:
            await self._memory.remember(request, f"We traded: {deal(closed)}.", 0.7)
        elif is_person and has_talked:
            said = f"{sender.party.name} said: {message.words[:LONGEST_MEMORY]}"
            await self._memory.remember(request, said, 0.3)
        return Reply(
            "\n".join([*lines, stall.balance(bool(closed))]),
            "gave_up" if is_refused else "answered",
            buttons=() if request.asker.agent else stall.buttons(),
        )

    async def _run_errand(self, turns: Turns, seat: Seat, opening: Verdict) -> Reply:
        assert opening.offer
        seat = replace(seat, partner=opening.offer.taker, is_engaged=True)
        report = await haggle(
            turns, seat, self._options.rounds, opening.offer, opening.alternatives
        )
        stall = await turns.change(lambda world: Stall.of(world, seat), Stall)
        no_deal = f"No deal with {seat.customer.name}."
        outcome = replies.deal_line(report.deal) if report.deal else no_deal
        steps = [f"{number}. {line}" for number, line in enumerate(report.lines, 1)]
        text = "\n".join([outcome, *steps, stall.balance(bool(report.deal))])
        return Reply(text, "gave_up" if report.has_failed else "answered")

    async def _past(self, request: Request, words: str) -> dict[str, Any]:
        """What the scene is given beside the world: older memories, and the last small talk."""
        past = {
            "memories": await self._memory.recall(request, words, MOST_MEMORIES),
            "earlier": [
                {
                    "they": said.question[:LONGEST_MEMORY],
                    "you": said.answer.partition("\n")[0][:LONGEST_MEMORY],
                }
                for said in request.history[-1:]
                if said.answer.startswith(">")  # only talk, since the scene shows an offer
            ],
        }
        return {name: entries for name, entries in past.items() if entries}


AGENT = Trader
