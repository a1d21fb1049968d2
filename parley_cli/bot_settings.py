"""Which settings and keys a bot's container is given, under Compose and Kubernetes alike."""

from agents.kinds import manifest_of
from parley.roster import Entry

# For every bot. A key that only one kind needs goes under `secrets` in its kind.yaml.
SHARED_SETTINGS = (
    "OPENAI_API_KEY",
    "OPENAI_BASE_URL",
    "OPENAI_MODEL",
    "OPENAI_REASONING_EFFORT",
    "MODEL_TIMEOUT",
    "PROMPT_STYLE",
    "WARM_UP",
    "STREAM_ANSWERS",
    "MODEL_VISION",
    "EMBEDDING_MODEL",
    "RERANKER_MODEL",
    "TRANSCRIPTION_MODEL",
    "LOCAL_SPEECH_MODEL",
    "WOLFRAM_ALPHA_URL",
    "WOLFRAM_MONTHLY_CALLS",
    "PUBLIC_WEB",
    "DISCORD_TOKEN",
    "DISCORD_API_BASE",
    "DISCORD_MESSAGE_CONTENT",
    "READ_HISTORY",
    "SHARD_COUNT",
    "SHARD_IDS",
    "ALLOWED_SERVERS",
    "MAX_STEPS",
    "MAX_CALLS",
    "MAX_DEPTH",
    "MAX_TOKENS",
    "MAX_COST",
    "DAILY_TOKENS_PER_PERSON",
    "DAILY_TOKENS_PER_SERVER",
    "DAILY_TOKENS",
    "INPUT_PRICE",
    "OUTPUT_PRICE",
    "DAILY_COST_PER_PERSON",
    "DAILY_COST_PER_SERVER",
    "DAILY_COST",
    "MAX_RUNNING",
    "MAX_QUEUED",
    "MAX_QUEUED_PER_PERSON",
    "DRAIN_SECONDS",
    "RETENTION_DAYS",
    "LOG_LEVEL",
    "OTEL_EXPORTER_OTLP_ENDPOINT",
    "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT",
    "OTEL_EXPORTER_OTLP_HEADERS",
    "OTEL_EXPORTER_OTLP_PROTOCOL",
    "OTEL_EXPORTER_OTLP_TRACES_HEADERS",
    "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL",
    "OTEL_SERVICE_NAME",
    "OTEL_RESOURCE_ATTRIBUTES",
    "OTEL_SDK_DISABLED",
    "OTEL_TRACES_EXPORTER",
    "OTEL_TRACES_SAMPLER",
    "OTEL_TRACES_SAMPLER_ARG",
    "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT",
)


def login_settings(entry: Entry) -> list[str]:
    return [f"DISCORD_{entry.key}_TOKEN", f"DISCORD_{entry.key}_ID"]


def own_settings(entry: Entry) -> list[str]:
    return [*login_settings(entry), *manifest_of(entry.kind).secrets]
