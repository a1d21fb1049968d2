"""What came of a call, in the words that code writes for the model and for the person."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from agents.analyst.calls import Sql
from agents.analyst.programs import Execution
from agents.analyst.sql.records import Answer, Table
from parley.agent import File

LONGEST_QUERY = 380  # characters in a receipt. The transcript has all of it
LONGEST_RECEIPT = 450
LONGEST_OUTPUT = 1400  # characters in a message


@dataclass(frozen=True)
class Outcome:
    text: str  # for the model, and the whole reply to a written-out call
    receipts: Sequence[str] = ()
    exhibit: str = ""  # printed under a model's answer, if this was its last call
    files: Sequence[File] = ()
    overflow: Sequence[File] = ()  # all of an exhibit that was cut short
    has_failed: bool = False

    def packed(self) -> dict[str, Any]:
        """As JSON, for the journal."""
        files = {key: list(map(File.packed, getattr(self, key))) for key in ("files", "overflow")}
        return vars(self) | files

    @staticmethod
    def unpacked(packed: dict[str, Any]) -> "Outcome":
        files, overflow = (list(map(File.unpacked, packed[key])) for key in ("files", "overflow"))
        return replace(Outcome(**packed), files=files, overflow=overflow)


def of_table(table: Table) -> list[str]:
    """The receipts for reading it, in as few lines as hold them."""
    lines = [f"Read {counted(table.rows, 'row')} from {table.source}, as `{table.name}`."]
    for note in table.notes:
        if len(lines[-1]) + len(note) < LONGEST_RECEIPT:
            lines[-1] += f" {note}"
        else:
            lines.append(f"`{table.name}`: {note}")
    return lines


def of_query(call: Sql, answer: Answer, name: str, is_for_person: bool) -> Outcome:
    """`name` is for a file of the result. A caller shows only receipts, so those say more."""
    count = found = counted(answer.rows, "row")
    if answer.line is not None and (answer.is_one_value or not is_for_person):
        found = in_a_line(answer.line or "''")
    text, files = answer.text if answer.rows else "The query found no rows.", []
    if answer.file:
        files = [File(f"{name}.{answer.ending}", answer.file)]
        text += f"\n\n{files[0].name} is attached, with {count}."
    outcome = Outcome(
        "\n".join([text, *answer.notes]),
        [f"{in_a_line(call.query)} gave {found}", *answer.notes],
        exhibit=text if answer.rows and not answer.is_one_value else "",
    )
    return replace(outcome, files=files) if call.attach else replace(outcome, overflow=files)


def of_chart(query: str, kind: str, answer: Answer, name: str) -> Outcome:
    what = f"{kind if kind == 'histogram' else f'{kind} chart'} of {counted(answer.rows, 'row')}"
    is_whole = kind == "histogram" or answer.text.count("\n") > answer.rows
    figures = f"{'Its figures' if is_whole else 'Its first figures'}:\n\n{answer.text}"
    return Outcome(
        f"A {what} is attached. {figures}",
        [f"Drew a {what} from {in_a_line(query)}", *answer.notes],
        files=[File(f"{name}.png", answer.file)],
    )


def of_run(file: str, run: Execution, typed: str) -> Outcome:
    output, overflow = run.output, []
    if len(output) > LONGEST_OUTPUT:  # a traceback and a verdict come last
        half = LONGEST_OUTPUT // 2
        output = f"{output[:half]}\n[… more is in output.txt …]\n{output[-half:]}"
        overflow = [File("output.txt", run.output.encode())]
    last_line = run.output.rpartition("\n")[2].strip()
    printed = f"Its output ends {in_a_line(last_line, 120)}" if last_line else "It printed nothing."
    given = f" with the input {in_a_line(' ⏎ '.join(typed.splitlines()), 80)}" * bool(typed)
    verdict = f"Ran `{file}`{given}, which {run.ending}."
    wrote = [f"It wrote {', '.join(each.name for each in run.files)}."] * bool(run.files)
    exhibit = in_a_block(output) if output else ""
    return Outcome(
        "\n".join([exhibit or printed, *[verdict] * run.has_failed, *wrote, *run.notes]),
        [f"{verdict} {printed}", *run.notes],
        exhibit,
        run.files,
        overflow,
        run.has_failed,
    )


def of_failure(query: str | None, why: str) -> Outcome:
    if query is None:
        return Outcome(why, [why], has_failed=True)
    receipt = f"{in_a_line(query)} failed: {in_a_line(why, 90)}"
    return Outcome(f"The query failed.\n{in_a_block(why)}", [receipt], has_failed=True)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def in_a_line(text: str, longest: int = LONGEST_QUERY) -> str:
    line = " ".join(text.replace("`", "'").split())
    return f"`{line[:longest]}{'…' * (len(line) > longest)}`"


def in_a_block(text: str) -> str:
    """Nothing in the text can close the block."""
    return "```\n" + re.sub("`(?=`)", "`\u200b", text) + "\n```"
