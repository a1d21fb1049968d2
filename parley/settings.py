"""Settings, from the environment and from `.env` in the working folder."""

import io
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PrivateAttr,
    SecretStr,
    TypeAdapter,
    ValidationError,
)

from parley.errors import SetupError
from parley.field_types import Count, Key, Money, Port, Seconds, Url
from parley.profiles import Profile

OPENAI_MODEL = "gpt-6-luna"
LOCAL_MODEL = "HuggingFaceTB/SmolLM3-3B"
RERANKER_MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
DISCORD_API = "https://discord.com/api/v10"
SHARES = 5  # by default, one person may spend one such share of what a day allows
BOT_KEY = re.compile(r"DISCORD_(\w+)_(TOKEN|ID)")


def _check_database(url: SecretStr) -> SecretStr:
    parts = urlsplit(url.get_secret_value())
    try:
        valid = parts.scheme.partition("+")[0] in ("postgres", "postgresql") and parts.port != 0
    except ValueError:  # its message would quote a part of the password
        valid = False
    if not valid:
        raise ValueError("must look like postgresql://user:password@host/database")
    return url


def _unless_off(value: object) -> object:
    return None if str(value).lower() == "off" else value


def _listed(value: object) -> object:
    if not isinstance(value, str):
        return value
    return value.replace(",", " ").split() if _unless_off(value) else ()


def _servers(value: object) -> object:
    if str(value).lower() == "all":
        return ()
    if value is not None and not _listed(value):  # it reads as "none", and would open them all
        raise ValueError('must be server ids, or "all". Leave it out for the default')
    return [value] if type(value) is int else value


Limit = Annotated[Annotated[int, Field(ge=0)] | None, BeforeValidator(_unless_off)]
MoneyLimit = Annotated[Annotated[Money, Field(gt=0)] | None, BeforeValidator(_unless_off)]
Ids = Annotated[tuple[Annotated[int, Field(ge=0)], ...], BeforeValidator(_listed)]
# Empty for all of them, and None if the owner has not said.
ServerIds = Annotated[Ids | None, BeforeValidator(_servers)]


