"""Leads a small model through a question's errands in turn, and puts their answers together."""

from dataclasses import replace

from agents.controller import wording
from agents.controller.briefing import Briefing
from agents.controller.small_errands import Errand, plan
from agents.controller.small_style import SmallThinker
from parley.agent import Request
from parley.errors import GIVING_UP
from parley.model import Model
from react.loop import OPENING
from react.steps import Act, Finish, Mistake, Step
from react.transcript import Transcript, title

LONGEST_FINDING = 400  # characters of one agent's result that the next errand may build on


class SmallPlanner:
    def __init__(self, model: Model, request: Request, briefing: Briefing) -> None:
        self._model = model
        self._request = request
        self._briefing = briefing
        self._errands: list[Errand] = []
        self._answers: list[Finish] = []
        self._builds_on_last = False

    async def think(self, transcript: Transcript) -> Step:
        if not self._errands:
            if wording.only_informs(self._request.text):
                return Finish("I will remember that.")
            self._errands = await plan(self._request.text, self._briefing)
            self._begin(self._errands[0], "")
        while isinstance(step := await self._thinker.think(self._part), Finish):
            self._answers.append(step)
            if len(self._answers) == len(self._errands):
                return self._together()
            errand, finding = self._errands[len(self._answers)], ""
            self._builds_on_last = bool(
                wording.FOLLOW_UP.search(errand.text) and not errand.candidates
            )
            if self._builds_on_last:
                if step.answer.startswith(GIVING_UP):
                    return step
                finding = self._finding(step)
            self._begin(errand, finding)
        if isinstance(step, Act):
            self._part.actions += step.actions
        return step

    def report(self, step: Act | Mistake) -> None:
        self._thinker.report(step)

    def _begin(self, errand: Errand, finding: str) -> None:
        request = replace(self._request, text=errand.text)
        self._thinker = SmallThinker(self._model, request, self._briefing, errand, finding)
        self._part = Transcript(errand.text)

    def _finding(self, finish: Finish) -> str:
        if not self._part.actions:
            return f"{self._part.question} {finish.answer}"
        last = self._part.actions[-1]
        said = " ".join(line for line in last.output.splitlines() if not line.startswith("-#"))
        return f"{self._part.question}\n{title(last.agent)} says: {said[:LONGEST_FINDING]}\n"

    def _together(self) -> Finish:
        if len(self._answers) == 1:
            return self._answers[0]
        texts = [finish.answer.removeprefix(f"{OPENING} ") for finish in self._answers]
        if all(text.startswith(GIVING_UP) for text in texts):
            return self._answers[0]
        sections = [
            f"**{errand.text}**\n{text[:1].upper()}{text[1:]}"
            for errand, text in zip(self._errands, texts, strict=True)
        ]
        headline = "below, part by part."
        if self._builds_on_last and not texts[-1].startswith(GIVING_UP):
            headline = texts[-1].partition("\n")[0]
        return Finish("\n".join([f"{OPENING} {headline}", *sections]), "Each part is answered.")
