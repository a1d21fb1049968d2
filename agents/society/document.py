"""Formats a session for people: its opening message, its closing message and its document."""

from agents.society.record import Ending, Record

NOTHING_SOLVED = "No step was solved."
ENDING_REASONS = {
    Ending.TASK_DONE: "the task is done",
    Ending.ROUND_LIMIT: "it reached its round limit",
    Ending.STOPPED: "it was stopped",
    Ending.ROLE_FLIP: "the roles flipped",
    Ending.INSTRUCTION_ECHOED: "the assistant only repeated the instruction",
    Ending.EMPTY_PROMISE: "the assistant only promised",
    Ending.NO_INSTRUCTION: "the user stopped instructing",
    Ending.THANKS_LOOP: "the assistant only gave thanks",
    Ending.REPETITION: "one of the two repeated itself",
}


def opening(record: Record) -> str:
    lines = [f"**{record.user_role}** instructs **{record.assistant_role}**."]
    if not (record.user_role and record.assistant_role):  # it ended before the roles were chosen
        lines = []
    lines.append(f"**Task:** {record.task}")
    if record.plan:
        lines.append(f"**Plan:**\n{record.plan}")
    return "\n".join(lines)


def closing(record: Record) -> str:
    assert record.ending
    count = len(record.rounds)
    why = record.detail or ENDING_REASONS[record.ending]
    text = f"The session ended after {count} round{'s' * (count != 1)}: {why} (`{record.ending}`)."
    if overruled := [f"round {number}" for number in sorted(record.overruled)]:
        text += f" The result leaves out what a note overruled: {', '.join(overruled)}."
    return text


def document(record: Record) -> str:
    """The result and the transcript, in Markdown."""
    parts = ["# Session", opening(record).replace("\n**", "\n\n**")]
    if record.task != record.original_task:
        parts.append(f"**As first put:** {record.original_task}")
    parts.append(f"{closing(record)} It took {record.tokens:,} tokens.")
    parts += ["## Result", record.result or NOTHING_SOLVED, "## Transcript"]
    for number in range(1, record.next_round + 1):
        if turns := _turns(record, number):
            parts += [f"### Round {number}" if number < record.next_round else "### End", *turns]
    return "\n\n".join(parts) + "\n"


def _turns(record: Record, number: int) -> list[str]:
    said = {"user": record.unanswered, "assistant": ""}
    if number < record.next_round:
        said = record.rounds[number - 1].model_dump()
    turns = [f"**Note**\n{note}" for note in record.notes_before(number)]
    for side, role in [("user", record.user_role), ("assistant", record.assistant_role)]:
        for fault in record.faults:
            if (fault.round, fault.side) == (number, side):
                turns.append(f"**{role}**, turned down (`{fault.kind}`)\n{fault.said}")
        if said[side]:
            turns.append(f"**{role}**\n{said[side]}")
    if number in record.overruled:
        turns.append("*A later note overruled this round.*")
    return turns