class Settings(BaseModel):
    """Each field is set by its name in capitals. docs/settings.md describes them."""

    model_config = ConfigDict(frozen=True)

    openai_api_key: Key | None = None
    openai_base_url: Url | None = None
    openai_model: str = OPENAI_MODEL
    openai_reasoning_effort: str | None = None
    model_timeout: Seconds = 150
    prompt_style: Literal["native", "json", "small"] | None = None
    local_model: str = LOCAL_MODEL
    local_engine: str = "auto"
    warm_up: bool = False
    stream_answers: bool = True
    model_vision: bool | None = None
    embedding_model: str = "Xenova/all-MiniLM-L6-v2"
    reranker_model: Annotated[str | None, BeforeValidator(_unless_off)] = RERANKER_MODEL
    transcription_model: str = "gpt-transcribe"
    local_speech_model: str = "openai/whisper-base"

    wolfram_alpha_appid: Key | None = None
    wolfram_alpha_url: Url = "https://api.wolframalpha.com/v2/query"
    wolfram_monthly_calls: Limit = 2000

    searxng_url: Url | None = None
    public_web: bool = True

    discord_token: Key | None = None  # for every bot that has no token of its own
    discord_api_base: Url = DISCORD_API
    discord_message_content: bool = False
    read_history: bool = True
    playground_host: str = "127.0.0.1"
    playground_port: Port | None = None
    world_view_port: Port | None = None
    console_host: str = "127.0.0.1"
    console_port: Annotated[Port | None, BeforeValidator(_unless_off)] = 8767
    shard_count: Annotated[Count | None, BeforeValidator(_unless_off)] = None
    shard_ids: Ids = ()
    allowed_servers: ServerIds = None

    max_steps: Count = 10
    max_calls: Count = 30
    max_depth: Count = 3
    max_tokens: Count = 250_000
    max_cost: MoneyLimit = None

    daily_tokens_per_person: Limit = 400_000
    daily_tokens_per_server: Limit = 2_000_000
    daily_tokens: Limit = 5_000_000
    input_price: Money = 0  # of a million tokens
    output_price: Money = 0
    daily_cost_per_person: MoneyLimit = None
    daily_cost_per_server: MoneyLimit = None
    daily_cost: MoneyLimit = 5

    max_running: Count = 50
    max_queued: Count = 1000
    max_queued_per_person: Count = 20
    drain_seconds: Seconds = 25

    data_dir: Annotated[Path, AfterValidator(Path.expanduser)] = Path("data")
    database_url: Annotated[SecretStr, AfterValidator(_check_database)] | None = None
    retention_days: Annotated[float, Field(ge=1, le=36_500)] = 30
    metrics_host: str = "127.0.0.1"
    metrics_port: Annotated[Port | None, BeforeValidator(_unless_off)] = None
    health_port: Annotated[Port | None, BeforeValidator(_unless_off)] = None
    log_level: Literal["debug", "info", "warning", "error"] = "warning"

    # By the NAME in DISCORD_<NAME>_TOKEN and DISCORD_<NAME>_ID.
    bot_tokens: dict[str, Key] = {}
    bot_ids: dict[str, Annotated[int, Field(gt=0, lt=2**63)]] = {}

    _profiles: Mapping[str, Profile] = PrivateAttr({})

    @property
    def profiles(self) -> Mapping[str, Profile]:
        """The roster's model profiles, in the settings that an agent is given."""
        return self._profiles

    def with_profiles(self, profiles: Mapping[str, Profile]) -> "Settings":
        settings = self.model_copy()
        settings._profiles = profiles
        return settings

    def token_of(self, key: str) -> SecretStr | None:
        """`key` is the NAME in DISCORD_<NAME>_TOKEN."""
        return self.bot_tokens.get(key) or self.discord_token

    def shares_token(self, key: str) -> bool:
        return bool(self.discord_token) and self.token_of(key) == self.discord_token

    @property
    def has_tokens(self) -> bool:
        return bool(self.discord_token or self.bot_tokens)

    @property
    def cost_for_a_person(self) -> float | None:
        """The money that one person may spend in a day."""
        if "daily_cost_per_person" in self.model_fields_set:
            return self.daily_cost_per_person
        shared = filter(None, [self.daily_cost, self.daily_cost_per_server])
        return min((limit / SHARES for limit in shared), default=None)

    @property
    def tokens_for_a_person(self) -> int | None:
        """The tokens that one person may spend in a day. The default shrinks with the totals."""
        own = self.daily_tokens_per_person
        if own is None or "daily_tokens_per_person" in self.model_fields_set:
            return own
        totals = [self.daily_tokens, self.daily_tokens_per_server]
        return min([own, *(total // SHARES for total in totals if total is not None)])

    @property
    def money_limit_set(self) -> str | None:
        """The name of a limit on money that the owner has set."""
        names = sorted(name for name in self.model_fields_set if "cost" in name)
        return next((name.upper() for name in names if getattr(self, name)), None)

    @property
    def backend(self) -> str:
        """What stored state is keyed by, so that the playground never disturbs a live server."""
        return "discord" if self.discord_api_base == DISCORD_API else "playground"

    @property
    def has_model_endpoint(self) -> bool:
        return bool(self.openai_api_key or self.openai_base_url)

    @property
    def secrets(self) -> list[str]:
        keys = [self.openai_api_key, self.wolfram_alpha_appid, self.discord_token]
        keys += self.bot_tokens.values()
        database = self.database_url and self.database_url.get_secret_value()
        urls = [self.openai_base_url, self.searxng_url, database]
        passwords = [urlsplit(url).password for url in urls if isinstance(url, str)]
        return [*(key.get_secret_value() for key in keys if key), *filter(None, passwords)]


def load_settings(
    environ: Mapping[str, str] = os.environ, env_file: Path = Path(".env")
) -> Settings:
    """The environment wins over the file. A blank value, in either, is unset."""
    fields: dict[str, Any] = {"bot_tokens": {}, "bot_ids": {}}
    scalars = {name.upper() for name in Settings.model_fields.keys() - fields.keys()}
    for key, value in [*read_env_file(env_file), *environ.items()]:
        if not (value := value.strip()):
            continue
        if bot := BOT_KEY.fullmatch(key):
            fields[f"bot_{bot[2].lower()}s"][bot[1]] = value
        elif key in scalars:
            fields[key.lower()] = value.lower() if key in ("LOG_LEVEL", "PROMPT_STYLE") else value
    try:
        settings = Settings(**fields)
    except ValidationError as error:
        # Values are left out: a key pasted on the wrong line must not reach a log.
        problems = [
            f"{_key_at(problem['loc'])}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()
        ]
        raise SetupError("\n".join(problems)) from None
    _check_together(settings)
    return settings


def _check_together(settings: Settings) -> None:
    if any(id >= (settings.shard_count or 0) for id in settings.shard_ids):
        raise SetupError("SHARD_IDS: needs a SHARD_COUNT that is greater than each of them")


def read_key(name: str) -> SecretStr | None:
    """A key that the roster names, from the environment or else from .env."""
    value = os.environ.get(name, "").strip() or dict(read_env_file(Path(".env"))).get(name, "")
    try:
        return TypeAdapter(Key).validate_python(value.strip()) if value.strip() else None
    except ValidationError as error:
        problem = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise SetupError(f"{name}: {problem}") from None


def read_prefixed(prefix: str) -> dict[str, str]:
    """Another library's settings, from .env and over that the environment. Blank ones are unset."""
    pairs = [*read_env_file(Path(".env")), *os.environ.items()]
    return {key: value.strip() for key, value in pairs if key.startswith(prefix) and value.strip()}


def read_text(path: Path) -> str:
    """A file that the owner wrote, with or without the byte-order mark that Windows editors add."""
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise SetupError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}") from None


def read_env_file(path: Path) -> list[tuple[str, str]]:
    if not path.is_file():
        return []
    pairs = []
    for line in parse_stream(io.StringIO(read_text(path))):
        if line.error or (line.key and line.value is None):
            source = line.original.string
            number = line.original.line + source[: -len(source.lstrip())].count("\n")
            raise SetupError(f"{path}, line {number}: write KEY=value, and close any quotes")
        if line.key and line.value:
            # dotenv takes the comment in `KEY= # comment` for the value.
            commented_out = re.search(r"=\s+#", line.original.string) and line.value[0] == "#"
            pairs.append((line.key.upper(), "" if commented_out else line.value))
    return pairs


def _key_at(location: tuple[int | str, ...]) -> str:
    match location:
        case ("bot_tokens", name):
            return f"DISCORD_{name}_TOKEN"
        case ("bot_ids", name):
            return f"DISCORD_{name}_ID"
    return str(location[0]).upper()
