"""A period's figures, grouped and named for people to read."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, get_args

from parley.reports.period import EARLIEST, Period
from parley.store import Store
from parley.store.activity import Figures, Key, Scope

Dimension = Literal["day", "server", "member", "agent", "model"]
UNATTRIBUTED = "unattributed"


@dataclass(frozen=True)
class Row:
    value: Any  # of the dimension: a date, an id or a name. None if it is not known
    name: str
    figures: Figures


@dataclass(frozen=True)
class Report:
    period: Period
    figures: Mapping[Key, Figures]
    names: Mapping[int, str]  # of members, as they wrote them
    server_names: Mapping[int, str] = field(default_factory=dict)  # without these, ids are shown

    @cached_property
    def total(self) -> Figures:
        return Figures.sum(self.figures.values())

    def grouped(self, by: Sequence[Dimension]) -> dict[tuple[Any, ...], Figures]:
        groups: defaultdict[tuple[Any, ...], Figures] = defaultdict(Figures)
        columns = [map(attrgetter(dimension), self.figures) for dimension in by]
        for *values, figures in zip(*columns, self.figures.values(), strict=True):
            groups[tuple(values)].add(figures)
        return dict(groups)

    def rows(self, by: Dimension) -> list[Row]:
        """Days in order. Anything else by its tokens, most first, with the unattributed last."""
        groups = self.grouped([by])
        groups.pop(("",), None)  # requests, which belong to no model
        rows = [Row(value, self.name(by, value), each) for (value,), each in groups.items()]
        if by == "day":
            return sorted(rows, key=lambda row: row.name)
        return sorted(rows, key=lambda row: (row.value is None, -row.figures.tokens, row.name))

    def name(self, by: Dimension, value: Any) -> str:
        """One line with no control characters, and for a member unlike any other's."""
        if value is None:
            return UNATTRIBUTED
        if by == "member":
            return self._member_names.get(value) or str(value)
        if by == "server":
            return printable(self.server_names.get(value) or str(value or "DMs"))
        return printable(str(value))

    @cached_property
    def _member_names(self) -> dict[int, str]:
        members = {key.member for key in self.figures}
        names = {id: printable(name) for id, name in self.names.items() if id in members}
        uses = Counter([*names.values(), UNATTRIBUTED])
        return {
            id: name if uses[name] == 1 else f"{name} #{id % 10_000:04}"
            for id, name in names.items()
            if name
        }


async def read_report(
    store: Store,
    scope: Scope,
    period: Period,
    by: Sequence[Dimension] = get_args(Dimension),
    in_full: bool = True,
) -> Report:
    """The report can be grouped by day, and by the dimensions in `by`. See `Activity.figures`."""
    figures = await store.activity.figures(scope, period.first, period.last, by, in_full)
    if period.first <= EARLIEST and figures:
        period = Period(min(key.day for key in figures), period.last)
    return Report(period, figures, await store.activity.names(scope) if "member" in by else {})


def printable(text: str) -> str:
    """Drops invisible characters, which can reorder a line. Control characters are replaced."""
    line = " ".join("".join(c for c in text if unicodedata.category(c) != "Cf").split())
    return "".join("\ufffd" if unicodedata.category(c) in ("Cc", "Cs") else c for c in line)
