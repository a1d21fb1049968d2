"""Checks of what the bots depend on besides Discord. Each makes one small real request."""

from agents import create_agent
from agents.wolfram.alpha import Alpha
from agents.wolfram.pods import AlphaError
from bots.setup.findings import Finding, ok, problem
from parley.errors import KeyRejected, ModelError, SetupError, StoreError
from parley.model import Model
from parley.roster import Entry
from parley.settings import Settings
from parley.store import Store
from parley_cli.team import describe_model

OPENAI_KEYS = "https://platform.openai.com/api-keys"
WOLFRAM_APPS = "https://developer.wolframalpha.com"


async def check_model(settings: Settings, name: str | None = None) -> Finding:
    if not settings.has_model_endpoint:
        return ok(f"model: there is no key, so {settings.local_model} will run on this machine.")
    model = Model(settings, name, backoff=0.1)
    described = describe_model(settings.model_copy(update={"openai_model": model.name}))
    try:
        await model.complete([{"role": "user", "content": "Say OK."}], None, max_tokens=16)
    except KeyRejected as error:
        where = "from your provider" if settings.openai_base_url else f"at {OPENAI_KEYS}"
        fix = f"Get a key {where}, see that its account has credit, and put it in OPENAI_API_KEY."
        return problem(f"model: {error}.", fix)
    except ModelError as error:
        fix = "Check that the server is up, OPENAI_BASE_URL (most end in /v1), and OPENAI_MODEL."
        return problem(f"model: {described}: {str(error).rstrip('.')}.", fix)
    finally:
        await model.close()
    return ok(f"model: {described}, answers.")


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
            online = [bot.name for bot in await store.directory.listings() if bot.online]
            findings = [ok(f"store: {name}. Running on it: {', '.join(online) or 'no bot'}.")]
            for entry in entries:
                try:
                    await create_agent(entry, settings, store).close()
                except SetupError as error:
                    findings.append(problem(f"{entry.name}: {error}", "Correct the roster there."))
            return findings
    except (SetupError, StoreError) as error:
        return [problem(f"store: {str(error).splitlines()[0]}", fix)]
