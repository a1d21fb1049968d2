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

from agents.controller.briefing import Briefing
from agents.controller.small_errands import SURE, Errand
from agents.controller.wording import FIRST_PERSON, FOLLOW_UP, STORY, asks_sum, has_figures
from agents.controller.working import (
    AFTER_RESULT,
    ENDING,
    Working,
    ends_in_sum,
    is_conclusion,
    without_separators,
)
from parley.agent import Request
from parley.completions import Completion, Message, few_shot
from parley.errors import giving_up
from parley.model import Model
from react.reading import checked, numbers_in
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript, title

PROMPTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
TURN_TOKENS = 120
MOST_MISSES = 3
SHORT_WORKING = 2  # sums. A longer one that skips a figure more often has no need of it
LONGEST_MEMORY = 600  # characters of an earlier question or answer
LONGEST_DESCRIPTION = 150

# As opposed to understood and refused, as 1/0 is. No rewording may get round a refusal.
NOT_UNDERSTOOD = re.compile(r"I cannot read|I did not expect|has no answer")


class SmallThinker:
    def __init__(
        self, model: Model, request: Request, briefing: Briefing, errand: Errand, finding: str
    ) -> None:
        """`finding` is what an earlier part of the same question came to."""
        self._model = model
        self._request = request
        self._peers = briefing.peers
        self._persona = briefing.persona
        self._errand = errand
        self._question = without_separators(request.text)
        present = [peer for peer in briefing.peers if not peer.absence]
        self._maths = next((peer.name for peer in present if peer.kind == "wolfram"), "")
        self._has_figures = has_figures(request.text)
        self._finding = finding
        texts = [text for _, text in briefing.material.documents]
        if FIRST_PERSON.search(request.text) and not STORY.search(request.text):
            texts += briefing.memories
        self._has_files = bool(briefing.material.documents)
        self._text = without_separators("\n".join(texts))  # that the question may be about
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
        if self._errand.is_settled:
            return self._pass_on(self._errand.candidates[0].name)
        if self._finding and self._maths:
            return await self._start_working(transcript)
        if self._has_files or (self._text and self._errand.relevance < SURE):
            return await self._read(transcript)
        if self._is_problem() and self._maths and not self._errand.candidates:
            return await self._start_working(transcript)
        return await self._choose(transcript)

    def report(self, step: Act | Mistake) -> None:
        if isinstance(step, Mistake):
            self._misses += 1
        elif self._working and not self._working.add(self._sentence, step.actions[0].result):
            self._misses = MOST_MISSES

    def _is_problem(self) -> bool:
        follows_up = self._history and FOLLOW_UP.search(self._question)
        return bool(self._has_figures and (follows_up or STORY.search(self._question)))

    def _pass_on(self, agent: str) -> Act:
        return Act([Action(f"This is for {title(agent)}.", agent, self._request.text)])

    async def _read(self, transcript: Transcript) -> Step:
        """A reply may quote the text's figures. One with any other is worked out instead."""
        question = f"Text: {self._text}\nQuestion: {self._question or 'What does it say?'}"
        grammar = r'root ::= "Reply: " [^\n]{1,400}'
        if can_work := bool(self._maths and has_figures(self._text)):
            grammar += ' | "Calculate"'
        said = (await self._say(_prompt("reading", question), grammar=grammar)).text
        is_quoted = numbers_in(said) <= numbers_in(self._text)
        if (
            said.startswith("Reply: ")
            and is_quoted
            and not (can_work and asks_sum(self._question or self._text))
        ):
            return Finish(said.removeprefix("Reply: ").strip())
        if can_work:
            return await self._start_working(transcript)
        return await self._choose(transcript) if self._question else self._give_up(transcript)

    async def _choose(self, transcript: Transcript) -> Step:
        # The examples call the maths agent Wolfram, whatever the roster calls it.
        agents = {"Wolfram": self._maths} if self._maths else {}
        agents |= {title(peer.name): peer.name for peer in self._errand.candidates}
        choices = []
        if agents:
            names = " | ".join(map(json.dumps, agents))
            choices.append(rf'"Thought: " [^0-9=\n]{{3,80}} "\nAsk: " ({names})')
        # A question with a figure, or one that is clearly an agent's, is never answered by heart.
        if not self._has_figures and self._errand.relevance < SURE:
            choices.append(r'"Reply: " [^0-9\n]{1,300}')
        if not choices or self._misses:
            return self._give_up(transcript)
        # They follow the fixed examples, which the server has in its cache.
        examples = [
            (text, f"Thought: This is for {title(peer.name)}.\nAsk: {title(peer.name)}")
            for peer in reversed(self._errand.candidates)
            for text in [peer.example or peer.description[:LONGEST_DESCRIPTION]]
        ]
        examples += [(question, f"Reply: {answer}") for question, answer in self._history]
        messages = _prompt("choosing", self._question, examples, self._persona)
        said = (await self._say(messages, grammar="root ::= " + " | ".join(choices))).text
        if said.startswith("Reply: "):
            return Finish(said.removeprefix("Reply: ").strip())
        if (ask := re.fullmatch(r"Thought: (.*)\nAsk: (.*)", said)) and ask[2] in agents:
            if agents[ask[2]] == self._maths and self._is_problem():
                return await self._start_working(transcript)
            return Act([Action(ask[1], agents[ask[2]], self._request.text)])
        return Mistake("That is not a step.")

    async def _conclude(self, transcript: Transcript) -> Step:
        [action] = transcript.actions
        if action.output and action.agent != self._maths:
            return Finish(f"The final answer is from {title(action.agent)}:\n{action.output}")
        if result := action.result:
            read = action.output.splitlines()[0].removeprefix("Input: ").replace("`", "")
            solution = f"1. {action.thoughts} `{read}` gives {result}."
            return Finish(f"The final answer is {result}.\n{solution}", "The result answers it.")
        if self._has_figures and NOT_UNDERSTOOD.search(action.output):
            return await self._start_working(transcript)
        return self._give_up(transcript)

    async def _start_working(self, transcript: Transcript) -> Step:
        earlier = " ".join(text for exchange in self._history for text in exchange)
        context = numbers_in(f"{earlier} {self._text} {self._finding}")
        self._working = Working(numbers_in(self._question), context)
        return await self._work_on(self._working, transcript)

    async def _work_on(self, working: Working, transcript: Transcript) -> Step:
        if self._misses >= MOST_MISSES:
            return self._give_up(transcript)
        question = self._question
        if self._finding or self._text:
            question = f"{self._finding or self._text} {question}".strip()
        elif self._history and FOLLOW_UP.search(question):
            question = f"The last answer was {self._history[-1][1]} {question}"
        messages = _prompt("working", question, begun=working.text)
        held = {"grammar": AFTER_RESULT} if working.ends_in_result else {}
        said = await self._say(messages, stop=["="], **held)
        self._sentence = said.text
        if said.cut_off or not (is_conclusion(said.text) or ends_in_sum(said.text)):
            return await self._let_pass(said, working, transcript)
        if not is_conclusion(said.text):
            return self._next_sum(working, transcript)
        if 0 < len(working.results) <= SHORT_WORKING and working.unused and not self._reminded:
            self._reminded = True
            working.interject(PROMPTS["working"]["reminder"].format(number=working.unused[0]))
            return await self._work_on(working, transcript)
        if answer := working.answer_in(self._sentence):
            return Finish(_solution(answer, working, transcript), f"{ENDING} {answer}.")
        return Mistake("That answer is not a result.")

    async def _let_pass(self, said: Completion, working: Working, transcript: Transcript) -> Step:
        """An "=" after a name, as in "cost = 3 * 4" or in algebra, has nothing to work out yet."""
        if not working.add_aside(said.text if said.cut_off else f"{said.text.rstrip()} ="):
            self._misses = MOST_MISSES
        return await self._work_on(working, transcript)

    def _next_sum(self, working: Working, transcript: Transcript) -> Step:
        if not (found := working.sum_ending(self._sentence)):
            return Mistake("That is not a sum of known figures.")
        words, sum = found
        thought = " ".join(f"{words[:1].upper()}{words[1:]}".split())
        return checked(Act([Action(thought, self._maths, sum)]), transcript, self._peers)

    async def _say(self, messages: list[Message], **extra: Any) -> Completion:
        """After a miss it needs some chance, or it would only say the same again."""
        extra |= {"temperature": 0.7 if self._misses else 0, "seed": self._misses}
        budget = self._request.budget
        return await self._model.complete(messages, budget, max_tokens=TURN_TOKENS, extra=extra)

    def _give_up(self, transcript: Transcript) -> Finish:
        if transcript.actions and not (last := transcript.actions[-1]).result:
            lines = [x for x in last.output.splitlines() if not x.startswith(("Input:", "-#"))]
            why = last.failure or f"{title(last.agent)} replied: {' '.join(lines)}"
        elif self._maths:
            why = "I could not turn this into sums that I am sure of."
        else:
            absent = [f"{title(p.name)} {p.absence}" for p in self._peers if p.kind == "wolfram"]
            why = f"I do not calculate by myself, and {[*absent, 'there is no maths agent'][0]}."
        return Finish(giving_up(why))


async def warm_up(model: Model, persona: str) -> None:
    """Has the server read and cache the examples before anyone is waiting."""
    for prompt in (worked_examples("Hello"), _prompt("choosing", "Hello", persona=persona)):
        await model.complete(prompt, None, max_tokens=1)


def worked_examples(question: str) -> list[Message]:
    """The prompt for a word problem."""
    return _prompt("working", question)


def _prompt(
    name: str,
    question: str,
    examples: Sequence[Sequence[str]] = (),
    persona: str = "",
    begun: str = "",
) -> list[Message]:
    fixed = PROMPTS[name]
    return few_shot(
        f"{fixed['system']}\n{persona}", [*fixed["examples"], *examples], question, begun
    )


def _headline(answer: str) -> str:
    return answer.partition("\n")[0].removeprefix("The final answer is ")


def _solution(answer: str, working: Working, transcript: Transcript) -> str:
    sums = [action for action in transcript.actions if action.result]
    lines = [f"The final answer is {answer}."]
    for number, action in enumerate(sums, 1):
        lines.append(f"{number}. {action.thoughts} `{action.input}` = {action.result}")
    if working.unused:
        lines.append(f"-# My working does not use {', '.join(working.unused)}, so check it.")
    return "\n".join(lines)
