import asyncio

from harness import MODEL, TASK, URL, serve, wolfram
from openai import AsyncOpenAI

import agents

agents.set_tracing_disabled(True)
model = agents.OpenAIChatCompletionsModel(MODEL, AsyncOpenAI(base_url=URL, api_key="none"))
agent = agents.Agent(name="admin", model=model, tools=[agents.function_tool(wolfram)])


async def run():
    return (await agents.Runner.run(agent, TASK)).final_output


asyncio.run(serve(run))
