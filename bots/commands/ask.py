"""/ask: a question for the controller, or for the agent that the person picks."""

from parley.commands import Command, Handover, Invocation, Parameter
from parley.store import Store


class AskCommand:
    def __init__(self, store: Store) -> None:
        self._store = store

    def command(self) -> Command:
        parameters = [
            Parameter("question", "What you want to know"),
            Parameter("agent", "Who is to answer", required=False, suggest=self._online),
        ]
        return Command("ask", "Ask the team a question", self._ask, parameters, in_dms=True)

    async def _online(self) -> list[str]:
        return sorted(bot.name for bot in await self._store.directory.listings() if bot.online)

    async def _ask(self, call: Invocation) -> Handover:
        agent = call.arguments.get("agent", "").strip(" @:").lower()
        return Handover(call.arguments["question"], agent)
