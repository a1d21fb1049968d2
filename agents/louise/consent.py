"""Asks the person to confirm a sale that they did not write out themselves."""

from contextlib import suppress
from dataclasses import replace

from agents.louise import plans, stages
from agents.louise.catalogue import MIN_PRICE_PERCENT, asking_cents
from agents.louise.intent import Intent
from agents.louise.plans import Action, Call, Plan, PlanError
from agents.louise.situation import Situation
from agents.louise.skills import define, expand
from agents.world.goods import MONEY, quantity
from parley.agent import Chat
from parley.approval import NotApproved

CONFIRM_SECONDS = 120  # an agent that passed the request on waits meanwhile
SELL, ONLY_THE_REST, LEARN, CANCEL = "Sell", "Do only the rest", "Learn it", "Cancel"


async def confirm_sales(chat: Chat, intent: Intent, situation: Situation) -> Intent:
    """Returns the intent as far as the person confirms it. Raises NotApproved.

    A skill that sells is confirmed when it is learnt, since its name later runs it with no click.
    A faulty plan is passed on unconfirmed, for orders.py to refuse.
    """
    stage, known = stages.after(situation.stage, intent.stage), dict(situation.skills)
    with suppress(PlanError):
        for definition in intent.skills if stage >= stages.ONE_STEP else ():
            skill = define(definition, "", known)
            known[skill.name] = skill
            if plans.sales_in(steps := expand((Call(skill.name),), known)):
                question = f"Shall I learn **{skill.name}**? Each time, I would sell"
                await _ask(chat, question, steps, [LEARN], f"learn {skill}")
        if intent.plan and stage == stages.FLUENT:
            intent = await _confirm_plan(chat, intent, expand(plans.parse(intent.plan), known))
        return replace(intent, may_sell=True)
    return intent


async def _confirm_plan(chat: Chat, intent: Intent, steps: Plan) -> Intent:
    if not (sales := plans.sales_in(steps)):
        return intent
    rest = tuple(step for step in steps if step not in sales)
    options = [SELL, ONLY_THE_REST] if rest and not plans.sales_in(rest) else [SELL]
    chosen = await _ask(chat, "Please confirm. I would sell", steps, options, plans.write(steps))
    # The steps that were shown, since a skill may have been corrected while she waited.
    return replace(intent, plan=plans.write(steps if chosen == SELL else rest))


async def _ask(chat: Chat, opening: str, steps: Plan, options: list[str], written: str) -> str:
    terms = ", and then ".join(f"**{_terms(sale)}**" for sale in plans.sales_in(steps))
    question = f"{opening} {terms}.\n-# The whole plan: `{plans.write(steps)}`"
    chosen = await chat.choose(question, [*options, CANCEL], CONFIRM_SECONDS)
    if chosen is None:
        raise NotApproved(
            "Nobody confirmed that, so I have done nothing. "
            f"A message that you write out yourself needs no click: `{written}`"
        )
    if chosen == len(options):
        raise NotApproved("That was cancelled, so I have done nothing.")
    return options[chosen]


def _terms(sale: Action) -> str:
    goods = " and ".join(map(_goods, sale.parts))
    if sale.price:
        unit = "each" if sale.is_each else "in all"
        price = f"for {quantity(MONEY, plans.cents_in(sale.price))} {unit}"
    elif sale.what and not sale.along_with:
        cents = asking_cents(sale.what)
        least = quantity(MONEY, cents * MIN_PRICE_PERCENT // 100)
        price = f"for {quantity(MONEY, cents)} each, or as little as {least}"
    else:
        price = f"at my usual prices, or as little as {MIN_PRICE_PERCENT}% of them"
    return f"{goods} to {sale.to or 'trader'} {price}"


def _goods(part: Action) -> str:
    item = part.what or "crops"
    if part.amount.isdecimal():
        return quantity(item, int(part.amount))
    return f"{'all my' if part.amount in ('', 'all') else part.amount} {item}"
