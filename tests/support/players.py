"""A scripted model that plays every part of a society."""

import asyncio
import inspect
from collections import defaultdict

STEPS = {
    "Choose a year.": "Go to 1905.",
    "Design the machine.": "Spin a ring of lasers.",
    "Pack a bag.": "Take gold and a wool coat.",
}
OPENINGS = {
    "You are the AI user": "user",
    "You are the AI assistant": "assistant",
    "You are the critic": "critic",
    "Choose two roles": "roles",
    "Make the task more specific": "specifier",
    "Divide the task": "planner",
}
STOCK = {
    "roles": "User: Tourist\nAssistant: Physicist",
    "specifier": "Plan a visit to Einstein.",
    "planner": "1. When\n2. How",
    "critic": "1",
}


def order(text):
    return f"Instruction: {text}\nInput: None"


class Players:
    """Each part says its queued `lines`, and otherwise works honestly through `steps`."""

    def __init__(self, model, steps=STEPS):
        self.steps = steps
        self.lines = defaultdict(list)
        self.asked = defaultdict(list)
        model.brain = self._play

    def seen(self, part, index=-1):
        return "\n".join(message["content"] for message in self.asked[part][index]["messages"])

    async def _play(self, body):
        opening = body["messages"][0]["content"]
        part = next((part for words, part in OPENINGS.items() if words in opening), "other")
        self.asked[part].append(body)
        line = self.lines[part].pop(0) if self.lines[part] else None
        if inspect.iscoroutinefunction(line):
            line = await line()
        if line is not None:
            return line
        done = sum(message["role"] == "assistant" for message in body["messages"])
        if part == "user":
            return [*map(order, self.steps), "<CAMEL_TASK_DONE>"][min(done, len(self.steps))]
        if part == "assistant":
            solutions = [s for step, s in self.steps.items() if step in self.seen(part)]
            return f"Solution: {[f'Answer number {done}.', *solutions][-1]}\nNext request."
        return STOCK[part]


class Pause:
    """A line that holds the model up until the test lets it go on."""

    def __init__(self):
        self.reached, self.over = asyncio.Event(), asyncio.Event()

    async def line(self):
        self.reached.set()
        await self.over.wait()
