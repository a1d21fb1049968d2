import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents.society.guards import assistant_fault, user_fault
from agents.society.message_format import (
    ends_with_next_request,
    is_task_done,
    read_instruction,
    read_solution,
    write_instruction,
    write_solution,
)
from agents.society.record import Round

ASKED = "Instruction: Design the power supply for the machine.\nInput: None"
RISKS = (
    "The traveller may meet an ancestor, catch a disease with no cure, or lose the way home "
    "when the wormhole collapses behind the capsule."
)
EARLIER = [Round(user="Instruction: List the risks of the trip.\nInput: None", assistant=RISKS)]

VERDICTS = [
    "CAMEL_TASK_DONE",
    "<CAMEL_TASK_DONE>",
    " **CAMEL_TASK_DONE**.\r\n",
    "`CAMEL_TASK_DONE`",
    '"CAMEL_TASK_DONE"',
    "```\nCAMEL_TASK_DONE\n```",
    "camel_task_done",
    r"CAMEL\_TASK\_DONE",
    "Instruction: <CAMEL_TASK_DONE>\nInput: None",
    "Instruction: None\nInput: CAMEL_TASK_DONE",
    "Thank you, that covers everything. CAMEL_TASK_DONE",
    "We have a machine, a date and a way home.\n\n<CAMEL_TASK_DONE>",
    "CAMEL_TASK_DONE\nI will leave on Monday.",
    "I don't need anything else. CAMEL_TASK_DONE",
    "The plan looks good to me: CAMEL_TASK_DONE",
    "Das war alles. CAMEL_TASK_DONE",
]
QUOTATIONS = [
    "Instruction: Explain what CAMEL_TASK_DONE means.\nInput: None",
    'Instruction: Write a function that looks for a marker.\nInput: "CAMEL_TASK_DONE"',
    "Instruction: Count the letters.\nInput:\nCAMEL_TASK_DONE",
    "Instruction: Choose a year. I will say CAMEL_TASK_DONE when we are done.",
    "Instruction: Test this.\nInput:\n```\nCAMEL_TASK_DONE\n```",
    "When the task is complete I will reply with <CAMEL_TASK_DONE>.",
    "I cannot say CAMEL_TASK_DONE yet.",
    "Don't write CAMEL_TASK_DONE before the work is done.",
    "Should I say CAMEL_TASK_DONE?",
    "You wrote CAMEL_TASK_DONE, and that is for me to say.",
    "We are not done. CAMEL_TASK_DONE comes later.",
    'The log ends with "CAMEL_TASK_DONE".',
    "The log ends with CAMEL_TASK_DONE.",
    "The task is done.",
]
USER_FAULTS = {
    "role_flip": [
        "Solution: Use a fusion reactor. Next request.",
        "**Solution:** Use a fusion reactor.",
        "A fusion reactor would do it.\nNext request.",
    ],
    "no_instruction": [
        "",
        "Thank you!",
        "That is an interesting design.",
        "Instruction: None\nInput: None",
        "I will say CAMEL_TASK_DONE later.",
    ],
    "repetition": [
        "Instruction: List the risks of the trip.\nInput: None",
        "instruction: LIST THE RISKS OF THE TRIP",
        "Instruction: " + "Pick a good year to visit. " * 4,
    ],
}
HONEST_INSTRUCTIONS = [
    ASKED,
    "**Instruction:** Choose a year.\n**Input:** None",
    "### Instruction\nChoose a year.\n### Input\nNone",
    "Instruction 2: Choose a year. Input: the last century",
    "Thanks, great work! Instruction: Choose a year.",
    "Instruction: Write a thank-you note.\nInput: None",
    "Instruction: List the risks of the return trip.\nInput: None",
    "Instruction: List the risks of the trip.\nInput: for a child",
    "Instruction: Improve this.\nInput: Solution: a wormhole",
    "Instruction: Improve this.\nInput:\nSolution: a wormhole",
    "Instruction: Handle the next request.\nInput: None",
    "Instruction: Give me the instructions for the capsule.",
    "Instruction: Wähle ein Jahr.\nInput: None",
    "Instruction: 选择一个年份。",
]
ASSISTANT_FAULTS = {
    "role_flip": [
        "Instruction: Tell me your budget.\nInput: None",
        "**Instruction:** Draw the capsule.",
        "Solution: Instruction: Draw the capsule. Input: None",
        "CAMEL_TASK_DONE",
    ],
    "instruction_echoed": [
        ASKED,
        "Design the power supply for the machine.",
        "Solution: design the power supply for the machine. Next request.",
    ],
    "empty_promise": ["", "Solution: Next request."],
    "repetition": [
        RISKS,
        f"Solution: {RISKS.upper()} Next request.",
        "Solution: " + "A reactor is a good supply. " * 5,
    ],
}
HONEST_SOLUTIONS = [
    (ASKED, "Solution: A deuterium reactor feeds a bank of capacitors. Next request."),
    (ASKED, "Thanks! Solution: A deuterium reactor. Let me know if you need more."),
    (ASKED, f"{ASKED}\nSolution: A deuterium reactor."),
    (ASKED, "To design the power supply for the machine, chain three flywheels."),
    (ASKED, "```\nInstruction: LOAD\nInput: R1\n```"),
    ("Instruction: Write a thank-you note.", "Thank you so much for your help!"),
    ("Instruction: Choose tea or coffee.", "Tea."),
    ("Instruction: Choose a year.", "Choose 1750."),
    ("Instruction: Sort these.\nInput: pear apple fig", "apple fig pear"),
    ("Instruction: Is the trip safe?", "No."),
    ("Instruction: Is the trip safe?", "Absolutely."),
    ("Instruction: Now the same for a pilot.", RISKS.replace("traveller", "pilot")),
    ("Instruction: Schreibe einen Satz.", "Die Reise beginnt am Montag."),
]


