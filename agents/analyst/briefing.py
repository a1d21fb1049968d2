"""What the model is told: its role, its tools, each table's columns, and the other files."""

from collections.abc import Mapping, Sequence

from agents.analyst.calls import tools_for
from agents.analyst.database import format_of
from agents.analyst.files import Files, is_program
from agents.analyst.outcomes import counted
from agents.analyst.sql.records import Answer, Table
from parley.agent import Request
from parley.documents.document import Unreadable, decoded
from parley.model.tokens import shortened
from parley.prompts import load_prompt
from react.messages import Brief, pointed_at

ROLE = load_prompt(__file__, "role.jinja")
DONE = "Already done when the file was read, so no query need do it"
# Else a small model makes rows up for a query that found none.
ADVICE = "Answer briefly, from the notes alone. If they lack the answer, say only that."
LONGEST_SAMPLE = 400  # tokens of a table's first rows, or of a text that is not a program


def fixed_brief(
    agent: str, persona: str, has_tables: bool, has_programs: bool, is_small: bool
) -> Brief:
    role = ROLE.render(persona=persona, has_tables=has_tables, has_programs=has_programs)
    tools = tools_for(has_tables, has_programs, is_small)
    return Brief(agent, role, tools, advice=ADVICE if has_tables else "")


def data_for(
    request: Request, files: Files, loaded: Answer, room: int
) -> list[Mapping[str, object]]:
    others = [name for name in files.data if not format_of(name)]
    room //= max(len(loaded.tables) + len(others) + len(request.quoted), 1)
    return [
        *(_table(table, room) for table in loaded.tables),
        *(_file(name, files, room) for name in others),
        *({k: shortened(v, room) for k, v in pointed_at(q).items()} for q in request.quoted),
        *({"You cannot see": why} for why in [*files.notes, *loaded.notes, *request.withheld]),
    ]


def summary(tables: Sequence[Table]) -> str:
    """For a person who sends tables and asks nothing."""
    lines = [
        f"`{table.name}` has {counted(table.rows, 'row')}. It begins:\n\n{table.first_rows}\n"
        for table in tables
    ]
    return "\n".join([*lines, "What would you like to know? I can also draw a chart."])


def _table(table: Table, room: int) -> dict[str, object]:
    return {
        "Table": table.name,
        "From": table.source,
        "Rows": table.rows,
        "Columns": shortened(", ".join(table.columns), room * 2 // 3),
        "First rows": shortened(table.first_rows, min(room // 3, LONGEST_SAMPLE)),
        **({DONE: shortened(" ".join(table.notes), room // 3)} if table.notes else {}),
    }


def _file(name: str, files: Files, room: int) -> dict[str, object]:
    if name in files.pasted:
        return {"File": name, "Text": "(the code block in the request)"}
    try:
        text = decoded(files.data[name])
    except Unreadable:
        return {"File": name, "Bytes": len(files.data[name])}
    longest = room if is_program(name) else min(room, LONGEST_SAMPLE)
    return {"File": name, "Text": shortened(text, longest)}
