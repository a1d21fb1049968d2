"""Artist's entry in the roster."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from parley.field_types import Count, Money, Url
from parley.profiles import Profile
from parley.roster import Options

OPENAI_IMAGE_MODEL = "gpt-image-2.5-flare"


class ArtistOptions(Options):
    """docs/artist.md describes each field. `model` is the chat model, as for any agent."""

    image_model: str | None = None
    base_url: Url | None = None
    api_key_env: Annotated[str, Field(pattern=r"^[A-Z][A-Z0-9_]*$")] | None = None
    price: Money | None = None  # of one picture
    daily_pictures: Count = 10  # for each person
    size: Annotated[str, Field(pattern=r"^(auto|\d+x\d+)$")] | None = None
    quality: Literal["low", "medium", "high", "xhigh", "max", "auto"] | None = None

    @model_validator(mode="after")
    def _check_server(self) -> Self:
        if self.api_key_env and not self.base_url:
            raise ValueError("api_key_env also needs the base_url that it is for")
        return self

    @property
    def profile(self) -> Profile:
        """The server of pictures. It has no prices, since those of a profile are for text."""
        model = self.image_model or OPENAI_IMAGE_MODEL
        server = {"base_url": self.base_url, "api_key_env": self.api_key_env}
        return Profile.model_validate({"model": model, "input_price": 0, **server})
