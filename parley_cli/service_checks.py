"""Checks of what the bots depend on besides Discord. Each makes one small real request."""

from sqlalchemy.exc import DBAPIError

from agents import create_agent
from agents.wolfram.alpha import Alpha
from agents.wolfram.answer import AlphaError
from bots.setup.findings import Finding, ok, problem
from parley.errors import SetupError, StoreError
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store

WOLFRAM_APPS = "https://developer.wolframalpha.com"
RESTORE = "Stop the bots, and restore a back-up: see docs/deployment.md."


async def check_maths(settings: Settings) -> Finding:
    if not settings.wolfram_alpha_appid:
        return ok("maths: there is no app id, so the built-in engine answers.")
    alpha = Alpha(settings.wolfram_alpha_url, settings.wolfram_alpha_appid.get_secret_value())
    try:
        await alpha.answer("6*7")
    except AlphaError as error:
        return problem(
            f"maths: Wolfram|Alpha failed: {error}.",
            f"Get an app id for the Full Results API at {WOLFRAM_APPS} and put it in "
            "WOLFRAM_ALPHA_APPID, or leave that blank for the built-in engine.",
        )
    finally:
        await alpha.close()
    return ok("maths: Wolfram|Alpha answers.")


async def check_store(entries: list[Entry], settings: Settings) -> list[Finding]:
    """The roster is checked here too, since an agent cannot be made without a store."""
    if settings.database_url:
        name, fix = "PostgreSQL", "Start the server, and check each part of DATABASE_URL."
    else:
        name, fix = f"SQLite in {settings.data_dir}", "Set DATA_DIR to a folder that you can write."
    try:
        async with Store(settings) as store:
            if lacking := await store.missing_parts():  # before an agent's tables are migrated
                return [_incomplete(name, lacking)]
            findings = []
            for entry in entries:
                try:
                    await create_agent(entry, settings, store).close()
                except SetupError as error:
                    findings.append(problem(f"{entry.name}: {error}", "Correct the roster there."))
            if lacking := await store.missing_parts():
                return [_incomplete(name, lacking), *findings]
            online = sorted(await store.directory.running())
            return [
                ok(f"store: {name}. Running on it: {', '.join(online) or 'no bot'}."),
                *findings,
            ]
    except DBAPIError as error:
        return [problem(f"store: {name} is damaged: {str(error.orig).splitlines()[0]}", RESTORE)]
    except (SetupError, StoreError) as error:
        return [problem(f"store: {str(error).splitlines()[0]}", fix)]


def _incomplete(name: str, lacking: list[str]) -> Finding:
    fix = f"{RESTORE} Or add what is missing, as a new store has it."
    return problem(f"store: {name} lacks {', '.join(lacking)}.", fix)
