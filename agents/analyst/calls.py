"""Analyst's tools, and the ways of writing a call out that need no model."""

import json
import re
from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from parley.agent import Example
from react.orders import Call, Toolbox
from react.tools import Tool

BLOCK = re.compile(
    r"(?P<fence>`{3,})(?P<language>sql|python3?|py|csv|tsv)(?:[ \t]*\r?\n|[ \t]+)"
    r"(?P<code>(?>(?!(?P=fence)).)*+)(?P=fence)",
    re.DOTALL | re.IGNORECASE,
)
RUN = re.compile(r"run(?: +`?(?P<file>[^`\n]+?\.py)`?)?[.:!]?", re.IGNORECASE)

Typed = Annotated[str, Field(description="The lines that input() reads, if any.")]


class Sql(Call):
    """Runs a DuckDB query on the tables, and gives its result."""

    query: str = Field(min_length=1)
    attach: Literal["xlsx", "csv"] | None = Field(
        default=None, description="Only if a file is asked for."
    )


class Chart(Call):
    """Draws a query's result, and attaches the picture. Select x, then a column of numbers for
    each series, or else x, a text that names the series, and a number. For a histogram, select
    only the column of values."""

    kind: Literal["bar", "line", "scatter", "histogram"]
    query: str = Field(min_length=1)
    title: str = ""


class Python(Call):
    """Runs a new program, and gives what it prints. It has the person's files and the standard
    library, but no pandas or NumPy. Files that it writes are attached."""

    code: str = Field(min_length=1)


class Run(Call):
    """Runs one of the person's .py files as it is."""

    file: str
    input: Typed = ""


class Mend(Call):
    """Replaces one of the person's .py files with corrected code, and then runs a file."""

    file: str
    code: str = Field(min_length=1, description="All of the corrected file.")
    run: str = Field(description="The file with the tests, or else the same file.")
    input: Typed = ""


Order = Sql | Chart | Python | Run | Mend
TOOLBOX: Toolbox[Order] = Toolbox(Sql, Chart, Python, Run, Mend)


def _example(request: str, thought: str, call: Call) -> Example:
    arguments = json.dumps(call.model_dump(exclude_defaults=True))
    return {"request": request, "thought": thought, "input": arguments}


EXAMPLES = {
    Sql: [
        _example(
            "which depot shipped the most?",
            "The total of Kg for each Depot, largest first.",
            Sql(query="SELECT Depot, sum(Kg) AS total FROM loads GROUP BY 1 ORDER BY 2 DESC"),
        ),
        _example(
            "how many went to Hull?",
            'A count of the rows where "To" is Hull.',
            Sql(query="""SELECT count(*) FROM loads WHERE "To" = 'Hull'"""),
        ),
        _example(
            "and the typical weight overall",
            "The mean of Kg in all rows, so no WHERE.",
            Sql(query="SELECT avg(Kg) FROM loads"),
        ),
    ],
    Chart: [
        _example(
            "show me how the weights are spread",
            "A picture.",
            Chart(kind="histogram", query="SELECT Kg FROM loads", title="Weights"),
        )
    ],
    Python: [
        _example(
            "how many ones has 3^40 in binary",
            "A program can count them.",
            Python(code="print(bin(3**40).count('1'))"),
        )
    ],
    Mend: [
        _example(
            "half.py fails check.py, fix it",
            "It multiplies, but should divide.",
            Mend(file="half.py", code="def half(x):\n    return x / 2\n", run="check.py"),
        )
    ],
}


def tools_for(has_tables: bool, has_programs: bool, is_small: bool) -> list[Tool]:
    """A small model that may write Python about a table reaches for pandas, and then guesses."""
    kinds: list[type[Call]] = [Sql, Chart] if has_tables else []
    if has_programs:
        kinds += [Mend, Run, Python]
    elif not (has_tables and is_small):
        kinds.append(Python)
    return [replace(kind.tool(), examples=EXAMPLES.get(kind, ())) for kind in kinds]


def written_out(text: str, programs: Collection[str]) -> Order | None:
    """None if the text is in words. Raises CallFailed for a faulty call.

    `programs` are the .py files that a bare "run" may mean.
    """
    blocks, words = list(BLOCK.finditer(text)), BLOCK.sub("", text).strip()
    code = [block for block in blocks if block["language"].lower() not in ("csv", "tsv")]
    run = RUN.fullmatch(words)
    if len(code) == 1 and code[0]["code"].strip() and (not words or (run and not run["file"])):
        source = code[0]["code"]
        return Sql(query=source) if code[0]["language"].lower() == "sql" else Python(code=source)
    if run and not code:
        named = [name for name in programs if name.lower() == (run["file"] or name).lower()]
        return Run(file=named[0]) if len(named) == 1 else None
    return (
        TOOLBOX.read(text) if re.match(r"(sql|chart|python|run|mend)\W+\w+\W?[=:]", text) else None
    )
