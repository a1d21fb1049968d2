"""Writes the default roster into agents.yaml and docker-compose.yml. `make team` runs this."""

from collections.abc import Iterable
from pathlib import Path

from agents.kinds import built_in_kinds, manifest_of
from agents.roster import default_roster
from parley.roster import ROSTER, Entry, parse_roster
from parley_cli.bot_settings import SHARED_SETTINGS, login_settings, own_settings
from parley_cli.placement import BOT_SERVICES, WITH_TOKENS

COMPOSE = Path("docker-compose.yml")


def team_files(compose: str) -> dict[Path, str]:
    """What the two files should hold. `compose` is the present text of docker-compose.yml."""
    roster = default_roster(built_in_kinds().values())
    entries = [entry for entry in parse_roster(roster, str(ROSTER)) if not entry.is_external]
    settings = "".join(f"  {key}:\n" for key in SHARED_SETTINGS)
    services = "\n".join([_team(entries), *map(_service, entries)])
    compose = _with_section(compose, "settings of every bot", settings)
    return {ROSTER: roster, COMPOSE: _with_section(compose, "default roster's bots", services)}


def _with_section(compose: str, title: str, section: str) -> str:
    begin, end = f"  # The {title}. `make team` writes them.\n", f"  # End of the {title}.\n"
    return compose[: compose.index(begin)] + begin + section + compose[compose.index(end) :]


def _team(entries: list[Entry]) -> str:
    manifests = [manifest_of(entry.kind) for entry in entries]
    secrets = dict.fromkeys(key for manifest in manifests for key in manifest.secrets)
    folders = dict.fromkeys(name for manifest in manifests for name in manifest.folders)
    lines = [
        "  team:",
        "    <<: *team",
        _volumes(folders),
        "    environment:",
        "      <<: *settings",
        "      HEALTH_PORT: 9099",
        '      CONSOLE_PORT: "off"',
        *(f"      {key}:" for key in secrets),
        "      # It is told which bots have tokens of their own, and is given none of those.",
        f"      {WITH_TOKENS}: &with-tokens >-",
        *(f"        ${{DISCORD_{entry.key}_TOKEN:+{entry.name}}}" for entry in entries),
        *(f'      {key}: ""' for entry in entries for key in login_settings(entry)),
        f"      {BOT_SERVICES}: &services {' '.join(entry.name for entry in entries)}",
    ]
    return "\n".join(lines) + "\n"


def _service(entry: Entry) -> str:
    manifest = manifest_of(entry.kind)
    profiles = f"    profiles: [{manifest.profile or entry.kind}, all]"
    lines = [
        f"  {entry.name}:",
        "    <<: *bot",
        *([] if manifest.always_on else [profiles]),
        f"    command: [parley, run, {entry.name}]",
        *([_volumes(manifest.folders)] if manifest.folders else []),
        "    environment:",
        "      <<: *settings",
        f"      {BOT_SERVICES}: *services",
        *(f"      {key}:" for key in own_settings(entry)),
    ]
    return "\n".join(lines) + "\n"


def _volumes(folders: Iterable[str]) -> str:
    mounts = ["*roster", "*custom", "*models", *(f'"./{f}:/team/{f}:ro"' for f in folders)]
    return f"    volumes: [{', '.join(mounts)}]"


if __name__ == "__main__":
    for path, text in team_files(COMPOSE.read_text("utf-8")).items():
        path.write_text(text, "utf-8")
