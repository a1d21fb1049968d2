"""A brain for ScriptedModel that answers any question of a town, from its schema."""

import re
from random import Random


def scripted_resident(body):
    """Answers as a resident who follows the schedule and passes on the news in the prompt."""
    prompt = body["messages"][-1]["content"]
    rng = Random(prompt)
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
            return rng.choice(schema["enum"])
        if schema["description"] == "a number":
            return str(rng.randint(1, 4))
        return f"{rng.choice(['mend', 'paint', 'admire'])} the {rng.choice(['gate', 'roof'])}"

    return fill(body["response_format"]["json_schema"]["schema"])
