import asyncio

from harness import MODEL, TASK, URL, serve, wolfram
from smolagents import OpenAIServerModel, ToolCallingAgent, tool

model = OpenAIServerModel(MODEL, api_base=URL, api_key="none")
agent = ToolCallingAgent([tool(wolfram)], model, verbosity_level=-1)
asyncio.run(serve(lambda: agent.run(TASK)))
