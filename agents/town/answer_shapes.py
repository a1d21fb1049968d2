"""The shape of a model's answer: how to ask for it, and how to read it."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from parley.completions import strict_object
from parley.model.json_objects import Unreadable, objects

Answer = dict[str, str]


@dataclass(frozen=True)
class FreeText:
    """A field that takes free text, and not one of a list of options."""

    hint: str
    pattern: str = ""


FREE_TEXT = {
    "text": FreeText("at most 25 words"),
    "phrase": FreeText("two to six words"),
    "number": FreeText("a number", r"^[0-9]{1,6}(\.[0-9]{1,2})?$"),
}
SHAPES = (*FREE_TEXT, "place", "resident", "hour", "item", "object")
MAX_TEXT_LENGTH = 400


@dataclass(frozen=True)
class Shape:
    fields: Mapping[str, FreeText | Sequence[str]]
    most: int = 1  # the most answers that the model may give

    def schema(self) -> dict[str, Any]:
        one = strict_object({name: _schema(field) for name, field in self.fields.items()})
        several = {"type": "array", "items": one, "minItems": 1, "maxItems": self.most}
        return one if self.most == 1 else strict_object({"answers": several})

    def instruction(self) -> str:
        """The schema in words, since the model does not read the schema itself."""
        one = {
            name: field.hint if isinstance(field, FreeText) else " | ".join(field)
            for name, field in self.fields.items()
        }
        example = json.dumps(one if self.most == 1 else {"answers": [one]}, ensure_ascii=False)
        count = f", with up to {self.most} answers" if self.most > 1 else ""
        return f"Reply in JSON on one line{count}: {example}"

    def read(self, text: str) -> list[Answer]:
        """Returns the answers in the text that have every field and use only allowed options."""
        found: list[Any] = []
        with suppress(Unreadable):
            for _, value in objects(text):
                found += value["answers"] if isinstance(value.get("answers"), list) else [value]
        read = [self._check(each) for each in found if isinstance(each, dict)]
        return [answer for answer in read if answer][: self.most]

    def _check(self, given: dict[str, Any]) -> Answer | None:
        given = {name.lower(): value for name, value in given.items()}
        answer = {}
        for name, field in self.fields.items():
            if not isinstance(value := given.get(name), str | int | float):
                return None
            text = " ".join(str(value).split())
            if isinstance(field, FreeText):
                answer[name] = _shortened(text) if re.match(field.pattern, text) else ""
            else:
                answer[name] = next((each for each in field if _plain(each) == _plain(text)), "")
        return answer if all(answer.values()) else None


def _shortened(text: str) -> str:
    """Cuts a long text after the last sentence that fits, or at the limit if none does."""
    sentences = re.match(r".*[.!?](?= )", kept := text[:MAX_TEXT_LENGTH])
    return sentences[0] if sentences and kept != text else kept


def _plain(option: str) -> str:
    return option.casefold().lstrip("0")


def _schema(field: FreeText | Sequence[str]) -> dict[str, Any]:
    if not isinstance(field, FreeText):
        return {"type": "string", "enum": list(field)}
    pattern = {"pattern": field.pattern} if field.pattern else {}
    return {"type": "string", "description": field.hint, **pattern}
