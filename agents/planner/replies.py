"""What Planner says of plans."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from agents.planner.days import spelled
from agents.planner.diary import Plan
from agents.planner.orders import HERE, MY_ZONE, NO_AGENT, Change
from agents.planner.rules import explain
from agents.planner.times import local, stamp, zone_name
from parley.agent import Button, Reply
from react.tools import title

COMMAND = "reminders"
MOST_BUTTONS = 25
LONGEST_LISTED = 80  # characters of a plan's text
LONGEST_QUOTED = 200
PRIVATE = "(private)"
UNKNOWN_ZONE = "I could not find that time zone. Give its name, such as Europe/Paris."
# It has no example, since a model that passed the request on would answer with that.
ASK_ZONE = "Nothing is set yet. Which time zone are you in? Reply with your city."
ASK_TIME = (
    "Tell me what to remind you of and when, such as: in 2 hours, to stretch. "
    "`/reminders` lists what is set."
)
WHAT_AND_WHEN = "I need to know what and when."
STILL_WAITING = f"What you asked for earlier is still waiting. {ASK_ZONE}"
# Receipts, for an agent that asks.
NO_TIME = "Nothing is set, since I need to know what and when."
NO_ZONE = "Nothing is set yet, since I need your time zone. Mention me with your city."
ONLY_LISTED = "Listed your reminders, and changed none. `/reminders` can cancel one."


@dataclass(frozen=True)
class Reading:
    """How a plan came from a request."""

    words: str = ""  # the person's, that say when. Empty if no model read them
    names_zone: bool = False
    is_elsewhere: bool = False  # than where they asked
    other_day: date | None = None  # that the words may also mean


def confirmation(
    plan: Plan, reading: Reading | None = None, is_one_of_several: bool = False
) -> Reply:
    reading, name = reading or Reading(), f"{plan.noun} {plan.id}"
    verb = f"ask {title(plan.callee)}" if plan.callee else "remind you"
    where = f" in <#{plan.channel_id}>" if plan.server_id else ""
    when = f"{stamp(plan.due_at)} ({stamp(plan.due_at, 'R')})"
    lines = [f"I will {verb}{where} on {when}: {plan.text}"]
    if plan.rule:
        lines = [f"I will {verb}{where} {explain(plan.rule, plan.zone)}: {plan.text}"]
        lines.append(f"The next time is {when}.")
    read = [f"I read {quoted(reading.words)} as {_time(plan, reading)}."] if reading.words else []
    lines.append(". ".join([f"-# {name}", *read]))
    receipt = f"{name} is set{where * reading.is_elsewhere} {_due(plan)}: {_what(plan)}"
    number = f" {plan.id}" * is_one_of_several
    buttons = [_change(plan, f"Change{number}"), Button(f"Cancel{number}", f"cancel {plan.id}")]
    if day := reading.other_day:
        buttons.append(_change(plan, f"Move{number} to {spelled(day)}", day.isoformat()))
    return Reply("\n".join(lines), buttons=buttons, receipts=[receipt, *read])


def approval_terms(plan: Plan) -> tuple[str, str]:
    """The action, and its details."""
    details = f"{title(plan.callee)}: {plan.text}" if plan.callee else plan.text
    when = explain(plan.rule, plan.zone) if plan.rule else f"on {stamp(plan.due_at)}"
    return f"post this for you in <#{plan.channel_id}>, {when}", details


def change_question(plan: Plan, channel_id: int, own_zone: str) -> Reply:
    """It has a button to undo each thing that a model may have added."""
    where = f" in <#{plan.channel_id}>" if plan.server_id else ""
    is_abroad = own_zone and plan.zone not in ("", own_zone)
    offers = [
        (plan.channel_id != channel_id, "Post it here", HERE),
        (plan.callee, "Just remind me", NO_AGENT),
        (is_abroad, "Use my time zone", MY_ZONE),
    ]
    return still_changing(
        Reply(
            f"{plan.noun} {plan.id} is set{where} {_due(plan)}: {_what(plan)}\n"
            "When should it be instead? You can also name a time zone, a #channel or an agent.",
            buttons=[_change(plan, label, how) for applies, label, how in offers if applies],
        ),
        plan,
    )


def still_changing(reply: Reply, plan: Plan) -> Reply:
    """Its last line makes the person's next message a change to that plan."""
    return replace(reply, text=f"{reply.text}\n-# Changing number {plan.id}")


