"""The settings that lead a bot to a playground or a local model that runs on its own.

Neither is a secret. Both servers rely on who can reach their port.
"""

from parley.local import login_to

MODEL_KEY = "parley-local-key"
SOME_PLAYGROUND = "http://127.0.0.1"  # they all share their stored state, and none is contacted
# In place of the owner's settings that are about servers on Discord.
IN_A_PLAYGROUND = {"SHARD_COUNT": "off", "SHARD_IDS": "off", "ALLOWED_SERVERS": "all"}


def playground_token(key: str) -> str:
    return f"playground-{key.lower()}"


def playground_login(url: str, key: str) -> dict[str, str]:
    return {
        "DISCORD_API_BASE": f"{url}/api/v10",
        f"DISCORD_{key}_TOKEN": playground_token(key),
        **IN_A_PLAYGROUND,
    }


def local_model_login(url: str) -> dict[str, str]:
    return login_to(url, MODEL_KEY)
