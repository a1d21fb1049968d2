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


def form_for(entry: Entry) -> dict[str, str]:
    given = entry.given | {"description": entry.description}
    form = {key: str(given.get(key, "")).strip() for key in ("description", "prompt", "persona")}
    form["model"] = ", ".join(entry.model_choice or ())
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


def version_of(entry: Entry) -> str:
    """It changes when someone else edits what the form shows."""
    shown = json.dumps(values_in(form_for(entry), entry.kind))
    return hashlib.sha256(shown.encode()).hexdigest()


def edits_of(entry: Entry, index: int, form: Form) -> list[tuple[Location, Any]]:
    """Only what the owner changed. An option stays where it is: under `options`, or beside it."""
    old, edits = values_in(form_for(entry), entry.kind), list[tuple[Location, Any]]()
    for key, value in values_in(form, entry.kind).items():
        is_beside = key == "description" or key in (entry.model_extra or {})
        places: list[Location] = [(key,)] if is_beside or not entry.options else []
        places += [("options", key)] if key in entry.options or not places else []
        edits += [(("agents", index, *place), value) for place in places if value != old[key]]
    return edits
