"""The choice of a model in `parley init`."""

import asyncio
import difflib
import json
from dataclasses import dataclass

import typer

from parley.errors import ModelError, SetupError
from parley.model.endpoint import find_endpoint
from parley.model.server import Server
from parley.profiles import DEFAULT
from parley.settings import OPENAI_MODEL, Settings, load_settings
from parley_cli.key_prompts import Outcome, read_secret, save_if_sound, settings_with
from parley_cli.model_checks import OPENAI_KEYS, check_model
from parley_cli.team import describe_model

MOST_LISTED = 12
LISTING_TIME = 15  # seconds


@dataclass(frozen=True)
class Provider:
    name: str
    note: str
    url: str = ""  # blank for OpenAI, which is the default
    model: str = ""  # to suggest
    keys_at: str = ""  # the page that gives a key, if it needs one
    asks_for_url: bool = False


LOCAL = Provider(
    "Local", "a small model on this machine: no key, a 1.9 GB download, 5 GB of memory"
)
PROVIDERS = [
    LOCAL,
    Provider("OpenAI", "with a key", model=OPENAI_MODEL, keys_at=OPENAI_KEYS),
    Provider(
        "OpenRouter",
        "many makers' models, with one key",
        "https://openrouter.ai/api/v1",
        f"openai/{OPENAI_MODEL}",
        "https://openrouter.ai/keys",
    ),
    Provider(
        "Gemini",
        "Google's models, with a key",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        "gemini-3.5-flash-lite",
        "https://aistudio.google.com/apikey",
    ),
    Provider("Ollama", "which you run on this machine", "http://127.0.0.1:11434/v1"),
    Provider("Other", "any OpenAI-compatible server", asks_for_url=True),
]


def choose_model() -> None:
    print("Which model will the agents use?\n")
    for number, each in enumerate(PROVIDERS, 1):
        print(f"  {number}. {each.name}: {each.note}")
    while True:
        label = f"\nA number or a name (Enter keeps {describe_model(load_settings())})"
        if not (typed := typer.prompt(label, "", show_default=False).strip()):
            return
        if not (provider := provider_named(typed)):
            print(f"Type a number from 1 to {len(PROVIDERS)}. The key is asked for after that.")
        elif (values := _ask_about(provider)) and save_if_sound(values, model_answers):
            return


def provider_named(typed: str) -> Provider | None:
    word = typed.lower().replace(" ", "").strip(".)")
    numbered = enumerate(PROVIDERS, 1)
    return next((each for n, each in numbered if word in (str(n), each.name.lower())), None)


async def model_answers(settings: Settings) -> Outcome:
    return [await check_model(settings)], {}


def _ask_about(provider: Provider) -> dict[str, str] | None:
    """All three settings, so that one provider's key is never sent to the next."""
    values = {"OPENAI_BASE_URL": provider.url, "OPENAI_API_KEY": "", "OPENAI_MODEL": ""}
    if provider is LOCAL:
        return values
    if provider.asks_for_url:
        values["OPENAI_BASE_URL"] = typer.prompt("Its address, which mostly ends in /v1").strip()
        values["OPENAI_API_KEY"] = read_secret("Its key (Enter if it needs none)")
    elif provider.keys_at:
        print(f"Make a key at {provider.keys_at}")
        values["OPENAI_API_KEY"] = read_secret(f"{provider.name}'s key (Enter goes back)")
        if not values["OPENAI_API_KEY"]:
            return None
    suggested = provider.model
    if offered := asyncio.run(_models_on_offer(values)):
        if suggested and suggested not in offered:
            offered = difflib.get_close_matches(suggested, offered, MOST_LISTED, cutoff=0)
        if suggested not in offered:
            print(f"Among its models: {', '.join(offered[:MOST_LISTED])}")
            suggested = "" if suggested else offered[0]
    model = typer.prompt("The model's name", suggested or None).strip()
    is_default = (provider.url, model) == ("", OPENAI_MODEL) and not provider.asks_for_url
    return values | {"OPENAI_MODEL": "" if is_default else model}  # so it follows a new default


async def _models_on_offer(values: dict[str, str]) -> list[str]:
    """Empty if the server does not say. The check that follows reports what is wrong with it."""
    try:
        server = Server(find_endpoint(settings_with(values), DEFAULT))
    except SetupError:
        return []
    try:
        async with asyncio.timeout(LISTING_TIME):
            listing = json.loads(await (await server.prepare()).send("get", "/models"))
        names = [each["id"].removeprefix("models/") for each in listing["data"]]  # Gemini's prefix
        return [name for name in names if name.isprintable()]
    except (ModelError, TimeoutError, ValueError, LookupError, TypeError, AttributeError):
        return []
    finally:
        await server.close()