def being_changed(answer: str) -> int | None:
    found = re.search(r"\n-# Changing number (\d{1,15})\Z", answer)
    return int(found[1]) if found else None


def kept(plan: Plan) -> Reply:
    text = f"{plan.noun} {plan.id} is still set {_due(plan)}: {_what(plan)}"
    return Reply(text, buttons=[Button(f"Cancel {plan.id}", f"cancel {plan.id}")])


def zone_question(waiting: int) -> Reply:
    several = f" I will then set all {waiting} that are waiting." * (waiting > 1)
    return Reply(ASK_ZONE + several, receipts=[NO_ZONE])


def with_one_zone_question(replies: Sequence[Reply]) -> list[Reply]:
    """The last, which counts all that are waiting."""
    questions = [reply for reply in replies if reply.text.startswith(ASK_ZONE)]
    return [*(reply for reply in replies if reply not in questions), *questions[-1:]]


def zone_kept(zone: str) -> Reply:
    text = f"Your time zone is {zone_name(zone)}. Tell me if that changes."
    return Reply(text, receipts=[text])


def not_set(text: str, why: str) -> Reply:
    line = f"I did not set {quoted(text)}. {why}"
    return Reply(line, receipts=[line])


def with_notes(reply: Reply, notes: Sequence[str]) -> Reply:
    return joined([*(Reply(note, receipts=[note]) for note in notes), reply])


def joined(replies: Sequence[Reply]) -> Reply:
    return Reply(
        "\n".join(reply.text for reply in replies),
        buttons=[button for reply in replies for button in reply.buttons][:MOST_BUTTONS],
        receipts=[receipt for reply in replies for receipt in reply.receipts],
    )


def quoted(words: str) -> str:
    return f"“{_one_line(words, LONGEST_QUOTED)}”"


def listing(
    plans: Sequence[Plan], person_id: int, readable: Sequence[Plan], is_private: bool
) -> Reply:
    """Only the `readable` ones have their texts shown."""
    if not plans:
        return Reply("You have no reminders here.")
    lines = []
    for plan in plans:
        what = _what(plan) if plan in readable else PRIVATE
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
        for plan in plans
    ]
    if not is_private:  # a change is talked over in the channel
        buttons += [_change(p, f"Change {p.id}") for p in readable if p.person_id == person_id]
    return Reply("\n".join(lines), buttons=buttons[:MOST_BUTTONS])


def _what(plan: Plan) -> str:
    text = _one_line(plan.text, LONGEST_LISTED)
    return f"ask {title(plan.callee)}: {text}" if plan.callee else text


def _due(plan: Plan) -> str:
    return explain(plan.rule, plan.zone) if plan.rule else f"for {stamp(plan.due_at)}"


def _time(plan: Plan, reading: Reading) -> str:
    if plan.rule:
        return f"a repeat {explain(plan.rule, plan.zone)}"
    if not reading.names_zone:
        return stamp(plan.due_at)
    there = local(plan.due_at, plan.zone)
    return f"{spelled(there)} {there:%Y, %H:%M} ({zone_name(plan.zone)})"


def _change(plan: Plan, label: str, how: str = "") -> Button:
    return Button(label, Change(number=plan.id, how=how).written_out())


def _one_line(text: str, longest: int) -> str:
    text = " ".join(text.split())
    return text[:longest] + "…" * (len(text) > longest)
