import asyncio

from camel.agents import ChatAgent
from camel.models import ModelFactory
from camel.types import ModelPlatformType
from camel.utils import BaseTokenCounter
from harness import MODEL, TASK, URL, serve, wolfram


class Counter(BaseTokenCounter):
    """CAMEL's own would download a vocabulary."""

    def count_tokens_from_messages(self, messages):
        return len(str(messages)) // 4

    def encode(self, text):
        return list(text.encode())

    def decode(self, token_ids):
        return bytes(token_ids).decode()


platform = ModelPlatformType.OPENAI_COMPATIBLE_MODEL
model = ModelFactory.create(platform, MODEL, url=URL, api_key="none", token_counter=Counter())
agent = ChatAgent(model=model, tools=[wolfram])


def run():
    agent.reset()
    return agent.step(TASK).msg.content


asyncio.run(serve(run))
