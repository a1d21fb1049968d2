"""How a small model is prompted. It writes slowly, copies badly and cannot plan in JSON.

So it does two things only. It chooses whom to pass a question to, in the asker's own words. And
it writes out a word problem, stopped at each "=" so that the maths agent can supply the result.
"""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from agents.controller.working import ENDING, Working, without_separators
from parley.agent import Peer, Request
from parley.model import Message, Model
from react.reading import checked, numbers_in
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript, title

PROMPTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
TURN_TOKENS = 120
MOST_MISSES = 3
LONGEST_MEMORY = 600  # characters of an earlier question or answer

STORY = re.compile(r"[a-z\d][.!;] +\w.*\d|\d.*[a-z\d][.!;] +\w|^if |(\S+ +){20}", re.I | re.S)
FOLLOW_UP = re.compile(
    r"\b(that|it|result|answer)\b|^(and|now|then|plus|minus|times|[-+*/]) ", re.I
)
# As opposed to understood and refused, as 1/0 is. No rewording may get round a refusal.
NOT_UNDERSTOOD = re.compile(r"I cannot read|I did not expect|has no answer")


class SmallThinker:
    def __init__(self, model: Model, request: Request, peers: Sequence[Peer], persona: str) -> None:
        self._model = model
        self._request = request
        self._peers = peers
        self._persona = persona
        self._question = without_separators(request.text)
        present = [peer for peer in peers if not peer.absence]
        self._maths = next((peer.name for peer in present if peer.kind == "wolfram"), "")
        self._others = [peer for peer in present if peer.kind != "wolfram"]
        self._has_figures = bool(re.search(r"(?<!\w)\d", request.text))
        if self._has_figures:  # sums about apples are not for the trader, unless she is named
            self._others = [p for p in self._others if p.name in request.text.lower()]
        self._history = [
            (earlier.question[:LONGEST_MEMORY], _headline(earlier.answer)[:LONGEST_MEMORY])
            for earlier in request.history[-2:]
        ]
        self._working: Working | None = None
        self._sentence = ""
        self._misses = 0
        self._reminded = False

    async def think(self, transcript: Transcript) -> Step:
        if self._working:
            return await self._work_on(self._working, transcript)
        if transcript.actions:
            return await self._conclude(transcript)
        follows_up = self._history and FOLLOW_UP.search(self._question)
        is_problem = self._has_figures and (follows_up or STORY.search(self._question))
        if is_problem and self._maths and not self._others:
            return await self._start_working(transcript)
        return await self._choose(transcript)

    def report(self, step: Act | Mistake) -> None:
        if isinstance(step, Mistake):
            self._misses += 1
        elif self._working and not self._working.add(self._sentence, _result(step.actions[0])):
            self._misses = MOST_MISSES

    async def _choose(self, transcript: Transcript) -> Step:
        # The examples call the maths agent Wolfram, whatever the roster calls it.
        agents = {"Wolfram": self._maths} if self._maths else {}
        agents |= {title(peer.name): peer.name for peer in self._others}
        choices = []
        if agents:
            names = " | ".join(map(json.dumps, agents))
            choices.append(rf'"Thought: " [^0-9=\n]{{3,80}} "\nAsk: " ({names})')
        if not self._has_figures:  # a question with a figure is never answered from memory
            choices.append(r'"Reply: " [^0-9\n]{1,300}')
        if not choices or self._misses:
            return self._give_up(transcript)
        examples = [
            (peer.example, f"Thought: This is for {title(peer.name)}.\nAsk: {title(peer.name)}")
            for peer in self._others
            if peer.example
        ]
        examples += [(question, f"Reply: {answer}") for question, answer in self._history]
        team = [f"{title(peer.name)}: {peer.description}" for peer in self._others]
        messages = _prompt("choosing", [self._persona, *team], examples, self._question)
        said = await self._say(messages, grammar="root ::= " + " | ".join(choices))
        if said.startswith("Reply: "):
            return Finish(said.removeprefix("Reply: ").strip())
        if (ask := re.fullmatch(r"Thought: (.*)\nAsk: (.*)", said)) and ask[2] in agents:
            return Act([Action(ask[1], agents[ask[2]], self._request.text)])
        return Mistake("That is not a step.")

    async def _conclude(self, transcript: Transcript) -> Step:
        [action] = transcript.actions
        if action.output and action.agent != self._maths:
            return Finish(f"The final answer is from {title(action.agent)}:\n{action.output}")
        if result := _result(action):
            read = action.output.splitlines()[0].removeprefix("Input: ").replace("`", "")
            solution = f"1. {action.thoughts} `{read}` gives {result}."
            return Finish(f"The final answer is {result}.\n{solution}", "The result answers it.")
        if self._has_figures and NOT_UNDERSTOOD.search(action.output):
            return await self._start_working(transcript)
        return self._give_up(transcript)

    async def _start_working(self, transcript: Transcript) -> Step:
        earlier = " ".join(text for exchange in self._history for text in exchange)
        self._working = Working(numbers_in(self._question), numbers_in(earlier))
        return await self._work_on(self._working, transcript)

    async def _work_on(self, working: Working, transcript: Transcript) -> Step:
        if self._misses >= MOST_MISSES:
            return self._give_up(transcript)
        question = self._question
        if self._history and FOLLOW_UP.search(question):
            question = f"The last answer was {self._history[-1][1]} {question}"
        messages = _prompt("working", [], [], question)
        if working.text:  # a last message from the model is one that it goes on with
            messages.append({"role": "assistant", "content": working.text})
        self._sentence = (await self._say(messages, stop=["="])).removeprefix(working.text)
        if ENDING not in self._sentence:
            return self._next_sum(working, transcript)
        if working.results and working.unused and not self._reminded:
            self._reminded = True
            reminder = PROMPTS["working"]["reminder"].format(number=working.unused[0])
            working.text += f"\n{reminder}"
            return await self._work_on(working, transcript)
        if answer := working.answer_in(self._sentence):
            return Finish(_solution(answer, working, transcript), f"{ENDING} {answer}.")
        return Mistake("That answer is not a result.")

    def _next_sum(self, working: Working, transcript: Transcript) -> Step:
        if not (found := working.sum_ending(self._sentence)):
            return Mistake("That is not a sum of known figures.")
        words, sum = found
        thought = " ".join(f"{words[:1].upper()}{words[1:]}".split())
        return checked(Act([Action(thought, self._maths, sum)]), transcript, self._peers)

    async def _say(self, messages: list[Message], **extra: Any) -> str:
        """After a miss it needs some chance, or it would only say the same again."""
        extra |= {"temperature": 0.7 if self._misses else 0, "seed": self._misses}
        budget = self._request.budget
        return (
            await self._model.complete(messages, budget, max_tokens=TURN_TOKENS, extra=extra)
        ).text

    def _give_up(self, transcript: Transcript) -> Finish:
        if transcript.actions and not _result(last := transcript.actions[-1]):
            lines = [x for x in last.output.splitlines() if not x.startswith(("Input:", "-#"))]
            why = last.failure or f"{title(last.agent)} replied: {' '.join(lines)}"
        elif self._maths:
            why = "I could not turn this into sums that I am sure of."
        else:
            absent = [f"{title(p.name)} {p.absence}" for p in self._peers if p.kind == "wolfram"]
            why = f"I do not calculate by myself, and {[*absent, 'there is no maths agent'][0]}."
        return Finish(f"I don't know: {why}")


