"""Lets a test that is written for separate bots run with one token.

People's "@Wolfram 2+2" is typed as "@Parley wolfram: 2+2", and messages are read without labels.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bots.speaker import label_in, without_label
from playground import Playground
from playground.people import Person


class Unlabelled:
    """A view of one of the shared bot's messages, which follows its edits."""

    def __init__(self, message):
        assert label_in(message.content) or not message.content, message
        self.original = message

    def __getattr__(self, name):
        return getattr(self.original, name)

    def __eq__(self, other):
        return self.id == other.id

    def __repr__(self):
        return repr(self.original)

    @property
    def content(self):
        return without_label(self.original.content)


class Responses(Sequence):
    def __init__(self, responses):
        self._responses = responses

    def __len__(self):
        return len(self._responses)

    def __getitem__(self, index):
        return list(map(Unlabelled, self._responses))[index]

    def __eq__(self, other):
        return list(self) == other


@dataclass(frozen=True)
class OneBotPerson(Person):
    sharers: dict  # the account of each agent, by name

    def _with_mentions(self, text):
        for found in re.finditer(r"`[^`]*`|(?<![\w<])@([\w-]+)[,:]? ?", text):
            if (name := (found[1] or "").lower()) in self.sharers:
                address = f"<@{self.sharers[name].user.id}> " + f"{name}: " * (name != "admin")
                text = address + text[: found.start()] + text[found.end() :]
                break
        return super()._with_mentions(text)

    async def _responses(self, interaction):
        responses = await super()._responses(interaction)
        is_shared = any(each.user is interaction.bot for each in self.sharers.values())
        return Responses(responses) if is_shared else responses


class OneBotPlayground(Playground):
    def __init__(self):
        self.sharers = {}
        super().__init__()

    def _person(self, user):
        return OneBotPerson(self.guild, self.messages, self.interactions, user, self.sharers)
