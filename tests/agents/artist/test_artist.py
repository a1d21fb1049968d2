import asyncio
from dataclasses import replace

import pytest
from aiohttp import web
from pydantic import SecretStr

from agents import forget_everywhere
from agents.artist import allowance
from agents.artist.options import OPENAI_IMAGE_MODEL
from agents.artist.prices import Tariff
from parley.errors import DailyLimitReached, SetupError
from parley.model.endpoint import OPENAI_URL, Endpoint
from parley.people import Asker
from tests.support.asking import attachment
from tests.support.image_server import ImageServer, picture, refusal
from tests.support.postgres import free_port
from tests.support.scripted_model import act, call, finish
from tests.support.unit_chat import ADA
from tests.support.waiting import until

ADMIN = replace(ADA, agent="admin")  # whose call needs no model
KEY = "sk-pictures-0123456789"


@pytest.fixture
async def images():
    async with ImageServer() as server:
        yield server


@pytest.fixture
def options(images, monkeypatch):
    monkeypatch.setenv("PICTURES_KEY", KEY)
    server = {"base_url": images.url, "api_key_env": "PICTURES_KEY"}
    return server | {"image_model": "flux", "price": 0.04}


async def spent(store, person_id=ADA.id):
    return (await store.usage.accounts(person_id, None))[0].spent.cost


async def test_a_picture_has_alt_text_and_is_charged_at_its_price(desk, model, images, options):
    desk.configure(openai_api_key=SecretStr("sk-for-chat-only"))
    ask = desk.hire("artist", **options)
    model.replies = [call("draw", description="A fox"), call("talk", reply="Any time!")]
    reply = await ask("draw us a fox pls")
    [file] = reply.files
    assert (file.name, file.data) == ("picture.png", images.picture)
    assert file.description == "Generated picture: A fox"
    assert reply.receipts == ["Made with flux. Picture 1 of your 10 for today."]
    assert (await ask("thanks")).text == "Any time!"
    assert images.requests == [("generations", {"model": "flux", "prompt": "A fox"}, [])]
    assert images.keys == [f"Bearer {KEY}"]
    assert await spent(desk.store) == 40_000


async def test_openai_gets_the_sdks_parameters_and_is_charged_by_its_tokens(
    desk, images, monkeypatch
):
    published = Tariff.published
    monkeypatch.setattr(Endpoint, "is_openai", True)
    monkeypatch.setattr(Tariff, "published", lambda model, _: published(model, OPENAI_URL))
    desk.configure(openai_base_url=images.url)
    ask = desk.hire("artist", size="1536x1024")
    details = {"input_tokens_details": {"image_tokens": 0, "text_tokens": 10}}
    images.usage = {"input_tokens": 10, "output_tokens": 1000, "total_tokens": 1010, **details}
    await ask("A fox", asker=ADMIN)
    assert await spent(desk.store) == 10 * 5 + 1000 * 30

    images.usage = None  # so the reservation stands
    misnamed = [attachment("a.png", picture(format="JPEG")), attachment("b.webp", picture())]
    await ask("Join", asker=ADMIN, files=[*misnamed, attachment("notes.txt", size=1)])
    assert await spent(desk.store) == 30_050 + (4 + 2 * 4000) * 8 + 8000 * 30
    (_, drawing, _), (route, editing, pictures) = images.requests
    assert (route, [kind for kind, _ in pictures]) == ("edits", ["image/jpeg", "image/png"])
    assert drawing.keys() == editing.keys() >= {"safety_identifier", "quality", "size"}
    assert drawing["model"] == OPENAI_IMAGE_MODEL
    assert OPENAI_IMAGE_MODEL in images.known_models
    with pytest.raises(SetupError, match="the price of new-brush is not known"):
        desk.hire("artist", image_model="new-brush")


async def test_the_daily_cap_holds_for_requests_at_once_and_through_forget(
    desk, images, options, monkeypatch
):
    ask = desk.hire("artist", daily_pictures=2, **options)
    replies = await asyncio.gather(*(ask("A fox", asker=ADMIN) for _ in range(5)))
    assert sum(bool(reply.files) for reply in replies) == len(images.requests) == 2
    await forget_everywhere(desk.store, ADA.id)
    assert "limit on pictures, which is 2" in (await ask("A fox", asker=ADMIN)).text
    assert (await ask("A fox", asker=Asker(2, "bob", "admin"))).files
    monkeypatch.setattr(allowance, "today", lambda: "2999-01-01")
    assert (await ask("A fox", asker=ADMIN)).files


async def test_a_picture_past_the_limit_on_money_is_not_ordered(desk, images, options):
    ask = desk.hire("artist", **options | {"price": 0.6})  # a person's day is 1
    assert (await ask("A fox", asker=ADMIN)).files
    with pytest.raises(DailyLimitReached):
        await ask("A fox", asker=ADMIN)
    assert (len(images.requests), await spent(desk.store)) == (1, 600_000)


