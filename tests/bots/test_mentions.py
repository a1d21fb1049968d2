import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.mentions import MENTION, addressees, defuse, named_agent, restore

pieces = st.sampled_from(["<", "@", "!", "&", "12", ">", "everyone", "here", " ", "a"])


@given(st.lists(pieces).map("".join))
def test_defused_text_holds_no_mention_and_can_be_restored(text):
    assert not MENTION.search(defuse(text))
    assert not re.search("@(everyone|here)", defuse(text))
    assert restore(defuse(text)) == text


@pytest.mark.parametrize(
    ("text", "replied_to", "expected"),
    [
        ("<@1> ask <@2>", None, {1}),
        ("<@1> and <@!2>, hello", None, {1, 2}),
        ("<@9> look: <@2> is wrong, says <@1>", None, {2}),
        ("is <@2> right?", 1, {1}),
        ("<@2> is it right?", 1, {2}),
        ("hello <@9>", 9, set()),
    ],
)
def test_who_is_addressed(text, replied_to, expected):
    assert addressees(text, {1, 2}, replied_to) == expected


@given(st.text(), st.sampled_from(["{}: ", "@{} ", " {} :", "@{}, "]))
def test_a_named_agent_gets_the_rest_of_the_text(question, form):
    name, rest = named_agent(form.format("My-Bot") + "x" + question, ["my-bot", "my"])
    assert (name, rest) == ("my-bot", f"x{question}".strip())
    assert named_agent(f"my-bot x{question}", ["my-bot"]) == (None, f"my-bot x{question}")
