"""/ask: a question for the controller, or for the agent that the person picks."""

from parley.commands import Command, Handover, Invocation, Parameter
from parley.store import Store


class AskCommand:
    def __init__(self, store: Store) -> None:
        self._store = store

    def command(self) -> Command:
        question = Parameter("question", "What you want to know")
        return Command("ask", "Ask the team a question", self._ask, [question], in_dms=True)

    async def _ask(self, call: Invocation) -> Handover:
        return Handover(call.arguments["question"])
