"""How a small model is prompted: a line or two a turn, after worked examples, under a grammar.

Such a model writes slowly and copies badly, so it only chooses calls and picks the result that
answers the question. Code writes the worked solution from what was really asked and replied.
"""

import re
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path

import yaml

from agents.controller import line_grammar
from parley.agent import Exchange, Peer, Request
from parley.model import Message, Model
from react.reading import checked, numbers_in
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript, title

PROMPT = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
TURN_TOKENS = 160
MOST_CALLS = 5  # past this a small model is wandering, at several seconds a call
MOST_MISSES = 2
LONGEST_VALUE = 40  # a longer result goes by a name, which is quicker to copy
LONGEST_OUTPUT = 600


class LineThinker:
    def __init__(self, model: Model, request: Request, peers: Sequence[Peer], persona: str) -> None:
        self._model = model
        self._request = request
        self._peers = peers
        # The examples call the maths agent Wolfram, whatever the roster calls it.
        present = [peer for peer in peers if not peer.absence]
        maths = next((peer.name for peer in present if peer.kind == "wolfram"), None)
        self._agents = {"Wolfram" if p.name == maths else title(p.name): p for p in present}
        self._values: dict[str, str] = {}  # each result as the model sees it, and in full
        self._in_words = False  # whether the last reply was prose rather than a result
        self._misses = 0
        self._stuck = False
        self._said = ""

        self._messages = _opening(persona)
        for name, peer in self._agents.items():
            if peer.kind != "wolfram":
                self._add("system", f"You can also ask {name}: {peer.description}")
        self._numbers = numbers_in(request.text)
        for earlier in request.history[-2:]:
            self._recall(earlier)
        self._add("user", request.text)

    async def think(self, transcript: Transcript) -> Step:
        choices = self._choices(transcript)
        if not choices:
            return Finish(f"I don't know: {self._obstacle(transcript)}")
        completion = await self._model.complete(
            self._messages,
            self._request.budget,
            max_tokens=TURN_TOKENS,
            extra={"grammar": line_grammar.grammar(choices), "temperature": 0},
        )
        self._said = completion.text.strip()
        if completion.cut_off:
            return Mistake("That was too long.")
        return self._read(transcript)

    def report(self, step: Act | Mistake) -> None:
        if isinstance(step, Mistake):
            # Asked again, it would only say the same. It is left the choice of an answer.
            self._stuck = True
            return
        [action] = step.actions
        self._add("assistant", self._said)
        value = _result_in(action.output)
        is_maths = "Wolfram" in self._agents and self._agents["Wolfram"].name == action.agent
        self._in_words = bool(action.output) and not is_maths
        if value and is_maths:
            shown = (
                value if len(value) <= LONGEST_VALUE else f"[result {'ABCDE'[len(self._values)]}]"
            )
            self._values[shown] = value
            self._misses = 0
            news = f"Result: {shown}"
        elif self._in_words:
            news = f"Result: {action.output[:LONGEST_OUTPUT]}"
        else:
            self._misses += 1
            news = f"Error: {_complaint(action)[:LONGEST_OUTPUT]}"
        self._numbers |= numbers_in(news)
        self._add("user", news)

    def _choices(self, transcript: Transcript) -> list[str]:
        choices = []
        spent = len(transcript.actions) >= MOST_CALLS or self._misses >= MOST_MISSES
        if self._agents and not self._stuck and not spent:
            choices.append(line_grammar.call(list(self._agents), self._numbers))
        if not transcript.actions:
            # A question with a number in it is never answered from the model's head.
            if not self._stuck and not re.search(r"(?<!\w)\d", self._request.text):
                choices.append(line_grammar.reply())
        elif self._in_words:
            choices.append(line_grammar.answer_in_words(self._numbers))
        elif self._values and not self._misses:
            choices.append(line_grammar.answer(list(self._values)))
        return choices

    def _read(self, transcript: Transcript) -> Step:
        said = self._said
        if call := re.fullmatch(r"Thought: (.*)\n([\w-]+): (.*)", said):
            agent = self._agents[call[2]].name if call[2] in self._agents else call[2]
            action = Action(call[1].strip(), agent, self._in_full(call[3].strip(), "({})"))
            return checked(Act([action]), transcript, self._peers)
        if said.startswith("Reply: "):
            return Finish(said.removeprefix("Reply: "))
        if said.startswith("Answer: "):
            answer = self._in_full(said.removeprefix("Answer: "), "{}").rstrip(".")
            return Finish(f"The final answer is {answer}.\n{_working(transcript)}", said)
        return Mistake("That is not a step.")

    def _in_full(self, text: str, form: str) -> str:
        for shown, value in self._values.items():
            if shown != value:
                text = text.replace(shown, form.format(value))
        return text

    def _obstacle(self, transcript: Transcript) -> str:
        if transcript.actions:
            last = transcript.actions[-1]
            return last.failure or f"{title(last.agent)} replied: {_complaint(last)}"
        if self._agents:
            return "I could not turn this into a calculation."
        absent = [f"{title(peer.name)} {peer.absence}" for peer in self._peers]
        return f"I do not calculate by myself, and {'; '.join(absent) or 'there is no agent here'}."

    def _recall(self, earlier: Exchange) -> None:
        """Shows an earlier run in the form of the examples, or the model would stop calling."""
        self._add("user", earlier.question[:LONGEST_OUTPUT])
        actions = (earlier.transcript or {}).get("Actions", [])
        for action in actions:
            result = (_result_in(action["ActionOutput"]) or action["ActionOutput"])[:LONGEST_OUTPUT]
            call = f"Thought: {action['Thoughts']}\n{action['Action']}: {action['ActionInput']}"
            self._add("assistant", call[:LONGEST_OUTPUT])
            self._add("user", f"Result: {result}")
            self._numbers |= numbers_in(result)
        answer = earlier.answer.partition("\n")[0].removeprefix("The final answer is ")
        answer = answer[:LONGEST_OUTPUT]
        self._add("assistant", f"Answer: {answer.rstrip('.')}" if actions else f"Reply: {answer}")
        self._numbers |= numbers_in(earlier.question)

    def _add(self, role: str, content: str) -> None:
        # llama.cpp would read <|im_end|> in a person's text as the end of their turn.
        self._messages.append({"role": role, "content": content.replace("<|", "< |")})


async def warm_up(model: Model, persona: str) -> None:
    """Has the server read and cache the examples before anyone is waiting."""
    messages = [*_opening(persona), {"role": "user", "content": "Hello"}]
    await model.complete(messages, None, max_tokens=1)


def _opening(persona: str) -> list[Message]:
    messages: list[Message] = [
        {"role": "system", "content": f"{PROMPT['system']} {persona}".strip()}
    ]
    for example in PROMPT["examples"]:
        turns = zip(cycle(["user", "assistant"]), example)
        messages += [{"role": role, "content": content} for role, content in turns]
    return messages


def _result_in(output: str) -> str | None:
    found = re.search(r"^Result: (.+)", output, re.MULTILINE)
    return found[1] if found else None


def _complaint(action: Action) -> str:
    lines = [line for line in action.output.splitlines() if not line.startswith(("Input:", "-#"))]
    return action.failure or " ".join(lines)


def _working(transcript: Transcript) -> str:
    lines = []
    for action in transcript.actions:
        if value := _result_in(action.output):
            lines.append(f"{action.thoughts} `{action.input.replace('`', '')}` gives {value}.")
        elif action.output and not action.output.startswith("Input:"):
            lines.append(f"{action.thoughts} {title(action.agent)} replied: {_complaint(action)}")
    return "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
