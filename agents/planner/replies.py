"""What Planner says of plans."""

from collections.abc import Sequence

from agents.planner.diary import Plan
from agents.planner.times import explain, stamp
from parley.agent import Button, Reply
from react.tools import title

COMMAND = "reminders"
MOST_BUTTONS = 25
LONGEST_LISTED = 80  # characters of a plan's text
ASK_ZONE = "Which time zone are you in? Reply with your city, or a name such as Europe/Paris."
ASK_TIME = (
    "Tell me what to remind you of and when, such as: in 2 hours, to stretch. "
    "`/reminders` lists what is set."
)
# Receipts, for an agent that asks.
NO_TIME = "Nothing is set, since I need to know what and when."
NO_ZONE = "Nothing is set yet, since I need your time zone."
ONLY_LISTED = "Listed your reminders, and changed none. `/reminders` can cancel one."


def confirmation(plan: Plan) -> Reply:
    verb = f"ask {title(plan.callee)}" if plan.callee else "remind you"
    where = f" in <#{plan.channel_id}>" if plan.server_id else ""
    when = f"{stamp(plan.due_at)} ({stamp(plan.due_at, 'R')})"
    lines = [f"I will {verb}{where} on {when}: {plan.text}"]
    if plan.rule:
        lines = [f"I will {verb}{where} {explain(plan.rule, plan.zone)}: {plan.text}"]
        lines.append(f"The next time is {when}.")
    lines.append(f"-# {plan.noun} {plan.id}")
    due = explain(plan.rule, plan.zone) if plan.rule else f"for {stamp(plan.due_at)}"
    receipt = f"{plan.noun} {plan.id} is set {due}: {_what(plan)}"
    cancel = Button("Cancel", f"cancel {plan.id}")
    return Reply("\n".join(lines), buttons=[cancel], receipts=[receipt])


def listing(
    plans: Sequence[Plan], person_id: int, readable: Sequence[Plan], is_private: bool
) -> Reply:
    """Only the `readable` ones have their texts shown."""
    if not plans:
        return Reply("You have no reminders here.")
    lines = []
    for plan in plans:
        what = _what(plan) if plan in readable else "(private)"
        parts = [stamp(plan.due_at, "f")]
        parts += (
            [f"repeats {explain(plan.rule, plan.zone)}"] if plan.rule and not plan.failure else []
        )
        parts += [f"in <#{plan.channel_id}>"] if plan.server_id else []
        parts += [f"**not posted** ({plan.failure.rstrip('.')})"] if plan.failure else []
        parts += ["another moderator's"] if plan.person_id != person_id else []
        lines.append(f"`{plan.id}` {', '.join(parts)}: {what}")
    buttons = [
        Button(f"Cancel {plan.id}", COMMAND, {"cancel": plan.id})
        if is_private
        else Button(f"Cancel {plan.id}", f"cancel {plan.id}")
        for plan in plans[:MOST_BUTTONS]
    ]
    return Reply("\n".join(lines), buttons=buttons)


def _what(plan: Plan) -> str:
    text = " ".join(plan.text.split())
    text = text[:LONGEST_LISTED] + "…" * (len(text) > LONGEST_LISTED)
    return f"ask {title(plan.callee)}: {text}" if plan.callee else text
