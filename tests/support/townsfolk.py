"""A brain for ScriptedModel that answers any question of a town, from its schema."""

import re
from random import Random


def townsfolk(body):
    """It keeps to its schedule, and passes on the news that it is prompted with."""
    prompt = body["messages"][-1]["content"]
    chance = Random(prompt)
    due = re.search(r'It is time for "\S+ (.+?): (.+?)"', prompt)
    news = re.search(r"has not heard this: (.+)", prompt)
    known = {"place": due[1], "activity": due[2]} if due else {}
    if news:
        known["text"] = f"Have you heard? {news[1]}"

    def fill(schema, name=""):
        if schema["type"] == "object":
            return {key: fill(part, key) for key, part in schema["properties"].items()}
        if schema["type"] == "array":
            return [fill(schema["items"]) for _ in range(schema["maxItems"])]
        if name in known:
            return known[name]
        if "enum" in schema:
            return chance.choice(schema["enum"])
        if schema["description"] == "a number":
            return str(chance.randint(1, 4))
        return f"{chance.choice(['mend', 'paint', 'admire'])} the {chance.choice(['gate', 'roof'])}"

    return fill(body["response_format"]["json_schema"]["schema"])