async def warm_up(model: Model, persona: str) -> None:
    """Has the server read and cache the examples before anyone is waiting."""
    for name, additions in [("working", []), ("choosing", [persona])]:
        await model.complete(_prompt(name, additions, [], "Hello"), None, max_tokens=1)


def _prompt(
    name: str, additions: list[str], examples: list[tuple[str, str]], question: str
) -> list[Message]:
    turns = [("system", "\n".join(filter(None, [PROMPTS[name]["system"], *additions])))]
    for asked, said in [*PROMPTS[name]["examples"], *examples]:
        turns += [("user", asked), ("assistant", said)]
    # llama.cpp would read <|im_end|> in a person's text as the end of their turn.
    turns.append(("user", question))
    return [{"role": role, "content": text.replace("<|", "< |")} for role, text in turns]


def _result(action: Action) -> str:
    found = re.search(r"^Result: (.+)", action.output, re.MULTILINE)
    return found[1] if found else ""


def _headline(answer: str) -> str:
    return answer.partition("\n")[0].removeprefix("The final answer is ")


def _solution(answer: str, working: Working, transcript: Transcript) -> str:
    sums = [action for action in transcript.actions if _result(action)]
    lines = [f"The final answer is {answer}."]
    for number, action in enumerate(sums, 1):
        lines.append(f"{number}. {action.thoughts} `{action.input}` = {_result(action)}")
    if working.unused:
        lines.append(f"-# My working does not use {', '.join(working.unused)}, so check it.")
    return "\n".join(lines)
