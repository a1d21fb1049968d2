"""The conversation with the model: JSON steps under a schema, in a prompt that only grows."""

import json
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from agents.controller import messages
from agents.controller.briefing import Briefing
from agents.controller.checking import (
    assumed_figures,
    copies_an_example,
    miscopied_figure,
    unchecked_figures,
    with_result_recopied,
)
from agents.controller.continuing import CONTINUE, is_looping, joined, up_to_a_break
from agents.controller.relaying import planner_got_it_all, planners_replies
from agents.controller.schema import ANSWER_SCHEMA, KNOWLEDGE, native_tools, step_schema
from agents.controller.working import Working, may_be_a_story, needs_working
from parley.agent import Request
from parley.completions import Completion, LiveText, Message, turn
from parley.errors import giving_up
from parley.model import Model
from parley.model.json_objects import unfinished_string
from react.reading import read_step, read_tool_calls
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript, title

LONGEST_ECHO = 1000  # characters of a faulty reply that the model is shown again
LONGEST_WORKING = 600  # tokens
STEP_BEGINS = re.compile(r'\{\s*"(Step|Kind|Question|Thoughts?|Actions?|Final ?\w+)"', re.I)
WORTH_CONTINUING = 500  # characters. A shorter answer that was cut off is written again
MOST_CONTINUATIONS = 2
CUT_OFF = "\n-# This is unfinished: it is as much as I may write at once."


