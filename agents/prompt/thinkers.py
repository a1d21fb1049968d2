"""How the owner's prompt is put to a model: alone, with agents to ask, or to a small model."""

from agents.controller import wording
from agents.controller.briefing import Briefing
from agents.controller.json_style import LONGEST_MEMORY, JsonThinker, question_with
from agents.controller.small_planner import SmallPlanner
from parley.agent import Request
from parley.completions import Message
from parley.errors import giving_up
from parley.model import Model
from parley.prompts import load_prompt
from react.loop import OPENING
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Transcript

MOST_TOKENS, SMALL_TOKENS = 2000, 250
SMALL_MEMORY = 500  # characters of an earlier question or answer


class Consulter(JsonThinker):
    prompt = load_prompt(__file__, "with_agents.jinja")

    async def think(self, transcript: Transcript) -> Step:
        """A strong persona makes a model forget the JSON, and its words are then the answer."""
        step = await super().think(transcript)
        is_prose = self._said.strip() and "{" not in self._said and not self._is_cut_off
        return Finish(self._said.strip()) if isinstance(step, Mistake) and is_prose else step


class Talker:
    """One model call, in plain words."""

    def __init__(self, model: Model, request: Request, briefing: Briefing) -> None:
        self._model = model
        self._budget = request.budget
        self._is_small = is_small = model.is_small
        longest = SMALL_MEMORY if is_small else LONGEST_MEMORY
        turns: list[tuple[str, object]] = [("system", briefing.persona)]
        for earlier in request.history[-2 if is_small else 0 :]:
            turns += [("user", earlier.question[:longest]), ("assistant", earlier.answer[:longest])]
        if is_small:
            turns.append(("user", "\n".join([*briefing.texts, request.text])))
        else:
            turns.append(("user", question_with(request.text, briefing)))
        self._messages: list[Message] = [{"role": role, "content": text} for role, text in turns]

    async def think(self, transcript: Transcript) -> Step:
        completion = await self._model.complete(
            self._messages,
            self._budget,
            max_tokens=SMALL_TOKENS if self._is_small else MOST_TOKENS,
            extra={"temperature": 0.2} if self._is_small else None,
        )
        if completion.refusal or not completion.text.strip():
            return Finish(giving_up(f"the model declined. {completion.refusal or ''}"))
        ending = "…\n-# That is as much as I may write at once." if completion.cut_off else ""
        return Finish(completion.text.strip() + ending)

    def report(self, step: Act | Mistake) -> None:
        """It takes no step but the last."""


class SmallConsulter(SmallPlanner):
    """A small model cannot both keep a persona and use tools, so a result is passed on as it is."""

    async def think(self, transcript: Transcript) -> Step:
        step = await super().think(transcript)
        if isinstance(step, Finish) and step.answer.startswith(OPENING):
            return Finish(f"The answer is{step.answer.removeprefix(OPENING)}", step.thought)
        return step

    @staticmethod
    def is_needed(text: str, briefing: Briefing) -> bool:
        names = [peer.name for peer in briefing.shown]
        has_maths = any(peer.kind == "wolfram" for peer in briefing.shown)
        is_sum = wording.has_figures(text) and wording.is_bare_sum(text)
        return bool(wording.addressed(text, names) or (has_maths and is_sum))
