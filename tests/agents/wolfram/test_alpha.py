"""Wolfram|Alpha, played by a server on loopback."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from pydantic import SecretStr

from agents import create_agent
from parley.people import Asker
from parley.roster import Entry
from tests.support.scripted_model import call
from tests.support.unit_chat import new_request


def pod(id, *texts, primary="false", image=""):
    subpods = "".join(f"<subpod title=''><plaintext>{t}</plaintext>{image}</subpod>" for t in texts)
    return f"<pod title='{id}' id='{id}' primary='{primary}'>{subpods}</pod>"


def found(*elements, success="true", **flags):
    more = "".join(f" {name}='{value}'" for name, value in flags.items())
    return f"<queryresult success='{success}' error='false'{more}>{''.join(elements)}</queryresult>"


@pytest.fixture
async def ask(settings, store, model):
    replies = []

    async def query(request):
        assert request.query["appid"] == "PLANTED"
        reply = replies.pop()
        if callable(reply):
            reply = reply(request)
        if isinstance(reply, int):
            return web.Response(status=reply)
        return web.Response(text=reply.replace("HERE", f"http://{request.host}"))

    async def picture(request):
        return web.Response(body=b"GIF89a")

    async def ask(reply, text="6*7", **more):
        replies.append(reply)
        return await agent.respond(await new_request(settings, store, text, **more))

    app = web.Application()
    app.add_routes([web.get("/query", query), web.get("/picture", picture)])
    async with TestServer(app) as server:
        keys = {"wolfram_alpha_url": str(server.make_url("/query"))}
        keys["wolfram_alpha_appid"] = SecretStr("PLANTED")
        keys |= {"wolfram_monthly_calls": 3, "openai_base_url": model.url}
        agent = create_agent(
            Entry(name="w", kind="wolfram"), settings.model_copy(update=keys), store
        )
        yield ask
        await agent.close()


async def test_a_reply_has_both_roots_the_input_as_read_and_a_link(ask):
    reply = await ask(found(pod("Input", "x^2 = 4"), pod("Result", "x = -2", "x = 2")), "a&b")
    assert reply.text.splitlines() == [
        "Input: x^2 = 4",
        "Result: x = -2; x = 2",
        "-# Wolfram|Alpha: <https://www.wolframalpha.com/input?i=a%26b>",
    ]


async def test_a_receipt_names_the_section_and_a_false_claim_gets_its_true_value(ask):
    admin = Asker(7, "Admin", agent="admin")
    reply = await ask(found(pod("Input", "x^2 - 4"), pod("Roots", "x = -2", "x = 2")), asker=admin)
    assert reply.receipts == ["x^2 - 4: x = -2; x = 2 (Roots)"]
    reply = await ask(found(pod("Result", "False")), "347 * 28 = 9616", asker=admin)
    assert reply.receipts == ["347 × 28 = 9616 is false: it is 9716"]
    reply = await ask(found(pod("Result", "True")), "Paris is in France", asker=admin)
    assert reply.receipts == ["Paris is in France: True"]


@pytest.mark.parametrize("guesses", [["frog"], ["frog", "fog"]])
async def test_suggestions_are_not_reported_as_a_result(ask, model, guesses):
    model.replies = [call("not_maths")]
    listed = "".join(f"<didyoumean score='1'>{guess}</didyoumean>" for guess in guesses)
    reply = await ask(found(f"<didyoumeans>{listed}</didyoumeans>", success="false"), "frgo")
    assert reply.text.startswith("Input: frgo\n")
    assert f"Did you mean: {'; '.join(guesses)}?" in reply.text
    assert "Result:" not in reply.text


async def test_with_no_primary_pod_the_first_with_text_is_used(ask):
    reply = await ask(found(pod("Input", "Earth"), pod("Image", ""), pod("Mass", "6e24 kg")))
    assert reply.text.startswith("Input: Earth\nResult: 6e24 kg\n")


async def test_a_plot_is_fetched_from_wolfram_only(ask):
    plots = (
        pod("Plot", "", image=f"<img src='{h}/picture'/>") for h in ("HERE", "http://x.invalid")
    )
    reply = await ask(found(*plots), "plot x")
    assert [(file.name, file.data) for file in reply.files] == [("plot-1.gif", b"GIF89a")]


async def test_the_hosts_address_and_place_are_replaced_in_every_query(ask):
    def whereabouts(request):
        given = [request.query.get(key, "HOST") for key in ("ip", "latlong", "location")]
        return found(pod("Result", *given))

    reply = await ask(whereabouts, "what's my ip")
    assert "Result: 192.0.2.1" in reply.text
    assert "HOST" not in reply.text


async def test_a_reply_that_used_the_callers_place_is_withheld(ask, model):
    in_xml = found(
        pod("Result", "rain in Hometown"),
        pod("Plot", "", image="<img src='HERE/picture'/>"),
        "<userinfoused><userinfo name='Country'/><userinfo name='Location'/></userinfoused>",
    )
    in_json = (
        '{"queryresult": {"userinfoused": {"name": "Location"}, "pods": '
        '[{"id": "Result", "title": "Result", "subpods": [{"plaintext": "rain in Hometown"}]}]}}'
    )
    for reply in (in_xml, in_json):
        model.replies = [call("not_maths")]
        posted = await ask(reply, "weather here")
        assert "Name a place" in posted.text
        assert "Hometown" not in posted.text
        assert not posted.files


async def test_the_built_in_engine_is_tried_when_the_result_is_missing(ask):
    for reply, reason in [
        (found(pod("Number line", "0 to 50"), timedout="Numeric"), "ran out of time"),
        (found(success="false", parsetimedout="true"), "ran out of time"),
        (found(success="false", timedout="", parsetimedout="false"), "had no answer"),
    ]:
        text = (await ask(reply)).text
        assert "Result: 42\n-# Built-in engine" in text
        assert text.endswith(f"since Wolfram|Alpha {reason}")


async def test_steps_come_from_the_built_in_engine_if_it_has_them(ask):
    cubic = await ask(found(pod("Result", "x = 2")), "solve x^3 = 8 step by step")
    assert "Result: x = 2\n-# Wolfram|Alpha" in cubic.text
    linear = await ask(found(pod("Result", "x = 3")), "solve 2x = 6 step by step")
    assert "Divide by 2" in linear.text


async def test_a_result_stands_although_a_minor_pod_timed_out(ask):
    assert "Result: six" in (await ask(found(pod("Result", "six"), timedout="Data"))).text


@pytest.mark.parametrize(
    ("title", "is_plot"),
    [("Demographics", False), ("Geographic properties", False), ("RootPlot", True)],
)
async def test_a_table_is_not_taken_for_a_plot(ask, title, is_plot):
    reply = await ask(found(pod(title, "people | 5", image="<img src='HERE/picture'/>")), "Paris")
    assert bool(reply.files) == is_plot


ERROR = "<queryresult error='true'><error><code>1</code><msg>Bad appid</msg></error></queryresult>"


@pytest.mark.parametrize("failure", [403, 500, "<html>", ERROR])
async def test_on_failure_the_built_in_engine_answers_and_says_so(ask, failure, caplog):
    reply = await ask(failure)
    assert "Result: 42\n-# Built-in engine" in reply.text
    assert "Wolfram|Alpha failed" in reply.text
    assert "PLANTED" not in reply.text + caplog.text


async def test_past_the_monthly_count_the_built_in_engine_answers(ask, store):
    for _ in range(2):
        await store.usage.take_monthly("wolfram", None)
    assert "Result: six" in (await ask(found(pod("Result", "six")))).text
    assert "this month's 3 calls are used up" in (await ask(found(pod("Result", "six")))).text
