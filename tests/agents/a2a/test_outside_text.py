"""Whatever another agent puts in its card or in a file's name, it fits where Parley puts it."""

import re

from a2a.types import AgentCard, AgentSkill, Artifact, Part, Task
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from agents.a2a.cards import LONGEST_DESCRIPTION, description_in, examples_in
from agents.a2a.results import read_task
from parley.examples import Examples

texts = st.builds(str.__mul__, st.text("ab \n\0/\\.é", max_size=12), st.sampled_from([1, 90]))
skills = st.builds(AgentSkill, name=texts, examples=st.lists(texts, max_size=4))


@given(st.builds(AgentCard, description=texts, skills=st.lists(skills, max_size=4)))
def test_a_card_gives_one_short_line_and_valid_examples(card):
    assert re.fullmatch(rf"[^\n\0]{{0,{LONGEST_DESCRIPTION}}}", description_in(card))
    examples = examples_in(card)
    assert list(TypeAdapter(Examples).validate_python(examples)) == examples


@given(texts)
async def test_a_files_name_is_a_plain_name(name):
    task = Task(artifacts=[Artifact(parts=[Part(raw=b"x", filename=name)])])
    _, [file], _ = await read_task(task, None)
    assert re.fullmatch(r"\w[\w. -]{0,99}", file.name)
