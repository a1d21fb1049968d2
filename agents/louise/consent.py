"""Asks the person before she sells, gives or forgets what they did not write out themselves."""

from contextlib import suppress
from dataclasses import replace

from agents.louise import plans, stages
from agents.louise.catalogue import MIN_PRICE_PERCENT, asking_cents
from agents.louise.intent import Intent
from agents.louise.plans import Action, Call, Plan, PlanError, Repeat, Until
from agents.louise.situation import Situation
from agents.louise.skills import define, expand, skill_name
from agents.world.goods import MONEY, quantity
from parley.agent import Chat, Request
from parley.approval import NotApproved

CONFIRM_SECONDS = 120  # an agent that passed the request on waits meanwhile
DO_IT, ONLY_THE_REST = "Do it", "Do only the rest"
LEARN, FORGET, CANCEL = "Learn it", "Forget it", "Cancel"


async def confirmed(
    request: Request, intent: Intent, situation: Situation, is_written_out: bool
) -> Intent:
    """Returns the intent as far as the person confirms it. Raises NotApproved.

    What another agent writes out is its own model's reading, and so is confirmed too.
    A skill that sells or gives is confirmed when it is learnt, since its name later runs it with no
    click. A faulty plan is passed on unconfirmed, for orders.py to refuse.
    """
    chat, agent = request.chat, request.asker.agent
    if is_written_out and not agent:
        return replace(intent, may_transfer=True)
    stage, known = stages.after(situation.stage, intent.stage), dict(situation.skills)
    for name in map(skill_name, intent.forget):
        if name in known:  # the whole server would lose it
            await _ask(chat, f"Shall I forget **{name}** for good?", [FORGET], f"forget {name}")
    with suppress(PlanError):
        for definition in intent.skills if stage >= stages.ONE_STEP else ():
            skill = define(definition, "", known)
            known[skill.name] = skill
            if plans.transfers_in(steps := expand((Call(skill.name),), known)):
                question = f"Shall I learn **{skill.name}**? Each time, I would {_shown(steps)}"
                await _ask(chat, question, [LEARN], f"learn {skill}")
        if intent.plan and stage == stages.FLUENT:
            steps = expand(plans.parse(intent.plan), known)
            if _needs_a_click(steps, agent if agent in situation.farmers else None):
                intent = replace(intent, plan=await _confirm_plan(chat, steps))
        return replace(intent, may_transfer=True)
    return intent


def _needs_a_click(steps: Plan, asking_farmer: str | None) -> bool:
    """A farmer who shares a job is handed its materials with no click."""
    return any(
        (step.verb, step.to) != ("give", asking_farmer) for step in plans.transfers_in(steps)
    )


async def _confirm_plan(chat: Chat, steps: Plan) -> str:
    """Gives the steps that were shown, since a skill may be corrected while she waits."""
    transfers = plans.transfers_in(steps)
    rest = tuple(step for step in steps if step not in transfers)
    options = [DO_IT, ONLY_THE_REST] if rest and not plans.transfers_in(rest) else [DO_IT]
    question = f"Please confirm. I would {_shown(steps)}"
    chosen = await _ask(chat, question, options, plans.write(steps))
    return plans.write(steps if chosen == DO_IT else rest)


async def _ask(chat: Chat, question: str, options: list[str], written: str) -> str:
    chosen = await chat.choose(question, [*options, CANCEL], CONFIRM_SECONDS)
    if chosen is None:
        raise NotApproved(
            "Nobody confirmed that, so I have done nothing. "
            f"A message that you write out yourself needs no click: `{written}`"
        )
    if chosen == len(options):
        raise NotApproved("That was cancelled, so I have done nothing.")
    return options[chosen]


def _shown(steps: Plan) -> str:
    terms = ", and then ".join(f"{t.verb} **{_terms(t)}**" for t in plans.transfers_in(steps))
    loops = tuple(step for step in plans.steps_in(steps) if isinstance(step, Repeat | Until))
    warning = " **The plan may do that more than once.**" if plans.transfers_in(loops) else ""
    return f"{terms}.{warning}\n-# The whole plan: `{plans.write(steps)}`"


def _terms(transfer: Action) -> str:
    goods = " and ".join(map(_goods, transfer.parts))
    if transfer.verb == "give":
        return f"{goods} to {'you' if transfer.to == 'me' else transfer.to}"
    return f"{goods} to {transfer.to or 'trader'} {_price(transfer)}"


def _price(sale: Action) -> str:
    if sale.price:
        unit = "each" if sale.is_each else "in all"
        return f"for {quantity(MONEY, plans.cents_in(sale.price))} {unit}"
    if sale.what and not sale.along_with:
        cents = asking_cents(sale.what)
        least = quantity(MONEY, cents * MIN_PRICE_PERCENT // 100)
        return f"for {quantity(MONEY, cents)} each, or as little as {least}"
    return f"at my usual prices, or as little as {MIN_PRICE_PERCENT}% of them"


def _goods(part: Action) -> str:
    item = part.what or "crops"
    if part.amount.isdecimal():
        return quantity(item, int(part.amount))
    return f"{'all my' if part.amount in ('', 'all') else part.amount} {item}"
