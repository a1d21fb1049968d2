import asyncio

from harness import MODEL, TASK, URL, serve, wolfram
from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

provider = OpenAIProvider(base_url=URL, api_key="none")
agent = Agent(OpenAIChatModel(MODEL, provider=provider), tools=[wolfram])


async def run():
    return (await agent.run(TASK)).output


asyncio.run(serve(run))