class JsonThinker:
    def __init__(self, model: Model, request: Request, briefing: Briefing, is_formal: bool) -> None:
        self.unchecked: list[str] = []  # the answer's computed figures that no tool returned
        self.assumed: list[str] = []  # figures of a sum that the documents did not give
        self.unfinished = ""  # an answer that a limit or an outage interrupted
        self.models: list[str] = []  # that answered, in order
        self._model = model
        self._request = request
        self._briefing = briefing
        self._problem = "\n".join([*(quote.text for quote in briefing.quoted[-1:]), request.text])
        self._is_formal = is_formal
        self._messages = messages.for_steps(request, briefing)
        self._said = ""
        self._written = ""  # an answer in plain text. It is reused until there is a new result
        self._has_sent_back = False
        self._has_queried_copy = False
        self._queried_guesses: set[bool] = set()  # by whether there were results then
        self._working: Working | None = None
        # The call that checks the working's sums, until its result is read.
        self._check: Action | None = None

    async def think(self, transcript: Transcript) -> Step:
        if planner_got_it_all(self._request.text, transcript, peers := self._briefing.peers):
            return Finish("\n".join(planners_replies(transcript, peers)), "Planner has answered.")
        is_first = not (self._working or transcript.actions)
        asks_for_type = is_first and self._model.is_local and may_be_a_story(self._problem)
        schema = step_schema(self._briefing, asks_for_type)
        step = self._confirmed() or await self._next_step(transcript, schema)
        if is_first and self._briefing.maths and needs_working(step, self._problem):
            step = await self._work_out(self._briefing.maths)
        if isinstance(step, Finish) and not step.answer and self._briefing.material.excerpts:
            # This prompt is in the cache. The one for plain text would have to be read anew.
            step = await self._next_step(transcript, ANSWER_SCHEMA)
        if isinstance(step, Finish) and not step.answer:
            self._written = self._written or await self._write(transcript, step.kind)
            step = replace(step, answer=self._written)
            self._said = messages.answered(step.thought, step.answer)["content"]
        if isinstance(step, Act) and not (transcript.actions or self._has_queried_copy):
            step = self._copied_rightly(step)
        if isinstance(step, Act):
            given = transcript, self._request, self._briefing
            if any(copies_an_example(action, *given) for action in step.actions):
                return Mistake("That is only an example. Answer the person's own request.")
            return self._not_guessed(step, transcript)
        return self._checked(step, transcript) if isinstance(step, Finish) else step

    def report(self, step: Act | Mistake) -> None:
        if isinstance(step, Mistake):
            echo = turn("assistant", self._said[:LONGEST_ECHO] or "{}")
            self._messages += [echo, messages.error(step.problem)]
        else:
            longest = self._briefing.room // len(step.actions)
            self._messages += messages.acted(step.actions, self._briefing, longest)
            self._written = ""

    async def _next_step(self, transcript: Transcript, schema: dict[str, Any]) -> Step:
        form = {"schema": schema, "tools": native_tools(self._briefing)}
        said = await self._complete(self._messages, _answer_so_far, **form)
        text = said.text or json.dumps(said.tool_calls)
        is_stuck = text == self._said and any(each.output for each in transcript.actions)
        self._said = text
        if said.refusal:
            return Finish(giving_up(f"the model declined. {said.refusal}"))
        peers = self._briefing.peers
        if said.tool_calls:
            step = read_tool_calls(said, transcript, peers)
        elif said.had_tools and not STEP_BEGINS.search(text):
            step = Finish(text.strip())
        else:
            step = read_step(text, transcript, peers)
        if said.cut_off and not isinstance(step, Act):
            if len(begun := _answer_so_far(said.text)) < WORTH_CONTINUING or is_looping(begun):
                return Mistake("Your reply was cut off. Write it again, more briefly.")
            asked = messages.for_writing(
                self._request, self._briefing, transcript.actions, KNOWLEDGE
            )
            return Finish(await self._continue(asked, begun))
        if isinstance(step, Mistake) and is_stuck:
            return Finish("")  # it can still put its results into words
        if isinstance(step, Mistake) and _is_prose(said.text) and not self._is_formal:
            return Finish(text.strip())  # a strong persona makes a model forget the JSON
        return step

    async def _complete(
        self, asked: list[Message], draft: Callable[[str], str] | None = None, **options: Any
    ) -> Completion:
        """`draft` gives the text to show the person, from what the model has written so far."""
        live = LiveText()
        if draft and (show := self._request.show_draft):
            options["live"] = live
            show(lambda: draft(live.text))
        try:
            said = await self._model.complete(asked, self._request.budget, **options)
        except BaseException:  # a time limit arrives as a cancellation
            if draft and len(begun := draft(live.text)) >= WORTH_CONTINUING:
                self.unfinished = max(self.unfinished, begun, key=len)
            raise
        self.models += [said.model] if said.model and said.model not in self.models else []
        return said

    async def _work_out(self, maths: str) -> Step:
        """A small model reasons far better in prose than in JSON, but its sums need checking."""
        asked = messages.for_working(self._request, self._briefing)
        said = await self._complete(asked, max_tokens=LONGEST_WORKING)
        self._working = working = Working(said.text.strip())
        if said.cut_off or not working.text:
            return Mistake(f"Send {title(maths)} the calculation instead.")
        if expression := working.expression(self._problem):
            self._check = Action(working.reasoning, maths, expression)
            return Act([self._check])
        self._said = messages.answered(working.reasoning, working.conclusion)["content"]
        return Finish(working.conclusion, working.reasoning)

    def _confirmed(self) -> Finish | None:
        """The working's own conclusion, if the maths agent has just come to the same figure."""
        check, self._check = self._check, None
        if check and self._working and self._working.comes_to(check.result):
            return Finish(self._working.conclusion, "The result bears out my working.")
        return None

    async def _write(self, transcript: Transcript, kind: str) -> str:
        """Models write better, and a small one knows more, outside a JSON string."""
        asked = messages.for_writing(self._request, self._briefing, transcript.actions, kind)
        said = await self._complete(asked, str)
        if said.refusal or not said.text.strip():
            return giving_up(f"the model declined. {said.refusal or ''}")
        return await self._continue(asked, said.text) if said.cut_off else said.text.strip()

    async def _continue(self, asked: list[Message], text: str) -> str:
        """Has the model go on with an answer that its output cap cut off."""
        for _ in range(MOST_CONTINUATIONS):
            if is_looping(text):
                break
            self.unfinished, kept = text, up_to_a_break(text)
            going_on = [*asked, turn("assistant", kept), turn("user", CONTINUE)]
            said = await self._complete(going_on, partial(joined, kept))
            if said.refusal:
                break
            text = joined(kept, said.text)
            if not said.cut_off:
                self.unfinished = ""
                return text.strip()
        self.unfinished = ""
        return text.strip() + "…" + "\n```" * (text.count("```") % 2) + CUT_OFF

    def _copied_rightly(self, step: Act) -> Act | Mistake:
        """Sends back a miscopied figure, whose exact result would look like the right answer."""
        inputs = "\n".join(action.input for action in step.actions)
        if not (slip := miscopied_figure(inputs, self._problem)):
            return step
        self._has_queried_copy, self._check = True, None
        return Mistake(f"You wrote {slip[0]}, but the person wrote {slip[1]}. Ask again.")

    def _not_guessed(self, step: Act, transcript: Transcript) -> Act | Mistake:
        """Sends back a sum with a figure that nobody gave, once before results and once after."""
        briefing, has_results = self._briefing, bool(transcript.actions)
        if not (librarian := briefing.of_kind("librarian")):
            return step
        has_looked_up = any(action.agent == librarian for action in transcript.actions)
        sums = "\n".join(each.input for each in step.actions if each.agent == briefing.maths)
        assumed = assumed_figures(sums, transcript, self._request, briefing)
        if not assumed or (has_results and not has_looked_up):
            return step
        if has_results in self._queried_guesses:
            self.assumed += assumed * has_looked_up
            return step
        self._queried_guesses.add(has_results)
        self._check, self._said = None, ""  # shown its guess, the model would use it again
        if has_looked_up:
            return Mistake("Calculate with only the person's figures and the documents' own.")
        return Mistake(
            "That used a figure which the person did not give. Never guess a price or another "
            f'fact of this server: take a "server documents" step, and ask {title(librarian)}. '
            "Only if the figure is common knowledge, send the calculation."
        )

    def _checked(self, finish: Finish, transcript: Transcript) -> Finish | Mistake:
        briefing = self._briefing
        figures = unchecked_figures(finish, transcript, self._request, briefing, self._is_formal)
        if figures and not self._has_sent_back and (briefing.maths or transcript.actions):
            self._has_sent_back = True
            remedy = f"Ask {title(briefing.maths)} to calculate it" if briefing.maths else "Ask"
            advice = f"{remedy}, then answer."
            results = "\n".join(action.result for action in transcript.actions)
            if slip := miscopied_figure("\n".join(figures), results):
                advice = f"If you meant the result, {slip[1]}, copy it exactly. Otherwise: {advice}"
            return Mistake(f"No agent returned {', '.join(figures)}. {advice}")
        if len(figures) == 1 and transcript.actions:
            result, question = transcript.actions[-1].result, self._problem
            answer = with_result_recopied(finish.answer, figures[0], result, question)
            if answer != finish.answer:
                return replace(finish, answer=answer)
        self.unchecked = figures
        return finish


def _is_prose(text: str) -> bool:
    return bool(text.strip()) and not text.lstrip().startswith(("{", "```json"))


def _answer_so_far(step: str) -> str:
    if begins := STEP_BEGINS.search(step):
        return unfinished_string(step[begins.start() :], "FinalAnswer") or ""
    return "" if step.lstrip().startswith(("{", "```")) and len(step) < 30 else step
