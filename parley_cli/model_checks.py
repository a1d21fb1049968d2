"""`parley doctor` tries each model with a real step, and reports how its server behaves."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from importlib.util import find_spec

import aiohttp

from bots.setup.findings import Finding, ok, problem, warning
from parley.completions import Completion, LiveText, turn
from parley.errors import KeyRejected, ModelError, SetupError
from parley.local import AUTO, CONTEXT_TOKENS, WHEEL
from parley.local.engines import engines_for
from parley.local.service import LocalModel
from parley.local.weights import is_at_hand
from parley.logs import redacted
from parley.model.dialect import Prompt
from parley.model.endpoint import Endpoint, find_endpoint
from parley.model.failures import EmptyReply, ModelForbidden, NoRoomToAnswer, Overflow, Rejected
from parley.model.server import Server
from parley.profiles import DEFAULT
from parley.settings import Settings
from react.messages import Brief, native_tools, system_message
from react.steps import Act, read_step
from react.tools import Tool
from react.transcript import Transcript

OPENAI_KEYS = "https://platform.openai.com/api-keys"
BRIEF = Brief(
    "doctor", "Use the calculator for every sum.", [Tool("Calculator", "Works out any sum.")]
)
QUESTION = "What is 48213 times 977?"
# Each word is one token in any tokenizer, and a server that drops old messages has some to drop.
FILLER = [turn("user", "the " * 250), turn("assistant", "OK.")]
FILLER_TOKENS, FILLERS = 250, 24


async def check_model(settings: Settings) -> Finding:
    """Whether the default profile answers at all."""
    async with aclosing(model_findings(settings, DEFAULT)) as findings:
        return await anext(findings)


async def model_findings(settings: Settings, name: str) -> AsyncGenerator[Finding, None]:
    label = f"model {name}" if name in settings.profiles and name != DEFAULT else "model"
    try:
        endpoint = find_endpoint(settings, name)
    except SetupError as mistake:
        yield problem(f"{label}: {mistake}", "Correct .env or the profile in agents.yaml.")
        return
    if not (endpoint.has_own_server or settings.has_model_endpoint):
        yield ok(f"{label}: there is no key, so {settings.local_model} will run on this machine.")
        async for finding in _local_engine(settings):
            yield finding.about(label)
        return
    server = Server(endpoint, backoff=0.1)
    try:
        messages = [system_message(BRIEF, ""), turn("user", QUESTION)]
        step = Prompt(messages, 500, None, native_tools(BRIEF), LiveText())
        said, _ = await server.complete(step, None)
        yield ok(f"{label}: {endpoint.description}, answers.")
        for finding in (_form(server, said), _thinking(server), _price(server)):
            yield finding.about(label)
        yield (await _context(server)).about(label)
    except ModelError as error:
        where = "" if isinstance(error, KeyRejected) else f"{endpoint.description}: "
        yield problem(f"{label}: {where}{str(error).rstrip('.')}.", _fix(endpoint, error))
    finally:
        await server.close()


async def _local_engine(settings: Settings) -> AsyncGenerator[Finding, None]:
    name, choice = settings.local_model, settings.local_engine
    try:
        engine = await asyncio.to_thread(lambda: engines_for(choice)[0].describe())
    except SetupError as mistake:
        if choice not in (AUTO, WHEEL) or find_spec("xllamacpp"):  # else it is a finding already
            yield problem(str(mistake), "Correct LOCAL_ENGINE, or install what is missing.")
        return
    yield ok(f"its engine is {engine}.")
    if not await asyncio.to_thread(is_at_hand, name):
        return
    try:
        async with LocalModel(name, lambda _: None, parallel=1, engine=choice) as model:
            reading, writing = await model.speed(prompt_tokens=64, output_tokens=16)
    except (ModelError, aiohttp.ClientError) as error:
        yield problem(f"it did not run. {error}", "Check LOCAL_MODEL and LOCAL_ENGINE.")
    else:
        yield ok(f"it reads {reading:.0f} tokens a second, and writes {writing:.0f}.")


def _fix(endpoint: Endpoint, error: ModelError) -> str:
    if isinstance(error, ModelForbidden):
        return (
            f"Allow that model for the key's project, or name another in {endpoint.model_setting}."
        )
    if isinstance(error, KeyRejected):
        where = f"at {OPENAI_KEYS}" if endpoint.is_openai else "from your provider"
        setting = endpoint.key_setting
        return f"Get a key {where}, see that its account has credit, and put it in {setting}."
    if isinstance(error, NoRoomToAnswer):
        return "In its profile, set thinking: false, or raise max_output_tokens."
    if isinstance(error, EmptyReply):
        return "Read the server's log, and see that this is a chat model."
    if isinstance(error, Rejected):
        said = redacted(error.complaint)[:300]
        return f"Change its profile to suit the server, which said: {said}"
    url = "its base_url" if endpoint.has_own_server else "OPENAI_BASE_URL"
    return f"Check that the server is up, {url} (most end in /v1), and {endpoint.model_setting}."


def _form(server: Server, said: Completion) -> Finding:
    dialect = server.dialect
    streaming = "It streams." if dialect.streams else "It does not stream."
    has_called = isinstance(read_step(said, Transcript(QUESTION), BRIEF.tools), Act)
    if has_called or server.endpoint.has_aids:  # with aids, a schema makes it choose
        form = "makes native tool calls" if dialect.takes_tools else "writes its calls as JSON"
        return ok(f"it {form}. {streaming}")
    if dialect.takes_tools:
        fix = "Set native_tools: false in its profile, or PROMPT_STYLE=json."
        return warning(f"it made no native tool call. {streaming}", fix)
    fix = "If it is a small model, set aids: true in its profile, or PROMPT_STYLE=small."
    return warning(f"it made no call where one was needed. {streaming}", fix)


def _thinking(server: Server) -> Finding:
    if not server.dialect.thinks:
        return ok("it does not think before it answers.")
    if server.endpoint.profile.thinking not in (None, False):
        return ok("it thinks before it answers, and is given room for that.")
    return warning(
        "it thinks before it answers, which takes time and tokens.",
        "In its profile, set thinking: false to turn that off, or thinking: true to keep it.",
    )


def _price(server: Server) -> Finding:
    price = server.price
    if price.input or price.output:
        return ok(f"a million tokens cost {price.input:g} to read and {price.output:g} to write.")
    if server.endpoint.profile.has_price or server.endpoint.url.startswith("http:"):
        return ok("it is counted as free.")
    return warning(
        "its price is not known, so limits on money do not count it.",
        "Set input_price and output_price in its profile, or INPUT_PRICE and OUTPUT_PRICE.",
    )


async def _context(server: Server) -> Finding:
    """Sends a long prompt, and compares the tokens that the server counts with those sent."""
    endpoint, sent = server.endpoint, FILLER_TOKENS * FILLERS
    if endpoint.context_tokens:
        return ok(f"prompts are fitted to its context of {endpoint.context_tokens:,} tokens.")
    if server.price.input and not endpoint.profile.has_price:
        return ok("its context was not measured, since hosted models have large ones.")
    fix = (
        f"Give it at least {CONTEXT_TOKENS:,} tokens (for Ollama, OLLAMA_CONTEXT_LENGTH), "
        "and put its size in context_tokens in its profile."
    )
    try:
        read = await server.count_tokens([*FILLER * FILLERS, turn("user", "Say OK.")])
    except Overflow:
        return warning(f"its context is smaller than {sent:,} tokens.", fix)
    except ModelError as error:
        return warning(f"its context could not be measured: {error}.", fix)
    if read >= sent:
        return ok(f"its context holds at least {sent:,} tokens.")
    if read < FILLER_TOKENS:
        return ok("its context could not be measured, since it does not count a prompt's tokens.")
    size = -(-read // 1024) * 1024
    return warning(f"its context is about {size:,} tokens, and it silently drops the rest.", fix)
