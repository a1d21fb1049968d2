"""Profiles in the roster: keys, prices, and falling back from one to the next."""

import asyncio
from pathlib import Path

import pytest
from aiohttp import web

from agents.roster import load_roster
from parley.completions import LiveText
from parley.errors import ModelError, SetupError
from parley.model import Model
from parley.model.endpoint import find_endpoint
from parley.profiles import Price, uses_default_server
from parley.settings import load_settings
from tests.support.scripted_model import ScriptedModel, error, finish
from tests.support.unit_chat import new_budget

HELLO = [{"role": "user", "content": "hello"}]


def settings_with(models, **env):
    Path("agents.yaml").write_text(f"agents:\n- {{name: a, kind: prompt}}\nmodels:\n{models}")
    return load_settings(env).with_profiles(load_roster()[0].profiles)


@pytest.fixture
async def second():
    async with ScriptedModel() as second:
        second.brain = lambda body: finish("From the second.")
        yield second


@pytest.fixture
async def client(model, second, monkeypatch):
    monkeypatch.setenv("FIRST_KEY", "first-secret")
    settings = settings_with(
        f"  first: {{base_url: {model.url}, model: m, api_key_env: FIRST_KEY, input_price: 100}}\n"
        f"  second: {{base_url: {second.url}, model: spare, input_price: 1, output_price: 5}}",
        OPENAI_API_KEY="openai-secret",
    )
    client = Model(settings, ("first", "second"), backoff=0)
    yield client
    await client.close()


@pytest.mark.parametrize("live", [None, LiveText()])
@pytest.mark.parametrize("failure", [(503,), (429,), (429, "insufficient_quota")])
async def test_the_next_profile_answers_at_its_own_price_while_the_first_rests(
    client, model, second, settings, store, failure, live
):
    model.brain = lambda body: error(*failure)
    for _ in range(3):
        said = await client.complete(HELLO, await new_budget(settings, store), live=live)
        assert said.model == "spare"
    assert (len(model.requests), len(second.requests)) == (1, 3)
    assert (await store.usage.accounts(0, None))[-1].spent.cost == 3 * (100 * 1 + 20 * 5)


async def test_a_key_goes_only_to_its_own_server(client, model, second):
    model.replies = [error(503)]
    await client.complete(HELLO, None)
    assert (model.keys, second.keys) == (["Bearer first-secret"], ["Bearer none"])


async def test_the_first_profile_is_used_again_after_its_rest(client, model, monkeypatch):
    monkeypatch.setattr("parley.model.failures.REST", 0)
    model.replies = [error(503), "Back."]
    assert [(await client.complete(HELLO, None)).text for _ in range(2)][1] == "Back."


async def test_when_all_fail_each_cause_is_given(client, model, second):
    model.brain, second.brain = (lambda body: error(401)), (lambda body: error(500))
    with pytest.raises(ModelError, match=r"first: .*FIRST_KEY; second: .*HTTP 500"):
        await client.complete(HELLO, None)


async def test_a_stream_that_breaks_off_is_charged_and_replaced(client, model, settings, store):
    async def die(sent):
        if sent:
            await asyncio.sleep(0.1)
            raise ConnectionResetError

    model.replies, model.before_piece = ["An answer that is never finished."], die
    said = await client.complete(
        HELLO, await new_budget(settings, store), live=(live := LiveText())
    )
    assert live.text == said.text and "From the second" in said.text
    assert (await store.usage.accounts(0, None))[-1].spent.cost > 200


async def test_the_transcript_names_the_model_that_answered(desk, model, second):
    desk.configure(embedding_model="missing/model")
    model.replies = [error(503)]
    profiles = {"spare": {"base_url": second.url, "model": "llama", "temperature": 0.2}}
    reply = await desk.hire("controller", profiles=profiles, model=["default", "spare"])("hi")
    assert (reply.transcript["Models"], second.requests[0]["temperature"]) == (["llama"], 0.2)


