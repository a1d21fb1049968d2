"""`#1` in an action's input stands for the result of the first action of the same step."""

import re
from collections.abc import Mapping

from parley.errors import CallFailed
from react.transcript import Action

REFERENCE = re.compile(r"(?<![\w&<#])#([1-9])(?!\w|\.\d)")
LONGEST_VALUE = 200


def link(actions: list[Action], earlier: list[Action], question: str) -> None:
    """Notes what each action needs. A `#1` that the person wrote, as in "issue #1", is text."""
    literal = set(REFERENCE.findall(question))
    real = {action.gist: action for action in earlier}  # since a repeated call is not made again
    before: dict[str, Action] = {}
    for number, action in enumerate(actions, 1):
        wanted = set(REFERENCE.findall(action.input)) - literal
        action.needs = {key: before[key] for key in wanted if key in before}
        before[str(number)] = real.setdefault(action.gist, action)


def fill_in(text: str, needs: Mapping[str, Action]) -> str:
    """Raises CallFailed if a result is not one value."""

    def value(reference: re.Match[str]) -> str:
        if not (source := needs.get(reference[1])):
            return reference[0]
        result = source.result.removeprefix("≈ ").partition(" ≈ ")[0]
        found = result or source.output.strip()
        if not found or "\n" in found or len(found) > LONGEST_VALUE:
            raise CallFailed(f"Not asked, since {reference[0]} did not give a single value.")
        is_compound = re.match(r"-\d" if not result else r".*[^\d.]", found)
        return f"({found})" if is_compound else found

    return REFERENCE.sub(value, text)
