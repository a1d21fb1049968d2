"""A peer, with its own defaults and one tool. It answers each line of stdin with a line."""

import json
import sys
import urllib.request

NAME, URL = sys.argv[1:]
MODEL = "parley-local"
MOST_STEPS = 10  # as for Parley


def wolfram(query: str) -> str:
    """Exact maths: arithmetic, percentages, units and equations. Use it for every calculation.

    Args:
        query: The calculation, in maths notation.
    """
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(f"{URL}/maths", query.encode()) as reply:
        return reply.read().decode()


def smolagents():
    from smolagents import OpenAIServerModel, ToolCallingAgent, tool

    model = OpenAIServerModel(MODEL, api_base=f"{URL}/v1", api_key="none")
    return ToolCallingAgent([tool(wolfram)], model, max_steps=MOST_STEPS, verbosity_level=-1).run


def pydantic_ai():
    from pydantic_ai import Agent, UsageLimits
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    provider = OpenAIProvider(base_url=f"{URL}/v1", api_key="none")
    agent = Agent(OpenAIChatModel(MODEL, provider=provider), tools=[wolfram])
    limits = UsageLimits(request_limit=MOST_STEPS + 1)
    return lambda question: agent.run_sync(question, usage_limits=limits).output


answer = {"smolagents": smolagents, "pydantic-ai": pydantic_ai}[NAME]()
for question in map(json.loads, sys.stdin):
    try:
        reply = str(answer(question))
    except Exception as error:
        reply = f"I don't know: {type(error).__name__}"
    print("reply", json.dumps(reply), flush=True)