@pytest.mark.parametrize(
    ("name", "found"),
    [
        ("default", ("house", "http://house/v1", "house-key")),
        ("other-name", ("other-name", "http://house/v1", "house-key")),
        ("cheap", ("mini", "http://house/v1", "house-key")),
        ("away", ("far", "http://away/v1", None)),
    ],
)
def test_what_a_profile_leaves_out_comes_from_the_settings_but_never_the_key(name, found):
    env = {
        "OPENAI_BASE_URL": "http://house/v1",
        "OPENAI_MODEL": "house",
        "OPENAI_API_KEY": "house-key",
    }
    settings = settings_with(
        "  cheap: {model: mini}\n  away: {base_url: http://away/v1/, model: far}", **env
    )
    endpoint = find_endpoint(settings, name)
    assert (endpoint.model, endpoint.url, endpoint.key) == found
    assert uses_default_server(name, settings.profiles) == (name != "away")


def test_a_known_model_has_its_published_price_unless_the_owner_gives_one():
    models = "  known: {model: gpt-4o}\n  own: {model: gpt-4o, input_price: 1}"
    settings = settings_with(models, OPENAI_API_KEY="key", MAX_COST="1")
    assert find_endpoint(settings, "known").find_price() == Price(2.5, 10)
    assert find_endpoint(settings, "own").find_price() == Price(1, 10)


@pytest.mark.parametrize(
    ("models", "env", "message"),
    [
        ("  a: {modle: x}", {}, 'line 4: .*Did you mean "model"'),
        ("  a: {api_key_env: sk-secret}", {}, "line 4: api_key_env: must be the name"),
        ("  - name: a", {}, 'under "models:"'),
        ("  a: {base_url: localhost}", {}, "line 4: base_url: must be a URL"),
        ("  a: {api_key_env: A_KEY}", {}, "line 4: .*also needs the base_url"),
        ("  a: {base_url: http://a}", {}, "also needs model"),
        ("  a: {base_url: http://a, model: m, api_key_env: A_KEY}", {}, '"a" needs A_KEY'),
        ("  a: {base_url: http://a, model: m}", {"MAX_COST": "1"}, "MAX_COST needs the price"),
    ],
)
def test_a_mistake_in_a_profile_is_named_and_no_key_is_quoted(models, env, message):
    with pytest.raises(SetupError, match=message) as caught:
        Model(settings_with(models, **env), "a")
    assert "sk-secret" not in str(caught.value)


def test_the_example_in_the_manual_loads():
    page = (Path(__file__).parents[3] / "docs" / "models.md").read_text("utf-8")
    Path("agents.yaml").write_text(page.split("```yaml")[1].split("```")[0])
    Path(".env").write_text("OPENROUTER_API_KEY = 'secret'\r\n")
    [admin] = load_roster()
    settings = load_settings({}).with_profiles(admin.profiles)
    hosted, ollama = (find_endpoint(settings, name) for name in admin.model_choice)
    assert (hosted.key, ollama.key, ollama.reasoning_effort) == ("secret", None, "none")
    assert hosted.find_price().input > 0


def test_a_profile_of_the_default_model_has_its_price():
    settings = settings_with("  careful: {temperature: 0}", INPUT_PRICE="3", OUTPUT_PRICE="4")
    assert find_endpoint(settings, "careful").find_price() == Price(3, 4)


async def test_a_profiles_key_is_kept_out_of_the_log(client, model, caplog):
    model.brain = lambda body: error(400, "first-secret is odd")
    await client.complete(HELLO, None)
    assert ("[key] is odd" in caplog.text, "first-secret" in caplog.text) == (True, False)


async def test_thinking_is_turned_off_in_the_template_too_unless_that_is_refused(desk, model):
    refusal = web.json_response({"error": {"message": "Unknown chat_template_kwargs"}}, status=400)
    model.replies = [refusal, finish("Hello.")]
    profiles = {"own": {"base_url": model.url, "model": "smol", "thinking": False}}
    assert (await desk.hire("controller", profiles, model="own")("hi")).text == "Hello."
    first, second = model.requests
    assert first["chat_template_kwargs"] == {"enable_thinking": False}
    assert "chat_template_kwargs" not in second and "tools" in second
