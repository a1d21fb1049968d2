"""Model profiles, which an owner defines under `models:` in agents.yaml."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from parley.field_types import Count, Money, Seconds, Url

DEFAULT = "default"  # the profile that the settings describe

ModelChoice = str | tuple[str, ...] | None  # one name, or several to fall back along


def _check_variable(name: str) -> str:
    """The message does not quote the value, which may be a key pasted in the wrong place."""
    if not (name.isidentifier() and name.isupper()):
        raise ValueError("must be the name of a variable in .env, in capitals, and not the key")
    return name


class Profile(BaseModel):
    """docs/models.md describes each field."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    model: str | None = None
    base_url: Url | None = None
    api_key_env: Annotated[str, AfterValidator(_check_variable)] | None = None
    input_price: Money | None = None
    output_price: Money | None = None
    context_tokens: Annotated[Count, Field(ge=1024)] | None = None
    max_output_tokens: Count | None = None
    thinking: bool | str | None = None
    vision: bool | None = None
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    native_tools: bool | None = None
    aids: bool | None = None
    stream: bool = True
    timeout: Seconds | None = None

    @model_validator(mode="after")
    def _check_server(self) -> Self:
        """Nothing is guessed about where a key goes, or which model another server has."""
        if self.api_key_env and not self.base_url:
            raise ValueError("a profile with api_key_env also needs the base_url that it is for")
        if self.base_url and not self.model:
            raise ValueError("a profile with base_url also needs model")
        return self

    @property
    def has_own_server(self) -> bool:
        return bool(self.base_url)

    @property
    def has_price(self) -> bool:
        return self.input_price is not None or self.output_price is not None


@dataclass(frozen=True)
class Price:
    """Of a million tokens."""

    input: float = 0
    output: float = 0


def uses_default_server(choice: ModelChoice, profiles: Mapping[str, Profile]) -> bool:
    """Whether a bot needs the server in the settings, which with no key is the local model."""
    chosen = (profiles.get(name, Profile()) for name in names_in(choice))
    is_replaced = profiles.get(DEFAULT, Profile()).has_own_server
    return not is_replaced and not all(profile.has_own_server for profile in chosen)


def names_in(choice: ModelChoice) -> list[str]:
    names = [choice] if isinstance(choice, str) else choice or ()
    return list(dict.fromkeys(filter(None, names))) or [DEFAULT]
