"""The libraries that some systems have no wheel of. The team runs without them."""

from importlib.util import find_spec

WITHOUT = {
    "av": "voice messages cannot be heard",
    "componentize_py": "Analyst cannot run Python",
    "onnxruntime": "memory and the library search by words alone, and not by meaning",
    "psycopg_binary": "DATABASE_URL needs PostgreSQL's own libpq",
    "xllamacpp": "there is no local model: set OPENAI_API_KEY, or OPENAI_BASE_URL for Ollama",
}


def lack_of(part: str) -> str:
    return f"{part} is not installed, so {WITHOUT[part]}"


def lacks(needs_local_model: bool) -> list[str]:
    """A sentence for each missing part that matters. A store that lacks its part does not open."""
    wanted = ["av", "componentize_py", "onnxruntime", *["xllamacpp"] * needs_local_model]
    return [f"{lack_of(part)}." for part in wanted if not find_spec(part)]
