"""How a small model is prompted. It reads slowly, rambles, and cannot plan a call in JSON.

So both sides continue one script, a line at a time and under a grammar, and it is code that takes
the sums in a solution to the maths agent.
"""

import re
from collections.abc import Sequence
from pathlib import Path

import yaml

from agents.society.record import Record
from agents.society.style import MOST_CALLS, Style, carry_out
from agents.society.turns import DONE, read_instruction
from parley.agent import Chat
from parley.completions import few_shot
from react.reading import numbers_in
from react.transcript import Action

PROMPTS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
LINE_TOKENS = 80
REMEMBERED_ROUNDS = 12  # what fits in its context beside the longest task

# In a grammar. The point in 2.5 ends no sentence.
SENTENCE = r'[^\n.!?] ([^\n.!?] | "." [0-9]){1,200} [.!?] [")]?'
STEP = r"[a-zA-Z] [^\n.,]{1,40}"
ROLE = r'[A-Z] [a-z]{1,15} (" " [A-Z] [a-z]{1,15}){0,2}'

_FIGURE = r"\$?\d+(?:,\d{3})*(?:\.\d+)?"
SUM = re.compile(
    rf"(?<![\w.,)])(?<![-+*/×^] )(?<![-+*/×^])({_FIGURE}(?: ?[-+*/×x^] ?{_FIGURE})+) ?= ?\$?"
    rf"(-?{_FIGURE})(?![\d,.]* ?[-+*/×^] ?\d)"
)


class SmallStyle(Style):
    needs_plan = True

    async def choose_roles(self, record: Record) -> tuple[str, str]:
        said = await self._say("roles", record.task, grammar=f'{ROLE} " and " {ROLE}')
        user, _, assistant = said.partition(" and ")
        return user, assistant

    async def specify(self, record: Record) -> str:
        said = await self._say("specify", record.task, grammar=SENTENCE)
        keeps_figures = set(numbers_in(record.task)) <= set(numbers_in(said))
        return said if keeps_figures else ""

    async def plan(self, record: Record) -> str:
        grammar = f'" " {STEP} (", " {STEP}){{1,4}} "."'
        return await self._say("script", _heading(record), "Steps:", grammar)

    async def judge(self, record: Record, options: Sequence[str]) -> str:
        lines = [f"{n}. {read_instruction(option).text}" for n, option in enumerate(options, 1)]
        question = "\n".join([f"Task: {record.task}", *lines])
        return await self._say("critic", question, grammar=f"[1-{len(options)}]")

    async def instruct(self, record: Record, correction: str, others: Sequence[str]) -> str:
        # It would read past a person's note, so the note itself is made the instruction.
        if (notes := record.notes_before(record.next_round)) and not (correction or others):
            return f"Instruction: {PROMPTS['script']['steering']} {' '.join(notes)}"
        script = _script(record, correction)
        verdict = f' | "{DONE}"' if record.rounds else ""
        grammar = rf'"\n" ("Instruction: " {SENTENCE}{verdict})'
        seed = len(others) + bool(correction)
        return (await self._say("script", _heading(record), script, grammar, seed)).strip()

    async def solve(self, record: Record, message: str, chat: Chat | None) -> str:
        correction = message.partition("\n")[0][6:] if message.startswith("Note: ") else ""
        script = f"{_script(record, correction)}\n{_order(message)}\nSolution:".lstrip()
        grammar = f'" " {SENTENCE} (" " {SENTENCE})? "\\n"?'
        said = await self._say("script", _heading(record), script, grammar, seed=bool(correction))
        if chat and SUM.search(said):
            said = await self._with_true_sums(said, chat)
        return said.strip()

    async def _with_true_sums(self, said: str, chat: Chat) -> str:
        """Whatever follows a wrong sum rests on it, so the solution ends at the first."""
        maths = [p.name for p in await chat.peers() if p.kind == "wolfram" and not p.absence]
        for found in list(SUM.finditer(said))[: MOST_CALLS if maths else 0]:
            query = re.sub("[$,]", "", found[1]).replace("x", "*")
            await carry_out(action := Action("Check this sum.", maths[0], query), chat)
            if action.result and action.result.replace(",", "") != re.sub("[$,]", "", found[2]):
                unit = re.match(r"(?: [a-z]+)?(?=[.!]?\s*$)", said[found.end() :])
                return f"{said[: found.start(2)]}{action.result}{unit[0] if unit else ''}."
        return said

    async def _say(
        self, name: str, question: str, begun: str = "", grammar: str = "", seed: int = 0
    ) -> str:
        """A seed leaves it some chance, or a second attempt would be the same as the first."""
        system = f"{PROMPTS[name]['system']} {self._persona}"
        messages = few_shot(system, PROMPTS[name]["examples"], question, begun)
        extra = {
            "temperature": 0.9 if seed else 0,
            "seed": int(seed),
            "grammar": f"root ::= {grammar}",
        }
        completion = await self._complete(messages, LINE_TOKENS, extra)
        said = completion.text
        if (
            name == "script"
        ):  # a server that ignores the grammar lets it write the other side's line too
            said = said.strip().partition("\n")[0]
        whole_sentences = re.match(r".*[.!?](?=\s)", said, re.S)
        return whole_sentences[0] if completion.cut_off and whole_sentences else said


def _heading(record: Record) -> str:
    return f"{record.user_role} instructs {record.assistant_role}.\nTask: {record.task}"


def _script(record: Record, correction: str) -> str:
    lines = [f"Steps: {record.plan}"] if record.plan else []
    for round in record.rounds[-REMEMBERED_ROUNDS:]:
        lines += [_order(round.user), f"Solution: {round.solution}"]
    return "\n".join([*lines, f"Note: {correction}"] if correction else lines)


def _order(message: str) -> str:
    instruction = read_instruction(message)
    return f"Instruction: {instruction.text} {instruction.input}".strip()
