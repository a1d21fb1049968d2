"""Writes the default roster into agents.yaml and docker-compose.yml. `make team` runs this."""

from pathlib import Path

from agents.kinds import built_in_kinds, manifest_of
from agents.roster import default_roster
from parley.roster import ROSTER, Entry, parse_roster

COMPOSE = Path("docker-compose.yml")
BEGIN = "  # The default roster's bots. `make team` writes them, so add your own further down.\n"
END = "  # End of the default roster's bots.\n"


def team_files(compose: str) -> dict[Path, str]:
    """What the two files should hold. `compose` is the present text of docker-compose.yml."""
    roster = default_roster(built_in_kinds().values())
    entries = [entry for entry in parse_roster(roster, str(ROSTER)) if not entry.is_external]
    before, after = compose[: compose.index(BEGIN)], compose[compose.index(END) :]
    return {ROSTER: roster, COMPOSE: before + BEGIN + "\n".join(map(_service, entries)) + after}


def _service(entry: Entry) -> str:
    manifest = manifest_of(entry.kind)
    keys = [f"DISCORD_{entry.key}_TOKEN", f"DISCORD_{entry.key}_ID", *manifest.secrets]
    profiles = f"    profiles: [{manifest.profile or entry.kind}, all]"
    folders = ", ".join(f'"./{name}:/team/{name}:ro"' for name in manifest.folders)
    lines = [
        f"  {entry.name}:",
        "    <<: *bot",
        *([] if manifest.always_on else [profiles]),
        f"    command: [parley, run, {entry.name}]",
        *([f"    volumes: [*roster, *models, {folders}]"] if folders else []),
        "    environment:",
        "      <<: *settings",
        *(f"      {key}:" for key in keys),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for path, text in team_files(COMPOSE.read_text("utf-8")).items():
        path.write_text(text, "utf-8")
