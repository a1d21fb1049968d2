"""/usage: today's spending against the limits, or a report on any period."""

import asyncio
import logging
from dataclasses import replace
from datetime import date

from bots.outbound.tables import WIDEST
from bots.servers import DiscordServers
from parley.agent import File, Reply
from parley.charts import picture
from parley.commands import Command, Invocation, Parameter
from parley.reports.chart import chart_of
from parley.reports.period import BadPeriod, read_period
from parley.reports.report import Dimension, Report, read_report
from parley.store import Store
from parley.store.activity import Scope
from parley.store.usage import DEPLOYMENT, MILLION, Account, today

log = logging.getLogger(__name__)

HOLDERS = {"person": "You", "server": "This server", DEPLOYMENT: "All servers"}
DIMENSIONS: tuple[Dimension, ...] = ("member", "agent", "model", "day")
USUAL_PERIOD = "7 days"
ROWS_OF_ONE, ROWS_OF_SEVERAL = 21, 6  # so that the tables fit in one message


class UsageCommand:
    def __init__(self, store: Store, servers: DiscordServers) -> None:
        self._store = store
        self._servers = servers
        self._drawing = asyncio.Lock()  # each chart takes a process

    def command(self) -> Command:
        periods = "Such as today, 7 days, last month or 2026-03-01 to 2026-03-14"
        parameters = [
            Parameter("period", periods, required=False),
            Parameter("by", "One longer table", required=False, choices=DIMENSIONS),
            Parameter("mine", "For moderators: only your own figures", "boolean", required=False),
        ]
        about = "Show what has been spent today, or a report on any period"
        return Command("usage", about, self._usage, parameters, in_dms=True)

    async def _usage(self, call: Invocation) -> Reply:
        return await (self._report(call) if call.arguments else self._today(call))

    async def _today(self, call: Invocation) -> Reply:
        server = call.place.server_id
        accounts = await self._store.usage.accounts(call.asker.id, server)
        sees_all = call.asker.is_moderator and server and await self._servers.is_trusted(server)
        lines = [_statement(each) for each in accounts if each.key != DEPLOYMENT or sees_all]
        return Reply("\n".join([*lines, "-# The day ends at 00:00 UTC."]))

    async def _report(self, call: Invocation) -> Reply:
        given, backend = call.arguments, self._store.backend
        try:
            period = read_period(given.get("period", USUAL_PERIOD), date.fromisoformat(today()))
        except BadPeriod as mistake:
            return Reply(str(mistake))
        by: list[Dimension]
        if call.asker.is_moderator and call.place.server_id and not given.get("mine"):
            scope = Scope(backend, server_id=call.place.server_id)
            whose, by = "This server", ["member", "agent", "model"]
        else:
            scope = Scope(backend, person_id=call.asker.id)
            whose, by = "You, in all servers and DMs", ["agent", "model"]
        report = await read_report(self._store, scope, period)
        chosen = [dimension for dimension in DIMENSIONS if dimension == given.get("by")]
        by = chosen or by
        reply = await asyncio.to_thread(_written, report, whose, by)
        return await self._with_chart(reply, report, by[0]) if report.figures else reply

    async def _with_chart(self, reply: Reply, report: Report, by: Dimension) -> Reply:
        chart = await asyncio.to_thread(chart_of, report, "agent" if by == "day" else by)
        try:
            async with self._drawing:
                return replace(reply, files=[File("usage.png", await picture(chart)), *reply.files])
        except OSError as error:  # which a timeout and a worker's death both are
            log.warning("The chart could not be drawn: %r", error)
            return replace(reply, text=f"{reply.text}\n-# The chart could not be drawn.")


def _statement(account: Account) -> str:
    limit = "" if account.token_limit is None else f" of {account.token_limit:,}"
    line = f"**{HOLDERS[account.key.split()[0]]}:** {account.spent.tokens:,}{limit} tokens"
    if account.spent.cost:
        limit = "" if account.cost_limit is None else f" of {account.cost_limit:g}"
        line += f", costing {account.spent.cost / MILLION:.4f}{limit}"
    return line


def _written(report: Report, whose: str, by: list[Dimension]) -> Reply:
    from parley.reports import spreadsheet, text  # most bots never need their libraries

    heading = f"**{whose}:** {report.period} (UTC)"
    if not report.figures:
        return Reply(f"{heading}\n{text.NOTHING}")
    most_rows = ROWS_OF_ONE if len(by) == 1 else ROWS_OF_SEVERAL
    tables = "\n\n".join(text.table(report, each, WIDEST, most_rows) for each in by)
    # In a code block a name is plain text, as long as it cannot end the block.
    block = "```\n{}\n```".format(tables.replace("`", "'"))
    sheet = spreadsheet.as_csv(report).encode("utf-8-sig")  # Excel needs the mark
    files = [File("usage.csv", sheet)]
    return Reply("\n".join([heading, *text.summary(report), block, f"-# {text.KEY}"]), files=files)
