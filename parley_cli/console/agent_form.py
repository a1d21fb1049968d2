"""The few keys of a roster's entry that the console may show and set. No other is ever read."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from parley.examples import MOST_EXAMPLES, Examples
from parley.roster import Entry
from parley.yaml_files import Location

PROMPT = "prompt"  # the kind
OF_EVERY_AGENT = ("persona", "model", "examples")
OF_A_PROMPT_AGENT = ("description", "prompt", "agents", *OF_EVERY_AGENT)
EXAMPLE_PARTS = ("request", "input", "thought")

Form = Mapping[str, str]


def is_address(model: str) -> bool:
    return "://" in model


def models_of(entry: Entry) -> list[str]:
    return [name for name in entry.model_choice or () if not is_address(name)]


def form_for(entry: Entry) -> dict[str, str]:
    """Its fields, and in `was_KEY` a digest of each value, by which a later edit is noticed."""
    form = _fields(entry)
    return form | {f"was_{key}": _digest(v) for key, v in values_in(form, entry.kind).items()}


def _fields(entry: Entry) -> dict[str, str]:
    given = entry.given | {"description": entry.description}
    texts = {key: given.get(key, "") for key in ("description", "prompt", "persona")}
    # An option that is indented too far ends up inside the one above it.
    form = {k: "" if isinstance(v, dict | list) else str(v).strip() for k, v in texts.items()}
    form["model"] = ", ".join(models_of(entry))
    if (agents := given.get("agents")) is not None:
        names = agents if isinstance(agents, list) else [agents]
        form |= {"asks": "some", "agents": "\n".join(map(str, names)).lower()}
    with suppress(ValidationError):
        for n, example in enumerate(
            TypeAdapter(Examples).validate_python(given.get("examples", []))
        ):
            form |= {f"{part}{n}": " ".join(str(text).split()) for part, text in example.items()}
    return form


def values_in(form: Form, kind: str) -> dict[str, Any]:
    """As the roster has them, with None for a key that it should not have."""
    models = [name.strip() for name in form.get("model", "").split(",") if name.strip()]
    values: dict[str, Any] = {k: form.get(k) or None for k in ("description", "prompt", "persona")}
    values["model"] = models[0] if len(models) == 1 else models or None
    values["agents"] = (
        sorted(form.get("agents", "").split()) if form.get("asks") == "some" else None
    )
    examples = [
        {part: text for part in EXAMPLE_PARTS if (text := form.get(f"{part}{n}"))}
        for n in range(MOST_EXAMPLES)
    ]
    written = [each["request"] if [*each] == ["request"] else each for each in examples if each]
    values["examples"] = written or None
    return {key: values[key] for key in (OF_A_PROMPT_AGENT if kind == PROMPT else OF_EVERY_AGENT)}


def changes_in(form: Form, entry: Entry) -> dict[str, Any]:
    """The values that the owner changed since the form was shown, and that the entry lacks."""
    now = values_in(_fields(entry), entry.kind)
    return {
        key: value
        for key, value in values_in(form, entry.kind).items()
        if _digest(value) != form.get(f"was_{key}") and value != now[key]
    }


def edits_for(entry: Entry, index: int, changed: Mapping[str, Any]) -> list[tuple[Location, Any]]:
    """An option stays where it is: under `options`, or beside it."""
    edits = list[tuple[Location, Any]]()
    for key, value in changed.items():
        is_beside = key == "description" or key in (entry.model_extra or {})
        places: list[Location] = [(key,)] if is_beside or not entry.options else []
        places += [("options", key)] if key in entry.options or not places else []
        edits += [(("agents", index, *place), value) for place in places]
    return edits


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
