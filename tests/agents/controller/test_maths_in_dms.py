from pathlib import Path

import pytest

from tests.support.scripted_model import act, finish


@pytest.fixture
async def dm(stage):
    await stage.start("admin")
    await stage.start("wolfram")
    return stage.guild.open_dm(stage.ada.user, stage.accounts["admin"].user)


async def test_admin_runs_wolframs_code_itself_and_the_transcript_shows_it(stage, dm):
    answer = await stage.ask("what is 48213 times 977?", channel=dm)
    [action] = (await stage.transcript(answer))["Actions"]
    assert action["Action"] == "Wolfram" and "Result: 47104101" in action["ActionOutput"]
    assert "47104101" in answer.content and not stage.posted("wolfram")


async def test_a_plot_comes_with_the_answer(stage, dm):
    stage.model.replies = [act("plot x^2"), finish("Here it is.")]
    answer = await stage.ask("draw a parabola", channel=dm)
    assert (await stage.file(answer, "plot-1.png")).startswith(b"\x89PNG")


@pytest.fixture(params=["approval: true", "allow_servers: [1]"])
def restricted(request):
    Path("agents.yaml").write_text(f"agents: [{{name: wolfram, kind: wolfram, {request.param}}}]")


async def test_a_dm_is_no_way_around_the_owners_rules_for_wolfram(stage, restricted, dm):
    stage.model.brain = lambda body: act("48213*977")
    answer = await stage.ask("what is 48213 times 977?", channel=dm)
    assert "47104101" not in answer.content + stage.model.seen()
