import asyncio

from harness import MODEL, TASK, URL, serve, wolfram
from langchain_openai import ChatOpenAI
from langgraph.prebuilt import create_react_agent

agent = create_react_agent(ChatOpenAI(model=MODEL, base_url=URL, api_key="none"), [wolfram])


async def run():
    return (await agent.ainvoke({"messages": [("user", TASK)]}))["messages"][-1].content


asyncio.run(serve(run))
