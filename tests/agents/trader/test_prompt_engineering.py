import json
import re

import pytest
from typer.testing import CliRunner

from agents.trader.options import MODES
from agents.trader.perception import ANSWERS, MOVES, REPLIES
from agents.trader.prompt_engineering import OPENING_SCENE, app, run_on_model
from agents.trader.proposer import STEPS, Proposer
from agents.trader.scene import Action, Scene, read_scene
from tests.support.market import IMAGINED_DIALOGUE, call, ignoring_schema

OPENING = json.loads(OPENING_SCENE.read_bytes())


@pytest.fixture
def prompt(tmp_path):
    def run(state, *options):
        path = tmp_path / "state.json"
        path.write_bytes(state if isinstance(state, bytes) else json.dumps(state).encode())
        return CliRunner().invoke(app, ["--input-json", str(path), *options])

    return run


@pytest.fixture
def verdicts(model, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)

    async def run(scene, output):
        model.replies = [ignoring_schema(output)]
        return await run_on_model("llama", Proposer("guided_chain"), scene, profiling=True)

    return run


def test_each_mode_has_its_own_prompt_without_the_unavailable_actions(prompt):
    prompts = {prompt(OPENING, "--prompt-mode", mode).stdout for mode in MODES}
    assert len(prompts) == 3 and prompt(OPENING).stdout in prompts
    assert all("- goTo(location)" in text and "decline" not in text for text in prompts)


@pytest.mark.parametrize("mode", MODES)
def test_the_goal_and_the_scene_come_before_the_actions_and_the_steps(prompt, mode):
    shown = prompt(OPENING, "--prompt-mode", mode).stdout
    parts = ["earn money", "Near you: maria", "- talk(", *(f'\n"{key}": ' for key in STEPS[mode])]
    assert sorted(parts, key=shown.index) == parts


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("actions", [MOVES, REPLIES, ANSWERS, OPENING["actions"]], ids=range(4))
def test_the_instructions_have_no_figure_to_copy(mode, actions):
    usable = [Action.model_validate(each) for each in actions if each["name"] != "talk"]
    assert not re.search(r"\d", Proposer(mode).fixed_prompt(usable)["content"])  # earshot is fact


@pytest.mark.parametrize("mode", MODES)
async def test_the_schema_asks_for_the_modes_steps_before_the_calls(model, monkeypatch, mode):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    model.replies = [ignoring_schema("Hm.")]
    await run_on_model("llama", Proposer(mode), read_scene(OPENING_SCENE), profiling=False)
    schema = model.requests[0]["response_format"]["json_schema"]["schema"]
    assert list(schema["properties"]) == [*STEPS[mode], "calls"]


def test_unknown_keys_are_kept_and_absent_sections_are_empty(prompt):
    state = {"weather": "{{ rain }}", "agent": {"mood": None}, "world": None}
    shown = prompt(state).stdout
    assert all(x in shown for x in ['weather: "{{ rain }}"', '"mood": null', "contracts: []"])


def test_a_file_saved_on_windows_reads_like_a_clean_one(prompt):
    saved = b"\xef\xbb\xbf" + OPENING_SCENE.read_bytes().replace(b"\n", b"\r\n")
    assert prompt(saved).stdout == prompt(OPENING).stdout


@pytest.mark.parametrize(
    ("state", "problem"),
    [
        ({"world": {"locations": [{"name": "x", "range": "far"}]}}, "world.locations[0].range:"),
        ({"agent": {"ownership": [{"name": "x", "amount": "lots"}]}}, "agent.ownership[0].amount:"),
        ({"vicinity": {"agents": [{"name": "x", "distance": -1}]}}, "vicinity.agents[0].distance:"),
        ({"system": [{"type": "oops"}]}, "system[0].type:"),
        ({"actions": [{"description": "x"}]}, "actions[0].name:"),
        ({"contracts": {}}, "contracts:"),
        ([], "the state: must be a JSON object"),
        (b'{\n"agent": }', "line 2"),
        (b"[" * 100_000, "nested too deeply"),
        (b" " * 1_000_001, "larger than"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_refused_with_the_field(prompt, state, problem):
    result = prompt(state)
    assert result.exit_code == 78 and problem in result.stderr


async def test_a_run_shows_output_calls_verdicts_and_tokens(verdicts, model):
    shown = await verdicts(read_scene(OPENING_SCENE), IMAGINED_DIALOGUE)
    assert model.requests[0]["model"] == "llama" and IMAGINED_DIALOGUE in shown
    assert (shown.count("   done: heard by maria"), shown.count("   dropped:")) == (1, 3)
    assert "trader is at the trade centre with 50 euros, 20 apples." in shown
    assert "100 prompt tokens, 20 output tokens" in shown


async def test_a_scene_of_ones_own_is_judged_by_the_real_rules(verdicts):
    state = {
        "world": {"locations": [{"name": "Harbour", "range": "inside"}, {"name": "Forest"}]},
        "vicinity": {"objects": [{"name": "Nets", "amount": 2}, {"name": "rope", "owner": "Bo"}]},
        "agent": {"name": "Al", "ownership": [{"name": "Euro", "amount": 9.5}]},
        "contracts": [{"other": "Bo", "content": "Bo offers 2 bread for 3 euros"}],
        "actions": [
            {**action, "available": True} for action in [*OPENING["actions"], {"name": "nap"}]
        ],
    }
    output = [
        call("take", objectName="1 net"),
        call("take", objectName="rope"),
        call("accept", from_="bo"),
        call("nap"),
        call("goTo", location="forest"),
        call("take", objectName="3 apples"),
    ]
    shown = await verdicts(Scene.model_validate(state), "".join(output))
    assert "belongs to Bo" in shown and "no rule for it" in shown
    assert "Al is at the forest with 6.50 euros, 3 apples, 2 bread, 1 net." in shown
