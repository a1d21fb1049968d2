"""An agent that is defined by the owner's prompt. It runs the controller's loop."""

from pydantic import Field

from agents.controller import Controller
from agents.roster import load_roster
from parley.agent import Peer, Request
from parley.errors import SetupError
from parley.roster import ROSTER, Entry, Options, Words, nearest
from parley.settings import Settings
from parley.store import Store


class PromptOptions(Options):
    prompt: str = Field(min_length=1)
    agents: Words | None = None  # whom it may ask


class PromptAgent(Controller):
    example = ""
    default_time_limit = 300
    leads = False
    options_type = PromptOptions

    def __init__(self, entry: Entry, settings: Settings, store: Store) -> None:
        super().__init__(entry, settings, store)
        self.description = entry.needed_description()
        options = entry.read_options(PromptOptions)
        self._persona = f"{options.prompt}\n{options.persona}".strip()
        self._may_ask = None if options.agents is None else [a.lower() for a in options.agents]
        if self._may_ask and ROSTER.exists():
            _check_names(entry, self._may_ask)

    async def _peers(self, request: Request) -> list[Peer]:
        """Lists the agents that this one may ask.

        They never include its caller, and include a controller only if the entry names it.
        """
        if self._may_ask == []:
            return []
        return [
            peer
            for peer in await request.chat.peers()
            if not peer.absence
            and peer.name != request.asker.agent
            and (peer.name in self._may_ask if self._may_ask else peer.kind != "controller")
        ]


def _check_names(entry: Entry, names: list[str]) -> None:
    known = [other.name for other in load_roster()]
    for name in sorted(set(names) - set(known)):
        raise SetupError(
            f'{entry.where("agents")}: there is no agent "{name}". {nearest(name, known)}'
        )


AGENT = PromptAgent
