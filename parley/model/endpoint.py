"""A profile, completed from the settings: where a model is, how to log in, and what it costs."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from parley.errors import SetupError
from parley.local import CONTEXT_TOKENS, LOCAL_NAME
from parley.logs import hide
from parley.profiles import DEFAULT, Price, Profile
from parley.settings import OPENAI_MODEL, Settings, read_key

if TYPE_CHECKING:
    from genai_prices.types import PriceCalculation

OPENAI_URL = "https://api.openai.com/v1"
HOSTED_CONTEXT, USUAL_CONTEXT = 128_000, 32_768  # tokens, where the size is not known
SEEING_MODELS = re.compile(
    r"gpt-(4o|4\.\d|[5-9])|^o[134]\b|claude|gemini|gemma-?[3-9]|llava|pixtral|vision|vl\b", re.I
)


@dataclass(frozen=True)
class Endpoint:
    name: str  # of the profile
    profile: Profile
    model: str
    url: str
    key: str | None = field(repr=False)
    key_setting: str  # where the owner sets the key, for messages
    model_setting: str  # where the owner names the model
    has_own_server: bool  # as opposed to the one in the settings
    is_local: bool
    has_aids: bool  # those of react/aids.py, for a small model
    takes_tools: bool  # whether it is offered native tools, until it refuses them
    context_tokens: int | None
    timeout: float | None

    @property
    def description(self) -> str:
        server = self.url.rpartition("@")[2]  # without any password
        return f"{self.model}, at {'OpenAI' if self.url == OPENAI_URL else server}"

    @property
    def is_openai(self) -> bool:
        return (urlsplit(self.url).hostname or "").endswith("api.openai.com")

    @property
    def can_see(self) -> bool:
        vision = self.profile.vision
        return bool(SEEING_MODELS.search(self.model)) if vision is None else vision

    @property
    def reasoning_effort(self) -> str | None:
        thinking = self.profile.thinking
        if isinstance(thinking, str):
            return thinking
        is_our_default = thinking is None and self.is_openai and self.model == OPENAI_MODEL
        return "none" if thinking is False or is_our_default else None

    def find_price(self) -> Price | None:
        """The owner's price, or else the published one. Loading those takes 0.3 s and 11 MiB."""
        given = self.profile.input_price, self.profile.output_price
        published = self._published_price() if None in given and not self.is_local else None
        if not (published or self.profile.has_price or self.is_local):
            return None
        usual = published or Price()
        return Price(
            usual.input if given[0] is None else given[0],
            usual.output if given[1] is None else given[1],
        )

    def find_context(self) -> int:
        """In tokens: the owner's figure, or else the published one, or else a usual one."""
        if self.context_tokens:
            return self.context_tokens
        published = self._published()
        # On the owner's own server, a model with a similar name may have a far smaller context.
        if published and (self._is_hosted or published.model.id == self.model):
            return published.model.context_window or HOSTED_CONTEXT
        return HOSTED_CONTEXT if self._is_hosted else USUAL_CONTEXT

    @property
    def _is_hosted(self) -> bool:
        return urlsplit(self.url).scheme == "https"

    def _published_price(self) -> Price | None:
        if cost := self._is_hosted and self._published():
            return Price(float(cost.input_price * 1000), float(cost.output_price * 1000))
        return None

    def _published(self) -> "PriceCalculation | None":
        import genai_prices

        # A small request, since some prices rise for a very long prompt.
        thousand_each = genai_prices.Usage(input_tokens=1000, output_tokens=1000)
        try:
            if self._is_hosted:
                return genai_prices.calc_price(thousand_each, self.model, provider_api_url=self.url)
            return genai_prices.calc_price(thousand_each, self.model)
        except LookupError:
            return None


def find_endpoint(settings: Settings, name: str) -> Endpoint:
    """Raises SetupError. A name that is no profile's is a model of the default profile's server."""
    is_named = name != DEFAULT and name in settings.profiles
    default = _default_profile(settings)
    if is_named:
        profile = settings.profiles[name]
    else:
        profile = default if name == DEFAULT else default.model_copy(update={"model": name})
    server = profile if profile.has_own_server else default
    model = profile.model or default.model or settings.openai_model
    if (
        server is default
        and model == (default.model or settings.openai_model)
        and not profile.has_price
    ):
        inherited = default.model_dump(include={"input_price", "output_price"})
        profile = profile.model_copy(update=inherited)

    # OPENAI_API_KEY goes to the server that the settings name, and to no other.
    key = None
    if server.api_key_env:
        if not (key := read_key(server.api_key_env)):
            raise SetupError(f'The model "{name}" needs {server.api_key_env}. Set it in .env.')
    elif not server.has_own_server:
        key = settings.openai_api_key
    url = server.base_url if server.has_own_server else settings.openai_base_url
    is_local = LOCAL_NAME in (model, not server.has_own_server and settings.openai_model)
    style = (None if is_named else settings.prompt_style) or ("small" if is_local else "native")
    has_aids = (
        style == "small" and not profile.native_tools if profile.aids is None else profile.aids
    )
    takes_tools = style == "native" if profile.native_tools is None else profile.native_tools
    is_small = is_local or style == "small"
    endpoint = Endpoint(
        name=name,
        profile=profile,
        model=model,
        url=url or OPENAI_URL,
        key=key.get_secret_value() if key else None,
        key_setting=server.api_key_env or ("api_key_env" if server.base_url else "OPENAI_API_KEY"),
        model_setting=f'the profile "{name}"' if is_named else "OPENAI_MODEL",
        has_own_server=server.has_own_server,
        is_local=is_local,
        has_aids=has_aids,
        takes_tools=takes_tools and not has_aids,
        context_tokens=profile.context_tokens or (CONTEXT_TOKENS if is_small else None),
        # The local model takes few requests at a time, so a wait for it is no sign of an outage.
        timeout=profile.timeout or (None if is_local else settings.model_timeout),
    )
    hide([endpoint.key, urlsplit(endpoint.url).password])
    if (limit := settings.money_limit_set) and not endpoint.find_price():
        prices = "input_price and output_price in its profile"
        raise SetupError(
            f"{limit} needs the price of {model}, which is not known. "
            f"Set {prices if is_named else 'INPUT_PRICE and OUTPUT_PRICE'}."
        )
    return endpoint


def _default_profile(settings: Settings) -> Profile:
    """The settings, and over them whatever a profile named "default" gives."""
    is_set = settings.model_fields_set
    of_settings = Profile(
        thinking=settings.openai_reasoning_effort,
        vision=settings.model_vision,
        input_price=settings.input_price if "input_price" in is_set else None,
        output_price=settings.output_price if "output_price" in is_set else None,
    )
    given = settings.profiles.get(DEFAULT, Profile())
    return of_settings.model_copy(update=given.model_dump(exclude_unset=True))
