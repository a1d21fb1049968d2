"""One request's conversation with the model, in a prompt that only grows at its end."""

import itertools
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from parley.agent import Exchange, Request
from parley.completions import Completion, LiveText, Message, turn
from parley.errors import giving_up
from parley.model import Model
from parley.model.tokens import ceiling, estimate, fitting_reservation, shortened
from react import messages
from react.continuation import CONTINUE, MOST_CONTINUATIONS, is_looping, joined, up_to_a_break
from react.messages import Brief, as_json
from react.steps import Act, Finish, Mistake, Step, answer_so_far, read_step
from react.tools import Tool, title
from react.transcript import Action, Transcript

LONGEST_REPLY, SHORTEST_REPLY = 4000, 500  # tokens. Some hosted models allow no more at once
LONGEST_ECHO = 300  # tokens of a faulty reply that the model is shown again
EARLIER_RESULT_SHARE = 20  # of the model's room, for a result of an earlier exchange
MOST_ACTIONS_RECALLED = 4  # of each
WORTH_KEEPING = 500  # characters of an answer that was interrupted
ANSWER_NOW = "Now give the person your answer, in plain text."
LAST_TURN = "You can make no more calls. Answer from what you have, and say what is missing."


class Conversation:
    def __init__(self, model: Model, request: Request, brief: Brief) -> None:
        self.notes: list[str] = []  # for the person, on the limits that shaped the answer
        self.unfinished = ""  # an answer that a limit or an outage interrupted
        self.models: list[str] = []  # that answered, in order
        self._model = model
        self._request = request
        self._brief = brief
        self._tools = [*brief.tools, *brief.other_tools]
        # Mistral's server demands ids of nine characters.
        self._ids = (f"call{number:05}" for number in itertools.count())
        self._said = ""
        self._is_last_turn = False
        self._exchanges: list[tuple[str, str]] = []  # the earlier questions and answers that fit
        question = messages.question(brief)
        left = max(model.room * 3 // 2 - estimate([question]), model.room // 2)
        self._before_question = [*self._opening(), *self._earlier(left)]
        self._messages = [*self._before_question, question]

    @staticmethod
    def fixed_prompts(brief: Brief) -> list[list[Message]]:
        """How each of its prompts begins, whatever the request and the day."""
        return [[messages.system_message(brief, "")]]

    def _opening(self) -> list[Message]:
        return [messages.system_message(self._brief, messages.circumstances(self._brief))]

    async def next_step(self, transcript: Transcript) -> Step:
        if transcript.actions and not self._is_last_turn and (limit := self._limit_ahead()):
            self._is_last_turn = True
            self.notes.append(f"This request is at its limit of {limit}, so I looked no further.")
            self._messages.append(turn("user", LAST_TURN))
        step = await self._think(transcript)
        return Mistake(ANSWER_NOW) if isinstance(step, Finish) and not step.answer else step

    def room_for(self, step: Act) -> int:
        """Tokens for each of the step's results, so that the request can still pay for a turn."""
        affordable = fitting_reservation(self._request.budget.tokens_left - self._longest_reply)
        spare = max(affordable - estimate(self._messages), SHORTEST_REPLY)
        return min(self._model.room, spare) // len(step.actions)

    def report(self, step: Act | Mistake) -> None:
        """Tells the model what came of its last step."""
        if isinstance(step, Act):
            self._messages += self._acted(step.actions, self.room_for(step))
        else:
            echo = turn("assistant", shortened(self._said, LONGEST_ECHO) or "{}")
            self._messages += [echo, turn("user", as_json({"Error": step.problem}))]

    async def _think(self, transcript: Transcript) -> Step:
        return await self._ask(self._messages, transcript)

    async def _ask(self, asked: list[Message], transcript: Transcript, **options: Any) -> Step:
        said = await self._complete(asked, answer_so_far, **options)
        self._said = "\n".join([said.text, *said.calls_as_json]).strip()
        if said.refusal:
            return Finish(giving_up(f"the model declined. {said.refusal}"))
        step = read_step(said, transcript, self._tools)
        if not said.cut_off or isinstance(step, Act):
            return step
        if said.tool_calls or not (begun := answer_so_far(said.text)):
            return Mistake("Your reply was cut off. Write it again, more briefly.")
        return Finish(await self._continue(asked, begun))

    async def _continue(self, asked: list[Message], text: str) -> str:
        """Has the model go on with an answer that its output cap cut off."""
        for _ in range(MOST_CONTINUATIONS):
            if is_looping(text):
                break
            self.unfinished, kept = text, up_to_a_break(text)
            going_on = [*asked, turn("assistant", kept), turn("user", CONTINUE)]
            said = await self._complete(going_on, partial(joined, kept))
            if said.refusal or said.tool_calls:
                break
            text = joined(kept, said.text)
            if not said.cut_off:
                self.unfinished = ""
                return text.strip()
        self.unfinished = ""
        self.notes.append("This is unfinished: it is as much as I may write at once.")
        return text.strip()

    async def _complete(
        self, asked: Sequence[Message], draft: Callable[[str], str], **options: Any
    ) -> Completion:
        """`draft` gives the text to show the person, from what the model has written so far."""
        live = LiveText()
        if show := self._request.show_draft:
            options["live"] = live
            show(lambda: draft(live.text))
        options |= {"tools": messages.native_tools(self._brief), "max_tokens": self._longest_reply}
        try:
            said = await self._model.complete(asked, self._request.budget, **options)
        except BaseException:  # a time limit arrives as a cancellation
            if len(begun := draft(live.text)) >= WORTH_KEEPING:
                self.unfinished = max(self.unfinished, begun, key=len)
            raise
        self.models += [said.model] if said.model and said.model not in self.models else []
        return said

    @property
    def _longest_reply(self) -> int:
        affordable = self._request.budget.tokens_left // 3
        return max(min(LONGEST_REPLY, self._model.room, affordable), SHORTEST_REPLY)

    def _limit_ahead(self) -> str:
        """The limit that would stop a turn after this one, if any would."""
        budget, turn_tokens = self._request.budget, ceiling(self._messages) + self._longest_reply
        if budget.tokens_left < estimate(self._messages) + turn_tokens:
            return "tokens"
        return "" if budget.steps_left > 0 else "steps"

    def _earlier(self, room: int) -> list[Message]:
        """The latest exchanges that fit. Half go at a time, since each change empties the cache.

        Each has its calls, or the model would learn that such requests need none.
        """
        kept: list[list[Message]] = []
        for earlier in self._request.history:
            quotes = [shortened(as_json(messages.pointed_at(q)), room // 6) for q in earlier.quoted]
            asked = "\n".join([*quotes, shortened(earlier.question, room // 2) or "(A file)"])
            turns, longest = [turn("user", asked)], room // EARLIER_RESULT_SHARE
            if actions := self._actions_of(earlier, longest)[-MOST_ACTIONS_RECALLED:]:
                turns += self._acted(actions, longest)
            answer = (earlier.transcript or {}).get("FinalAnswer") or earlier.answer  # no receipts
            answer = shortened(answer, max(room - estimate(turns), room // 4))
            kept.append([*turns, self._answered(answer)])
            self._exchanges.append((asked, answer))
            if sum(map(estimate, kept)) > room:
                while len(kept) > 1 and sum(map(estimate, kept)) > room // 2:
                    del kept[0], self._exchanges[0]
        return [message for turns in kept for message in turns]

    def _actions_of(self, earlier: Exchange, longest: int) -> list[Action]:
        """What another agent answered is shown as if that agent had been asked."""
        if earlier.agent:
            asked = shortened(earlier.question, longest)
            return [Action("", Tool(title(earlier.agent)), asked, earlier.answer)]
        tools, actions = {tool.name: tool for tool in self._tools}, []
        for each in (earlier.transcript or {}).get("Actions", []):
            tool, input = tools.get(each["Action"]) or Tool(each["Action"]), each["ActionInput"]
            input = shortened(input, longest) if tool.takes_text else input
            actions.append(
                Action(shortened(each["Thoughts"], longest), tool, input, each["ActionOutput"])
            )
        return [action for action in actions if action.output]

    def _acted(self, actions: Sequence[Action], room: int) -> list[Message]:
        step = "\n".join(as_json(messages.json_call(action)) for action in actions)
        return messages.results(actions, step, self._ids, room)

    def _answered(self, answer: str) -> Message:
        return turn("assistant", answer)
