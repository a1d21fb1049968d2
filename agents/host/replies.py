"""What Host says. Code writes all of it."""

import re
from collections.abc import Mapping, Sequence

from agents.host.rounds import Round
from agents.planner.days import spelled
from agents.planner.times import local, stamp, zone_name
from parley.agent import Button, Reply
from parley.hosting import Event, Scheduled, Tally

WHAT_I_DO = (
    "I make polls, quizzes and events, and pin messages. Give me the choices for a poll, a topic "
    "for a quiz, or a name and a time for an event."
)
ONLY_IN_SERVERS = "Polls, events and pins need a server. Ask me there."
WHAT_TO_CHANGE = "Tell me if you want it with a change."
NOTHING_DONE = "Nothing was done."
MOST_EVENTS = 10
MOST_SCORES = 20
LONGEST_QUESTION = 70  # characters, so that the answers to ten fit in a message


def done(text: str) -> Reply:
    return Reply(text, receipts=[text])


def not_done(why: str) -> Reply:
    """Its last line lets the person's next message correct this request."""
    return Reply(f"{why}\n-# {NOTHING_DONE}", "gave_up", receipts=[f"{NOTHING_DONE} {why}"])


def came_to_nothing(answer: str) -> bool:
    return answer.endswith(f"\n-# {NOTHING_DONE}")


def plain(text: str) -> str:
    """Someone's words, with no Markdown in them and no link that hides its address."""
    return re.sub(r"([*_~|`\\])", r"\\\1", " ".join(text.split())).replace("](", "]\u200b(")


def opened(round: Round, now: float, shortfall: str) -> Reply:
    if round.closes_at <= now:  # it was held up by an outage
        return done(f"{shortfall} Your {round.noun} has closed: {round.link}".strip())
    then = "the answers and scores" if round.right_answers else "the results"
    text = f"Your {round.noun} is open until {stamp(round.closes_at, 'f')}: {round.link}"
    lines = [*filter(None, [shortfall]), text]
    buttons = [
        Button("Votes so far", f"results {round.id}"),
        Button("Close now", f"close {round.id}"),
    ]
    return Reply("\n".join([*lines, f"I will post {then} then."]), buttons=buttons, receipts=lines)


def poll_standing(link: str, tally: Tally, now: float) -> Reply:
    state = _state(link, tally.closes_at, now)
    votes = zip(tally.answers, tally.counts, strict=True)
    counted = ", ".join(f"{plain(answer)} {count}" for answer, count in votes)
    return Reply(f"{_votes(tally)}\n-# {state}", receipts=[f"{state}. Votes: {counted}."])


def quiz_standing(round: Round, tallies: Mapping[int, Tally], now: float) -> Reply:
    """Until Discord has closed every question, it shows only how many have answered."""
    state = _state(round.link, round.closes_at, now)
    if all(each.is_final for each in tallies.values()):
        body = answers(round, tallies)
    else:
        body = "\n".join(
            f"{_heading(each)} {_count(sum(each.counts))}" for each in tallies.values()
        )
    return Reply(f"{body}\n-# {state}", receipts=[f"{state}."])


def outcome(tally: Tally) -> str:
    most = max(tally.counts)
    best = [plain(a) for a, count in zip(tally.answers, tally.counts, strict=True) if count == most]
    verdict = f"The winner is {best[0]}" if len(best) == 1 else "It is a tie"
    return f"Your poll has closed. {verdict if most else 'Nobody voted'}.\n{_votes(tally)}"


def answers(round: Round, tallies: Mapping[int, Tally]) -> str:
    """The tallies are by their place in the round."""
    lines = ["The quiz has closed. The answers:"]
    for index, tally in tallies.items():
        right = round.right_answers[index]
        share = f"{tally.counts[right]} of {sum(tally.counts)} right"
        lines.append(f"{_heading(tally)} {plain(tally.answers[right])} ({share})")
    return "\n".join(lines)


def scores(points: Sequence[tuple[str, int]], questions: int) -> str:
    """People with the same score share a place."""
    if not points:
        return "Nobody got one right."
    ranked, lines = sorted(points, key=lambda each: (-each[1], each[0].casefold())), ["The scores:"]
    for name, score in ranked[:MOST_SCORES]:
        place = 1 + sum(other > score for _, other in ranked)
        lines.append(f"**{place}.** {plain(name)}: {score} of {questions}")
    return "\n".join([*lines, *_more(len(ranked) - MOST_SCORES)])


def event_terms(event: Event, ends_at: float, zone: str) -> str:
    def spelled_out(seconds: float) -> str:
        return f"{spelled(moment := local(seconds, zone))}, {moment:%H:%M}"

    where = f"the voice channel {event.location}" if event.voice_channel_id else event.location
    times = f"From:  {spelled_out(event.starts_at)}\nTo:    {spelled_out(ends_at)}"
    place = f"Zone:  {zone_name(zone or 'UTC')}\nWhere: {where}"
    return "\n".join([event.name, times, place, event.description])


def listing(events: Sequence[Scheduled]) -> Reply:
    if not events:
        return done("This server has no upcoming events.")
    lines = []
    for each in events[:MOST_EVENTS]:
        event = each.event
        where = f"<#{event.voice_channel_id}>" if event.voice_channel_id else plain(event.location)
        lines.append(
            f"- **{plain(event.name)}**, {stamp(event.starts_at)}, {where}. "
            f"{each.interested} interested: <{each.link}>"
        )
    text = "\n".join([*lines, *_more(len(events) - MOST_EVENTS)])
    return Reply(text, receipts=[f"Upcoming events: {len(events)}. None was changed."])


def _state(link: str, closes_at: float, now: float) -> str:
    return f"{link} {'closes' if now < closes_at else 'closed'} {stamp(closes_at, 'R')}"


def _votes(tally: Tally) -> str:
    total = sum(tally.counts) or 1
    ranked = sorted(zip(tally.answers, tally.counts, strict=True), key=lambda each: -each[1])
    lines = [
        f"- {plain(answer)}: {_count(count)} ({count / total:.0%})" for answer, count in ranked
    ]
    return "\n".join([f"**{plain(tally.question)}**", *lines])


def _heading(tally: Tally) -> str:
    question = tally.question[:LONGEST_QUESTION] + "…" * (len(tally.question) > LONGEST_QUESTION)
    return f"- **{plain(question)}**"


def _count(votes: int) -> str:
    return f"{votes} vote{'s' * (votes != 1)}"


def _more(count: int) -> list[str]:
    return [f"And {count} more."] if count > 0 else []