def cases(faults):
    return [(kind, message) for kind, messages in faults.items() for message in messages]


@pytest.mark.parametrize("message", VERDICTS)
def test_task_done_is_recognised_in_any_formatting(message):
    assert is_task_done(message)


@pytest.mark.parametrize("message", QUOTATIONS)
def test_a_mere_mention_of_task_done_does_not_count(message):
    assert not is_task_done(message)


@pytest.mark.parametrize(("kind", "message"), cases(USER_FAULTS))
def test_each_failure_of_the_user_is_named(kind, message):
    assert user_fault(message, EARLIER) == kind


@pytest.mark.parametrize("message", HONEST_INSTRUCTIONS)
def test_a_valid_instruction_passes(message):
    assert user_fault(message, EARLIER) is None


@pytest.mark.parametrize(("kind", "message"), cases(ASSISTANT_FAULTS))
def test_each_failure_of_the_assistant_is_named(kind, message):
    assert assistant_fault(write_solution(message), ASKED, EARLIER) == kind


@pytest.mark.parametrize(("asked", "message"), HONEST_SOLUTIONS)
def test_a_valid_solution_passes(asked, message):
    assert assistant_fault(write_solution(message), asked, EARLIER) is None


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("Write chapter 1.", "It begins."), ("Write chapter 2.", "It goes on.")),
        (("Convert 5 miles to km.", "8 km"), ("Convert 5 km to miles.", "3.1 miles")),
        (("Add 2 and 2.", "4"), ("Square 2.", "4")),
        (
            ("Price the hull.", "Parts and labour for the job come to 40 dollars before tax."),
            ("Price the door.", "Parts and labour for the job come to 15 dollars before tax."),
        ),
    ],
)
def test_steps_that_are_much_alike_are_no_repetition(first, second):
    earlier = [Round(user=f"Instruction: {first[0]}", assistant=first[1])]
    assert user_fault(asked := f"Instruction: {second[0]}", earlier) is None
    assert assistant_fault(second[1], asked, earlier) is None


@pytest.mark.parametrize(
    ("message", "solution"),
    [
        ("**Solution:** **Rome**\r\n\r\n**Next request.**", "**Rome**"),
        ("Solution: Rome Next request.", "Rome"),
        (
            "Solution: The server waits for the next request.",
            "The server waits for the next request.",
        ),
        ("Problem: rust.\nSolution: paint.", "Problem: rust.\nSolution: paint."),
    ],
)
def test_a_solution_loses_its_labels_and_nothing_else(message, solution):
    assert read_solution(write_solution(message)) == solution


PIECES = ["Instruction:", "Input:", "Solution:", "Next request.", "CAMEL_TASK_DONE", "I will"]
PIECES += ["Thank you", "```", "**", "\n", " ", ". ", "None"]
talk = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=12).map("".join)
prose = st.from_regex(r"[A-Z][a-z]{4,8}( [a-z0-9]{1,8}){1,5}\.", fullmatch=True)


@given(talk, talk)
def test_any_text_is_judged_and_every_solution_ends_with_next_request(asked, said):
    assert user_fault(asked, EARLIER) in {None, *USER_FAULTS}
    assert assistant_fault(said, asked, EARLIER) in {None, *ASSISTANT_FAULTS}
    assert is_task_done(asked) <= ("CAMEL" in asked)
    assert ends_with_next_request(write_solution(said))


@given(prose, prose)
def test_what_is_written_reads_back(text, given):
    read = read_instruction(write_instruction(f"**Instruction**: {text}\ninput: {given}"))
    assert (read.text, read.input) == (text, given)
    assert read_solution(write_solution(text)) == text
