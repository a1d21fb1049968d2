"""The crops, buildings and tools, and the other words that people use for them."""

from dataclasses import dataclass

WOOD, SEEDS = "wood", "seeds"
STARTING_SEEDS = 12
TOOLS = {"chop": "axe", "till": "hoe", "water": "watering can"}
BUILDINGS = {"house": 20, "shed": 8, "fence": 2}  # with the wood that each takes


@dataclass(frozen=True)
class Crop:
    seconds: int  # from being watered to being ripe
    harvest: int  # from one plot
    cents: int  # her asking price for one unit


CROPS = {"wheat": Crop(60, 3, 40), "carrots": Crop(120, 4, 30), "apples": Crop(300, 6, 50)}
DEFAULT_CROP = "wheat"
DEFAULT_CENTS = 30  # her asking price for anything that is not a crop
MIN_PRICE_PERCENT = 40  # of her asking price, below which she keeps the goods

_OTHER_NAMES = {
    "wood": "log timber lumber firewood plank",
    "wheat": "grain",
    "watering can": "can bucket",
    "axe": "ax hatchet",
    "house": "home cabin cottage hut farmhouse",
    "shed": "barn",
    "tree": "pine",
    SEEDS: "",
    "stones": "rock",
    "": "crop plant field plot soil land ground farmland produce harvest",
}
_NAMES = {name.removesuffix("s"): name for name in (*CROPS, *BUILDINGS, *TOOLS.values())} | {
    other.removesuffix("s"): name
    for name, others in _OTHER_NAMES.items()
    for other in (name, *others.split())
}


def asking_cents(item: str) -> int:
    return CROPS[item].cents if item in CROPS else DEFAULT_CENTS


def canonical_name(words: str) -> str | None:
    """Returns the ledger's name for an item, such as "wood" for "logs".

    A general word for crops or fields gives "", and an unknown word gives None.
    """
    return _NAMES.get(words.removesuffix("s").removesuffix(" seed").removesuffix("s"))
