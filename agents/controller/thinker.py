"""The conversation with the model: JSON steps under a schema, in a prompt that only grows."""

from dataclasses import replace

from agents.controller import messages
from agents.controller.briefing import Briefing
from agents.controller.checking import miscopied_figure, unchecked_figures, with_result_recopied
from agents.controller.schema import WORD_PROBLEM, step_schema
from agents.controller.working import Working
from parley.agent import Request
from parley.completions import turn
from parley.errors import giving_up
from parley.model import Model
from react.reading import read_step
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Action, Transcript, title

LONGEST_ECHO = 1000  # characters of a faulty reply that the model is shown again
LONGEST_WORKING = 600  # tokens
CUT_OFF = "…\n-# That is as much as I may write at once."


class JsonThinker:
    def __init__(self, model: Model, request: Request, briefing: Briefing, is_formal: bool) -> None:
        self.unchecked: list[str] = []  # the answer's computed figures that no tool returned
        self._model = model
        self._request = request
        self._briefing = briefing
        self._is_formal = is_formal
        self._schema = step_schema(briefing)
        self._messages = messages.for_steps(request, briefing)
        self._said = ""
        self._written = ""  # an answer in plain text. It is reused until there is a new result
        self._has_sent_back = False
        self._has_queried_copy = False
        self._working: Working | None = None
        # The call that checks the working's sums, until its result is read.
        self._check: Action | None = None

    async def think(self, transcript: Transcript) -> Step:
        step = self._confirmed() or await self._next_step(transcript)
        is_problem = isinstance(step, Finish) and step.kind == WORD_PROBLEM
        if is_problem and self._briefing.maths and not (self._working or transcript.actions):
            step = await self._work_out(self._briefing.maths)
        if isinstance(step, Finish) and not step.answer:
            self._written = self._written or await self._write(transcript, step.kind)
            step = replace(step, answer=self._written)
            self._said = messages.answered(step.thought, step.answer)["content"]
        if isinstance(step, Act) and not (transcript.actions or self._has_queried_copy):
            return self._copied_rightly(step)
        return self._checked(step, transcript) if isinstance(step, Finish) else step

    def report(self, step: Act | Mistake) -> None:
        if isinstance(step, Mistake):
            echo = turn("assistant", self._said[:LONGEST_ECHO] or "{}")
            self._messages += [echo, messages.error(step.problem)]
        else:
            longest = self._briefing.room // len(step.actions)
            self._messages += messages.acted(step.actions, self._briefing, longest)
            self._written = ""

    async def _next_step(self, transcript: Transcript) -> Step:
        said = await self._model.complete(self._messages, self._request.budget, schema=self._schema)
        is_stuck = said.text == self._said and any(each.output for each in transcript.actions)
        self._said = text = said.text
        if said.refusal:
            return Finish(giving_up(f"the model declined. {said.refusal}"))
        step = read_step(text, transcript, self._briefing.peers)
        if said.cut_off and not isinstance(step, Act):
            return Mistake("Your reply was cut off. Write it again, more briefly.")
        if isinstance(step, Mistake) and is_stuck:
            return Finish("")  # it can still put its results into words
        is_prose = text.strip() and not text.lstrip().startswith(("{", "```json"))
        if isinstance(step, Mistake) and is_prose and not self._is_formal:
            return Finish(text.strip())  # a strong persona makes a model forget the JSON
        return step

    async def _work_out(self, maths: str) -> Step:
        """A small model reasons far better in prose than in JSON, but its sums need checking."""
        asked = messages.for_working(self._request, self._briefing)
        said = await self._model.complete(asked, self._request.budget, max_tokens=LONGEST_WORKING)
        self._working = working = Working(said.text.strip())
        if said.cut_off or not working.text:
            return Mistake(f"Send {title(maths)} the calculation instead.")
        if expression := working.expression(self._request.text):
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
        said = await self._model.complete(asked, self._request.budget)
        if said.refusal or not said.text.strip():
            return giving_up(f"the model declined. {said.refusal or ''}")
        return said.text.strip() + (CUT_OFF if said.cut_off else "")

    def _copied_rightly(self, step: Act) -> Act | Mistake:
        """Sends back a miscopied figure, whose exact result would look like the right answer."""
        inputs = "\n".join(action.input for action in step.actions)
        if not (slip := miscopied_figure(inputs, self._request.text)):
            return step
        self._has_queried_copy, self._check = True, None
        return Mistake(f"You wrote {slip[0]}, but the person wrote {slip[1]}. Ask again.")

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
            result, question = transcript.actions[-1].result, self._request.text
            answer = with_result_recopied(finish.answer, figures[0], result, question)
            if answer != finish.answer:
                return replace(finish, answer=answer)
        self.unchecked = figures
        return finish
