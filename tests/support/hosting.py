"""Orders for Host as a model gives them, and the clicks that confirm them."""

from tests.support.scripted_model import act, call, finish
from tests.support.waiting import until


def order(tool, /, **arguments):
    return call(tool, "As said.", **arguments)


LUNCH = {"question": "Lunch?", "answers": ["Pizza", "Sushi", "Tacos"]}
POLL = order("make_poll", **LUNCH, closes={"amount": 1, "unit": "hours"})
QUIZ = order(
    "make_quiz",
    questions=[
        {"question": "Capital of Peru?", "right": "Lima", "wrong": ["Cusco", "Quito"]},
        {"question": "Capital of Laos?", "right": "Vientiane", "wrong": ["Hanoi"]},
    ],
    closes={"amount": 5, "unit": "minutes"},
)
EVENT = order("make_event", name="Picnic", starts={"amount": 2, "unit": "days"})
PIN = order("pin")


def say(stage, person, reading, to="host", text="as I said", mention=None, **options):
    """Asks Host, or has Admin ask it. Its model reads the request as `reading`."""
    stage.model.replies = [reading]
    if to == "admin":
        stage.model.replies = [act(text, agent="Host"), reading, finish("So it goes.")]
    return person.say(stage.channel, f"{mention or '@' + to} {text}", **options)


async def question_to_confirm(stage):
    def open_ones():
        return [m for m in stage.posted("host") if any(b["label"] == "Deny" for b in m.buttons)]

    return (await until(open_ones))[-1]


async def confirm(stage, person, reading, to="host", **options):
    """Gives the text that the person approved, and that of the answer."""
    asked = say(stage, person, reading, to, **options)
    terms = await question_to_confirm(stage)
    await person.click(terms, "Approve")
    return terms.content, (await stage.answer(asked, to)).content


def polls(stage):
    return [message for message in stage.posted() if message.poll]


def made(stage):
    """How many polls, events and pins there are."""
    pins = stage.playground.messages.pins(stage.channel)
    return len(polls(stage)) + len(stage.guild.scheduled_events) + len(pins)


async def report(stage, title):
    def found():
        return [m for m in stage.posted("host") if f"\n-# {title} of https" in m.content]

    [message] = await until(found)
    return message
