"""Whether this deployment has a provider of pictures."""

from urllib.parse import urlsplit

from agents.artist.options import ArtistOptions
from parley.local import LOCAL_NAME
from parley.profiles import DEFAULT, Profile
from parley.roster import Entry
from parley.settings import Settings


def missing(entry: Entry, settings: Settings) -> str | None:
    """Only OpenAI is known to make pictures. Of another server, the owner must say so."""
    options = entry.read_options(ArtistOptions)
    url = options.base_url or entry.profiles.get(DEFAULT, Profile()).base_url
    if not url and (settings.openai_model == LOCAL_NAME or not settings.has_model_endpoint):
        return "it needs OPENAI_API_KEY, or base_url, image_model and price in agents.yaml"
    url = url or settings.openai_base_url
    is_openai = not url or (urlsplit(url).hostname or "").endswith("api.openai.com")
    if is_openai or (options.image_model and options.price is not None):
        return None
    return "it needs image_model and price in agents.yaml, and base_url to use another provider"
