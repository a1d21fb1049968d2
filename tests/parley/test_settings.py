import logging
from pathlib import Path

import pytest

from parley.errors import SetupError
from parley.logs import start_logging
from parley.settings import Settings, load_settings

ROOT = Path(__file__).parents[2]


def load(content, **environ):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings(environ)


def test_the_example_starts_with_the_six_keys_and_sets_nothing():
    example = (ROOT / ".env.example").read_text()
    assert example.split()[:6] == [
        "OPENAI_API_KEY=",
        "DISCORD_ADMIN_TOKEN=",
        "DISCORD_WOLFRAM_TOKEN=",
        "DISCORD_ADMIN_ID=",
        "DISCORD_WOLFRAM_ID=",
        "WOLFRAM_ALPHA_APPID=",
    ]
    assert load(example) == load("")


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffDISCORD_ADMIN_TOKEN=abc\r\nMAX_STEPS=4\r\n",
        "DISCORD_ADMIN_TOKEN = 'abc'  \nMAX_STEPS=\"4\" # few\nOPENAI_API_KEY= # later",
        "export DISCORD_ADMIN_TOKEN=abc\n\n# note\nmax_steps=4",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    assert load(content) == load("DISCORD_ADMIN_TOKEN=abc\nMAX_STEPS=4\n")


def test_the_environment_wins_unless_it_is_blank():
    assert load("MAX_STEPS=4", MAX_STEPS="5").max_steps == 5
    assert load("MAX_STEPS=4", MAX_STEPS=" ").max_steps == 4


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("MAX_STEPS=0", "MAX_STEPS"),
        ("DISCORD_ADMIN_ID=secret", "DISCORD_ADMIN_ID"),
        ("DISCORD_ADMIN_TOKEN=Bot secret", "DISCORD_ADMIN_TOKEN"),
        ("OPENAI_BASE_URL=secret:80", "OPENAI_BASE_URL"),
        ("ALLOWED_SERVERS=Off", 'ALLOWED_SERVERS: must be server ids, or "all"'),
        ("ALLOWED_SERVERS=,", 'ALLOWED_SERVERS: must be server ids, or "all"'),
        ("A=1\n\nOPENAI_API_KEY='secret", "line 3"),
        ("A=1".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(content, named):
    with pytest.raises(SetupError, match=named) as raised:
        load(content)
    assert "secret" not in str(raised.value)


def test_keys_never_reach_the_log(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr("sys.excepthook", None)
    start_logging("admin", load("OPENAI_API_KEY=sk/planted"))
    logging.error("GET /?key=sk%2Fplanted", exc_info=ValueError("sk/planted"))
    logged = capsys.readouterr().err
    assert "planted" not in logged
    assert logged.count("[key]") == 2


@pytest.mark.parametrize(
    ("key", "line", "logged"),
    [
        ("x", "Next, solve x for the box", "Next, solve x for the box"),
        ("x", "Bearer x at db://me:x@host", "Bearer [key] at db://me:[key]@host"),
        ("none", "nonetheless, key=none", "nonetheless, key=[key]"),
    ],
)
def test_a_short_key_leaves_the_log_readable(capsys, monkeypatch, key, line, logged):
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr("sys.excepthook", None)
    start_logging("admin", load(f"OPENAI_API_KEY={key}"))
    logging.error(line)
    assert capsys.readouterr().err.endswith(f"{logged}\n")


def test_every_setting_is_in_the_manual():
    manual = (ROOT / "docs/settings.md").read_text("utf-8")
    names = [name.upper() for name in Settings.model_fields if not name.startswith("bot_")]
    assert [name for name in names if f"`{name}`" not in manual] == []
