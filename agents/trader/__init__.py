"""The trader: haggles with people and agents. Its model proposes, and the world decides.

This file routes a request. Open next:

- turns.py for a model's turn: perception.py builds the scene (scene.py), proposer.py asks the
  model, model_output.py parses its calls, and referee.py applies or refuses them.
- user_input.py for messages that need no model. tools.py defines their calls, and consent.py
  carries them out.
- prices.py and bargaining.py for the pricing rule, and trader_haggle.py for a haggle between two
  traders.
- restocking.py for how its goods come back.
- replies.py for the text and buttons of a reply.
- prompt_engineering.py and sandbox.py for `parley prompt`.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from agents.trader import consent, replies
from agents.trader.consent import Sender
from agents.trader.context import HOME, ROLE, TradeContext, is_trader
from agents.trader.options import TraderOptions
from agents.trader.perception import MOVES, REPLIES
from agents.trader.proposer import Proposer
from agents.trader.referee import Verdict, describe_deal
from agents.trader.replies import TradeSummary
from agents.trader.restocking import restock
from agents.trader.scene import Action
from agents.trader.slash_commands import WorldCommands
from agents.trader.trader_haggle import haggle
from agents.trader.turns import TurnRunner
from agents.trader.user_input import Message, offer_named_in, read_message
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
        self._proposer = Proposer(options.prompt_mode, options.persona)

    async def respond(self, request: Request) -> Reply:
        if request.place.server_id is None:
            return Reply("I trade only in a server, since a DM has no world.", "gave_up")
        if len(request.text) > LONGEST_REQUEST:
            return Reply(f"I read at most {LONGEST_REQUEST:,} characters.", "gave_up")
        values = self._options.cents_for
        try:
            message = read_message(request.text)
        except Refusal as refusal:
            return Reply(f"That cannot be done: {refusal}.", "gave_up")
        proposer = replace(self._proposer, mode=message.mode or self._proposer.mode)
        turns = TurnRunner(request, request.place.server_id, self._worlds, self._model, proposer)
        sent_at = await consent.sent_at(self._store, request)

        def arrive(world: World) -> tuple[Sender, bool]:
            self._move_in(world)
            return Sender.of(world, request, sent_at), is_trader(world, request.asker.agent)

        sender, is_between_traders = await turns.change(arrive, tuple[Sender, bool])
        is_private = request.place.private_to is not None
        context = TradeContext(
            self.name,
            values,
            sender.party,
            is_between_traders=is_between_traders,
            is_private=is_private,
        )
        notes = [f"-# {line}" for line in await self._restock(turns.server_id, context)]
        reply = await self._serve(turns, context, sender, message)
        if turns.model_error:
            notes.append(f"-# I went by my price list, since {turns.model_error}.")
        if message.shows_reasoning:
            is_haggling = await turns.change(lambda world: bool(context.standing(world)), bool)
            if is_haggling or sender.party.account == request.asker.agent:
                notes.append("-# I keep my reasoning from whoever I am haggling with.")
            else:
                notes += replies.reasoning_lines(turns.reasoning, proposer.mode)
        # A person reads the same in the text, and an inhabitant reads the ledger.
        receipts = reply.receipts if sender.is_relay else ()
        return replace(reply, text="\n".join([reply.text, *notes]), receipts=receipts)

    def commands(self) -> list[Command]:
        return WorldCommands(self._worlds, self._team).commands()

    async def open_buttons(self, server_id: int, texts: Collection[str]) -> Mapping[str, bool]:
        if not (offers := {text: id for text in texts if (id := offer_named_in(text))}):
            return {}
        world = await self._worlds.snapshot(server_id)
        standing = {offer.id for offer in world.offers if offer.expires > world.clock.real}
        return {text: id in standing for text, id in offers.items()}

    async def declare_prompts(self) -> None:
        actions = [list(map(Action.model_validate, each)) for each in (MOVES, REPLIES)]
        prompts = [[self._proposer.fixed_prompt(each)] for each in actions]
        await self._model.declare_fixed(self.name, prompts)

    async def close(self) -> None:
        await self._model.close()
        await self._memory.close()

    async def _restock(self, server_id: int, context: TradeContext) -> list[str]:
        """It needs no journal, since a second run finds the stock refilled."""
        if not self._options.restocks:
            return []
        usual = self._options.starting_goods
        return await self._worlds.change(server_id, lambda world: restock(world, context, usual))

    async def _serve(
        self, turns: TurnRunner, context: TradeContext, sender: Sender, message: Message
    ) -> Reply:
        request = turns.request
        is_person = sender.party.account != request.asker.agent
        if call := message.call:
            verdicts = await turns.change(
                lambda world: consent.carry_out(world, context, sender, call), list[Verdict]
            )
        else:
            team_traders = tuple(
                peer.name for peer in await request.chat.peers() if peer.kind == ROLE
            )
            history = await self._history(request, message.words) if is_person else {}
            verdicts = await turns.respond_to_words(
                replace(context, words=message.words, team_traders=team_traders), history
            )
        if context.is_between_traders:
            verdicts += await turns.answer_offer(context)
        for verdict in verdicts:
            made = verdict.offer if verdict.action in ("offer", "haggle") else None
            if made and made.taker != sender.party:
                reply = await self._haggle_with_trader(turns, context, verdict, verdicts)
                return replace(reply, text="\n".join([*replies.events(verdicts), reply.text]))

        is_refused = bool(verdicts) and all(v.trouble == "conflict" for v in verdicts)
        wants_price_list = any(verdict.action == "asksForPriceList" for verdict in verdicts)
        summary = await turns.change(lambda world: TradeSummary.of(world, context), TradeSummary)
        if sender.is_relay and summary.offer and not (is_refused or wants_price_list):
            verdicts += await consent.confirm(turns, context, summary.offer)
            summary = await turns.change(
                lambda world: TradeSummary.of(world, context), TradeSummary
            )
        lines = replies.events(verdicts)
        closed = next((v.offer for v in verdicts if v.action == "accept"), None)
        has_traded = any(verdict.action in ("accept", "buyLot") for verdict in verdicts)
        has_talked = any(verdict.action == "talk" for verdict in verdicts)
        if wants_price_list or has_talked or not (lines or summary.offer):
            lines += summary.prices()
        if summary.offer:
            lines.append(replies.offer_line(summary.offer))
        if is_person and closed:
            await self._memory.remember(request, f"We traded: {describe_deal(closed)}.", 0.7)
        elif is_person and has_talked:
            said = f"{sender.party.name} said: {message.words[:LONGEST_MEMORY]}"
            await self._memory.remember(request, said, 0.3)
        return Reply(
            "\n".join([*lines, summary.balance(has_traded)]),
            "gave_up" if is_refused else "answered",
            buttons=() if request.asker.agent else summary.buttons(),
            receipts=[replies.receipt(verdicts, summary.offer, None)],
        )

    async def _haggle_with_trader(
        self, turns: TurnRunner, context: TradeContext, opening: Verdict, verdicts: list[Verdict]
    ) -> Reply:
        assert opening.offer
        context = replace(context, partner=opening.offer.taker, is_between_traders=True)
        report = await haggle(
            turns, context, self._options.rounds, opening.offer, opening.alternatives
        )
        summary = await turns.change(lambda world: TradeSummary.of(world, context), TradeSummary)
        no_deal = f"No deal with {context.customer.name}."
        outcome = replies.deal_line(report.deal) if report.deal else no_deal
        steps = [f"{number}. {line}" for number, line in enumerate(report.lines, 1)]
        text = "\n".join([outcome, *steps, summary.balance(bool(report.deal))])
        receipts = [replies.receipt(verdicts, None, report.deal)]
        return Reply(text, "gave_up" if report.has_failed else "answered", receipts=receipts)

    async def _history(self, request: Request, words: str) -> dict[str, Any]:
        """Returns the memories and the latest small talk that are added to the scene."""
        history = {
            "memories": await self._memory.recall(request, words, MOST_MEMORIES),
            "earlier": [
                {
                    "they": said.question[:LONGEST_MEMORY],
                    "you": said.answer.partition("\n")[0][:LONGEST_MEMORY],
                }
                for said in request.history[-1:]
                # Only small talk is quoted. The scene already shows any offer.
                if said.answer.startswith(">")
            ],
        }
        return {name: entries for name, entries in history.items() if entries}


AGENT = Trader
