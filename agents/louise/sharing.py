"""How two farmers split a job."""

from dataclasses import replace

from agents.louise.catalogue import BUILDINGS, WOOD
from agents.louise.plans import Action, Plan, Repeat, Step

COUNTED = ("chop", "till", "plant", "water", "harvest")


def split(plan: Plan, leader: str, partner: str, wood_in_hand: int) -> tuple[Plan, Plan]:
    """Splits an expanded plan into the leader's share and the partner's, which may be empty."""
    hers: list[Step] = []
    his: list[Step] = []

    def fetch_together(item: str, total: int, in_hand: int) -> None:
        if (half := (total - in_hand) // 2) > 0:
            his.extend((Action("get", item, str(half)), Action("give", item, str(half), leader)))
            hers.extend((Action("get", item, str(total - half)), Action("wait", partner)))

    for step in plan:
        match step:
            case Action("build", building, amount) if (amount or "1").isdecimal():
                fetch_together(WOOD, BUILDINGS[building] * int(amount or 1), wood_in_hand)
                wood_in_hand = 0
                hers.append(step)
            case Action("get", item, amount) if amount.isdecimal():
                fetch_together(item, int(amount), wood_in_hand * (item == WOOD))
                wood_in_hand = max(wood_in_hand, int(amount) * (item == WOOD))
                hers.append(step)
            case Action(verb, _, amount) if verb in COUNTED and _halves(amount):
                hers.append(replace(step, amount=_halves(amount)[0]))
                his.append(replace(step, amount=_halves(amount)[1]))
            case Action("plant" | "till" | "water" | "harvest", _, "all") | Action(
                "water" | "harvest", _, ""
            ):
                hers.append(step)  # each takes the nearest plot that is left
                his.append(step)
            case Repeat(times, body) if _halves(times):
                hers.append(Repeat(_halves(times)[0], body))
                his.append(Repeat(_halves(times)[1], body))
            case _:
                hers.append(step)
    return tuple(hers), tuple(his)


def _halves(amount: str) -> list[str]:
    total = int(amount) if amount.isdecimal() else 0
    return [str(total - total // 2), str(total // 2)] if total > 1 else []