async def test_an_error_is_passed_on_and_costs_nothing(desk, images, options):
    ask = desk.hire("artist", daily_pictures=1, **options)
    for reply, words in [
        (refusal(400, f"Unsafe, {KEY}.", "moderation_blocked"), "refused: Unsafe, [key]."),
        (refusal(401, "Wrong key sk-pic***789"), "rejected the key in PICTURES_KEY."),
        (refusal(404, "No such model"), "no model flux (check image_model in agents.yaml)."),
        (refusal(503, "Busy"), "unavailable (HTTP 503)."),
    ]:
        images.replies = [reply]
        assert (await ask("A fox", asker=ADMIN)).text.endswith(words)
    away = desk.hire("artist", **options | {"base_url": f"http://127.0.0.1:{free_port()}"})
    assert "cannot be reached" in (await away("A fox", asker=ADMIN)).text
    assert (len(images.requests), await spent(desk.store)) == (4, 0)
    assert (await ask("A fox", asker=ADMIN)).files


async def test_a_lost_picture_is_charged_and_never_ordered_again(desk, images, options):
    def hang_up(request):
        request.transport.close()
        return web.Response()

    desk.configure(model_timeout=2)
    ask = desk.hire("artist", **options)
    junk = [{"data": []}, {"data": [{"b64_json": "é"}]}, {"data": [{"url": "file:///a"}]}, [1]]
    huge = web.Response(body=b" " * 9 * 2**20)
    images.replies = [hang_up, huge, web.Response(text="<html>"), *map(web.json_response, junk)]
    images.replies.append(refusal(504, "Gateway Timeout"))
    for _ in range(8):
        assert "may have been paid for" in (await ask("A fox", asker=ADMIN)).text
    images.may_answer.clear()
    assert "did not reply within 2 seconds" in (await ask("A fox", asker=ADMIN)).text
    assert (len(images.requests), await spent(desk.store)) == (9, 9 * 40_000)


async def test_a_link_is_fetched_only_past_the_guard(desk, images, options):
    ask = desk.hire("artist", **options)
    async with ImageServer() as other:
        links = [f"{server.origin}/made.png" for server in (images, other)]
        images.replies = [web.json_response({"data": [{"url": link}]}) for link in links]
        assert (await ask("A fox", asker=ADMIN)).files[0].data == images.picture
        assert "not at a public address" in (await ask("A fox", asker=ADMIN)).text


async def test_what_cannot_be_edited_is_refused_before_anything_is_paid(
    desk, model, images, options
):
    ask = desk.hire("artist", **options)
    for files, words in [
        ([], "Attach the picture"),
        ([attachment("a.gif", picture(format="GIF"))], "not a PNG, JPEG or WebP"),
        ([attachment("a.png", size=11 * 2**20)], "up to 10 MiB"),
        ([attachment("a.png", size=1)] * 5, "up to 4 pictures"),
    ]:
        model.replies = [call("edit", change="Bluer")]
        assert words in (await ask("bluer", files=files)).text
    assert "up to 4,000 characters" in (await ask("fox " * 1001)).text
    assert not images.requests


async def test_a_restart_never_pays_twice(stage, model, images, options):
    await stage.start("artist", **options)
    model.brain = call("draw", description="A fox")
    images.may_answer.clear()
    question = stage.ada.say(stage.channel, "@Artist a fox")
    await until(lambda: images.requests)
    await stage.stop("artist")
    images.may_answer.set()
    await stage.start("artist", **options)
    assert "I did not order it again" in (await stage.answer(question, "artist")).content
    assert (len(images.requests), await spent(stage.store, stage.ada.user.id)) == (1, 40_000)


async def test_a_picture_that_was_made_outlives_a_restart(stage, model, images, options):
    artist, is_made = await stage.start("artist", **options), asyncio.Event()
    respond = artist.respond

    async def hang_before_the_reply(request):
        await respond(request)
        is_made.set()
        await asyncio.Event().wait()

    artist.respond, model.brain = hang_before_the_reply, call("draw", description="A fox")
    question = stage.ada.say(stage.channel, "@Artist a fox")
    await is_made.wait()
    await stage.stop("artist")
    await stage.start("artist", **options)
    [file] = (await stage.answer(question, "artist")).attachments
    assert file.description == "Generated picture: A fox"
    assert (len(images.requests), await spent(stage.store, stage.ada.user.id)) == (1, 40_000)


async def test_admin_shows_the_picture_and_a_reply_to_it_changes_it(stage, model, images, options):
    await stage.start("admin")
    await stage.start("artist", **options)
    model.replies = [act("A fox", agent="Artist"), finish("Here.")]
    answer = await stage.ask("@Admin draw a fox")
    assert answer.attachments[0].description == "Generated picture: A fox"
    assert "-# Artist: Made with flux. Picture 1 of your 10" in answer.content

    fox, images.picture = images.picture, picture("blue")
    model.replies = [act("Make it blue", agent="Artist"), finish("Done.")]
    answer = await stage.ask("@Admin bluer", reply_to=answer.id)
    assert images.requests[-1][::2] == ("edits", [("image/png", fox)])
    assert answer.attachments[0].description.startswith("Edited picture: Make it blue\nGenerated")
    assert await stage.file(answer, "picture.png") == images.picture
