"""Forms, which Discord calls modals: what a bot may show, and what a person sends back."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from playground.errors import invalid
from playground.records import Json

LONGEST_VALUE = 4000


class TextInput(BaseModel):
    type: Literal[4]
    custom_id: str = Field(min_length=1, max_length=100)
    style: Literal[1, 2]
    value: str = ""
    required: bool = True
    max_length: int = Field(default=LONGEST_VALUE, ge=1, le=LONGEST_VALUE)

    @model_validator(mode="after")
    def fits(self) -> Self:
        if len(self.value) > self.max_length:
            raise ValueError(f"a value must be {self.max_length} or fewer in length")
        return self


class Label(BaseModel):
    type: Literal[18]
    label: str = Field(min_length=1, max_length=45)
    description: str = Field(default="", max_length=100)
    component: TextInput


class Form(BaseModel):
    custom_id: str = Field(min_length=1, max_length=100)
    title: str = Field(min_length=1, max_length=45)
    components: list[Label] = Field(min_length=1, max_length=5)


def submission(shown: Json, values: Mapping[str, str]) -> Json:
    """An interaction's `data`. A field that is not given keeps the value that it was shown with."""
    form = Form.model_validate(shown)
    names = [each.component.custom_id for each in form.components]
    for name in values.keys() - names:
        raise invalid(f"the form has no field {name}. It has: {', '.join(names)}")
    components = []
    for number, label in enumerate(form.components):
        field = label.component
        value = values.get(field.custom_id, field.value)
        if field.required and not value.strip():
            raise invalid(f"{label.label} is required")
        if len(value) > field.max_length:
            raise invalid(f"{label.label} must be {field.max_length} or fewer in length")
        sent = {"type": 4, "id": 2 * number + 2, "custom_id": field.custom_id, "value": value}
        components.append({"type": 18, "id": 2 * number + 1, "component": sent})
    return {"custom_id": form.custom_id, "components": components}
