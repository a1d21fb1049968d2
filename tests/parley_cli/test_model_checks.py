"""What `parley doctor` finds out about a model's server."""

import pytest
from aiohttp import web

from parley.profiles import Profile
from parley_cli.model_checks import model_findings
from tests.support.scripted_model import act, completion, error

DONE = act("48213 * 977", agent="Calculator")


@pytest.fixture(params=[True, False], ids=["streamed", "unstreamed"])
def examine(request, settings, model):
    async def examine(brain, **profile):
        model.brain, model.context_tokens = brain, 10**6
        profiles = {"ours": Profile(base_url=model.url, model="m", stream=request.param, **profile)}
        found = model_findings(settings.with_profiles(profiles), "ours")
        return "\n".join([f"{each.level} {each.text} {each.fix}" async for each in found])

    return examine


def with_context(size):
    def brain(body):
        words = sum(len(message["content"].split()) for message in body["messages"])
        return completion(DONE, usage={"prompt_tokens": min(words, size), "completion_tokens": 5})

    return brain


async def test_a_good_server_has_no_warning(examine):
    found = await examine(with_context(10**5))
    assert {line.split()[0] for line in found.splitlines()} == {"ok"}
    assert "makes native tool calls" in found and "at least 6,000 tokens" in found


@pytest.mark.parametrize(
    ("brain", "finding"),
    [
        (with_context(3900), "warning model ours: its context is about 4,096 tokens"),
        (with_context(3900), "OLLAMA_CONTEXT_LENGTH"),
        (lambda body: completion(""), "sent an empty reply. Read the server's log"),
        (lambda body: completion(None, "length"), "wrote no answer. In its profile, set thinking"),
        (
            lambda body: web.json_response({"error": "model output limit was reached"}, status=400),
            "raise max_output_tokens",
        ),
        (lambda body: completion(DONE, reasoning_content="Hm."), "warning model ours: it thinks"),
        (lambda body: completion("Done!"), "no native tool call. It"),
        (lambda body: error(400) if "tools" in body else DONE, "it writes its calls as JSON"),
        (lambda body: error(400) if "tools" in body else "Done!", "set aids: true"),
        (lambda body: error(403), "Allow that model for the key's project"),
    ],
)
async def test_each_trouble_is_found_with_its_fix(examine, brain, finding):
    assert finding in await examine(brain)
