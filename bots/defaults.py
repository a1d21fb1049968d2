"""Tells an owner at start-up where a default holds back what they may want, and what to set."""

import logging

from bots.context import BotContext
from parley.store.usage import MILLION

log = logging.getLogger(__name__)

LOOKS_BACK = 7  # days


async def warn_of_defaults(context: BotContext) -> None:
    await context.servers.warn_of_others()
    settings, most = context.settings, await context.store.usage.most_by_a_person(LOOKS_BACK)
    shares = {
        "daily_cost_per_person": (most.cost / MILLION, settings.cost_for_a_person),
        "daily_tokens_per_person": (most.tokens, settings.tokens_for_a_person),
    }
    for name, (spent, limit) in shares.items():
        if name not in settings.model_fields_set and limit and spent > limit:
            log.warning(
                "Someone lately spent %s in a day, but one person's share is %s. To allow more, "
                "set %s.",
                f"{spent:,.10g}",
                f"{limit:,.10g}",
                name.upper(),
            )
