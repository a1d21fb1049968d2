"""A scripted model that plays every part of a society."""

import asyncio
import inspect
from collections import defaultdict

from tests.support.scripted_model import completion

STEPS = {
    "Choose a year.": "Go to 1905.",
    "Design the machine.": "Spin a ring of lasers.",
    "Pack a bag.": "Take gold and a wool coat.",
}
PARTS_BY_PROMPT = {
    "You are the AI user": "user",
    "You are the AI assistant": "assistant",
    "You are the critic": "critic",
    "Choose two roles": "roles",
    "Make the task more specific": "specifier",
    "Divide the task": "planner",
    "has sent a new note": "review",
    "Say what kind of reply": "check",
}
DEFAULT_REPLIES = {
    "roles": {"user": "Tourist", "assistant": "Physicist"},
    "specifier": {"task": "Plan a visit to Einstein."},
    "planner": {"subtasks": ["When", "How"]},
    "critic": {"best": 1},
    "check": {"kind": "answer"},
    "review": {"reason": "It fits.", "conflicts": False},
}
CONFLICT = {"reason": "It is ruled out.", "conflicts": True}


def instruction_message(text):
    return f"Instruction: {text}\nInput: None"


class Players:
    """Answers for each part with its queued `lines`, and otherwise works through `steps`.

    A line for the user may be a dict of the fields that differ from a normal turn. A line that is
    text is sent unchanged, as by a server that ignores schemas.
    """

    def __init__(self, model, steps=STEPS):
        self.steps = steps
        self.lines = defaultdict(list)
        self.asked = defaultdict(list)
        model.brain = self._play

    def seen(self, part, index=-1):
        return "\n".join(message["content"] for message in self.asked[part][index]["messages"])

    async def _play(self, body):
        opening = body["messages"][0]["content"]
        part = next((part for words, part in PARTS_BY_PROMPT.items() if words in opening), "other")
        self.asked[part].append(body)
        line = self.lines[part].pop(0) if self.lines[part] else None
        if inspect.iscoroutinefunction(line):
            line = await line()
        if part == "user" and isinstance(line, dict | None):
            return self._turn(body, line or {})
        if line is not None:
            return completion(line) if isinstance(line, str) and part != "other" else line
        done = sum(message["role"] == "assistant" for message in body["messages"])
        if part == "assistant":
            solutions = [s for step, s in self.steps.items() if step in self.seen(part)]
            return f"Solution: {[f'Answer number {done}.', *solutions][-1]}\nNext request."
        return DEFAULT_REPLIES[part]

    def _turn(self, body, changes):
        solved = body["messages"][-1]["content"].count("\nSolution: ")
        step = changes.get("instruction", [*self.steps, ""][min(solved, len(self.steps))])
        turn = {"instruction": step, "input": "", "task_is_done": not step} | changes
        return {name: turn[name] for name in fields_of(body)}


def fields_of(body):
    return body["response_format"]["json_schema"]["schema"]["properties"]


class Pause:
    """A scripted line that blocks the model until the test sets `over`."""

    def __init__(self):
        self.reached, self.over = asyncio.Event(), asyncio.Event()

    async def line(self):
        self.reached.set()
        await self.over.wait()
