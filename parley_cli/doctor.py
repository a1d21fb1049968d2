"""`parley doctor`: checks the whole set-up, and gives the fix for each finding."""

import difflib
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from agents.roster import load_roster
from bots.setup.bot_checks import checking_bots
from bots.setup.findings import Finding, ok, problem, warning
from bots.setup.identities import identities_of
from bots.setup.live_check import follow_question
from parley.optional_parts import lacks
from parley.profiles import DEFAULT, Profile, names_in
from parley.roster import Entry
from parley.settings import BOT_KEY, Settings
from parley_cli.env_file import ENV_FILE, keys_in
from parley_cli.model_checks import model_findings
from parley_cli.placement import OWN_CONTAINERS
from parley_cli.service_checks import check_maths, check_store
from parley_cli.team import able_to_work, bots_among, require_one_able, what_to_set


async def doctor(entries: list[Entry], settings: Settings, live: bool) -> bool:
    """True unless there is a problem. A warning is not one."""
    counts: Counter[str] = Counter()

    def show(finding: Finding) -> None:
        counts[finding.level] += 1
        finding.show()

    await examine(entries, settings, live, show)
    print(f"\nProblems: {counts['problem']}. Warnings: {counts['warning']}.")
    return not counts["problem"]


async def examine(
    entries: list[Entry], settings: Settings, live: bool, note: Callable[[Finding], None]
) -> None:
    """Gives `note` each finding as it is made."""
    settings = settings.with_profiles(entries[0].profiles)
    entries = bots_among(entries)
    levels = set()

    def show(findings: Iterable[Finding]) -> None:
        for finding in findings:
            levels.add(finding.level)
            note(finding)

    show(_check_env_file(settings.profiles))
    require_one_able(entries, settings)
    show(map(ok, what_to_set(entries, settings).splitlines()))
    entries = able_to_work(entries, settings)
    for lack in lacks(needs_local_model=not settings.has_model_endpoint):
        show([warning(f"install: {lack}", "See Systems, in docs/deployment.md.")])
    show(await check_store(entries, settings))
    for name in _models(entries, settings):
        async for finding in model_findings(settings, name):
            show([finding])
    show([await check_maths(settings)])
    show(_check_presence(entries, settings, live))
    identities = [each for each in identities_of(entries, settings) if each.token]
    async with checking_bots(identities, settings) as (findings, clients):
        show(findings)
        if live and "problem" not in levels:
            running = [(entry, each) for each in identities for entry in each.entries]
            asked, identity = min(running, key=lambda pair: pair[0].kind != "controller")
            async for finding in follow_question(asked, identity, clients[identity.name]):
                show([finding])


def _check_env_file(profiles: Mapping[str, Profile]) -> Iterator[Finding]:
    known = [name.upper() for name in Settings.model_fields]
    known += [f"DISCORD_{entry.key}_{part}" for entry in load_roster() for part in ("TOKEN", "ID")]
    known += [key for profile in profiles.values() if (key := profile.api_key_env)]
    known.append(OWN_CONTAINERS)
    keys = keys_in()
    for key in keys:
        # Other keys may be for an agent's own use, so only a near miss is taken for a slip.
        close = difflib.get_close_matches(key, known, 1, cutoff=0.8)
        if key not in known and (close or BOT_KEY.fullmatch(key)):
            fix = f"Did you mean {close[0]}?" if close else "Add that bot to agents.yaml."
            yield warning(f"{ENV_FILE}: nothing reads {key}.", fix)
    if keys and os.name == "posix" and ENV_FILE.stat().st_mode & 0o044:
        yield warning(f"{ENV_FILE}: others on this machine can read it.", f"chmod 600 {ENV_FILE}")


def _models(entries: list[Entry], settings: Settings) -> list[str]:
    """Every profile, and each other model that a bot names. The local model has only one name."""
    chosen = [name for entry in entries for name in names_in(entry.model_choice)]
    if not settings.has_model_endpoint:
        chosen = [name if name in settings.profiles else DEFAULT for name in chosen]
    return list(dict.fromkeys([*chosen, *settings.profiles]))


def _check_presence(entries: list[Entry], settings: Settings, live: bool) -> Iterator[Finding]:
    without = [entry for entry in entries if not settings.token_of(entry.key)]
    if sharers := [entry.name for entry in entries if settings.shares_token(entry.key)]:
        yield ok(f"chat: the shared bot speaks for {', '.join(sharers)}.")
    for entry in without:
        if entry.key in settings.bot_ids:
            text = f"{entry.name}: it has an id, but DISCORD_{entry.key}_TOKEN is not set."
            yield problem(text, f"parley init --only {entry.name}")
    if without != entries:
        if without:
            yield ok(f"chat: left out, for want of a token: {', '.join(e.name for e in without)}.")
    elif live:
        yield problem("chat: --live needs a real server, and no bot has a token.", "parley init")
    else:
        yield warning("chat: no bot has a token, so only the playground works.", "parley init")
