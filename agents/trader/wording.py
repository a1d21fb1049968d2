"""Reads plain words of trade with no model. Only what is plainly meant can move someone's goods."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from agents.trader.prices import Terms
from agents.world.goods import FIGURE, MEASURE, MONEY, MOST, NUMBER, Goods, read_goods, singular

LOT = 5  # how many are meant by "some apples"


@dataclass(frozen=True)
class Answer:
    accepts: bool
    offer_id: int | None = None


@dataclass(frozen=True)
class Bid:
    """A firm offer, as the speaker sees it."""

    terms: Terms


@dataclass(frozen=True)
class Wish:
    """A trade that the speaker wants a price for, as the speaker sees it."""

    terms: Terms


@dataclass(frozen=True)
class Browsing:
    """A question about what is for sale, or about who has what."""


Meaning = Answer | Bid | Wish | Browsing

_YES = (
    r"accept(?:ed)?|agreed?|deal|done|sold|yes|yeah|yep|ok(?:ay)?|sure|fine|alright|go on"
    r"|(?:take|buy) (?:it|them)|sounds (?:good|fair|great)|let's do it|(?:that )?works(?: for me)?"
)
_NO = r"declined?|reject(?:ed)?|refuse|no deal|no|nope|nah|pass|not interested|forget it|never mind"
_FILLER = (
    r"please|thanks|thank you|then|great|good|perfect|sorry|well|that's|it's|a|i'll|i will|i"
    r"|we have|(?:(?:the|your|this|that) )?offer(?: #?\d{1,15})?|it|that|this"
)
_OPENING = r"(?:(?:hi|hello|hey|ok|okay|well|so|no|yes|fine|then|please|sorry|but|and)[,:!]? )*"
_CLOSING = (
    r"(?:,? (?:please|then|instead|in total|in all|total|ok|okay|deal|thanks|final offer"
    r"|take it or leave it|what do you say))*"
)
_I = (
    r"(?:i(?:'ll| will|'d| would| can| could| want to|'d like to| would like to|'m| am)? "
    r"|let me |(?:can|could|may) i )"
)
_YOU = r"(?:(?:will|would|can|could|do) you (?:want to |like to )?)"
# What may come before the first goods, by whether the speaker would give or get them.
_GIVING = (
    rf"{_I}?(?:offer(?:ing)?|pay|bid|sell(?:ing)?|trade|swap|exchange)(?: you)?"
    rf"|{_I}(?:give|do)(?: you)?|{_YOU}(?:take|accept|buy)"
    r"|my (?:final |last |best )?offer(?: is|:)|here(?:'s| is| are)"
)
_GETTING = (
    rf"{_I}?(?:buy(?:ing)?|purchase)|{_I}(?:take|have|get|want|like|need)"
    rf"|{_YOU}?(?:sell|give|pay|trade) me|{_YOU}sell"
)
_EITHER = r"(?:how|what) about|make it|let's (?:say|do)|(?:i )?accept(?: your offer of)?|"
_PRAISE = r"\b(?:red|green|fresh|ripe|nice|lovely|juicy|tasty|big|finest|more) (?!than)"
_EACH = r" each| apiece| a piece| per \w+"
_SECOND_THOUGHTS = r"\b(?:not|never|kidding|joking|joke|if|unless|imagine|said)\b|n't\b|[\"“]"
_SELLING = (
    r"\b(?:i|i'd|i'll|i'm|to)(?: \w+){0,3} sell(?:ing)?\b(?! me)|^sell (?!me)"
    r"|\byou(?: \w+){0,2} (?:buy|pay)\b|\bgive me for\b|\bfor my\b|\bbuy my\b"
)
_ASKING = (
    r"\b(?:buy|buying|purchase|sell|selling|prices?|costs?|charge|pay|offer|want|need|much|get"
    r"|(?:can|could|may) i have|any|give|take|quote|please|would like)\b|'d like"
)
_GRUMBLE = r"\btoo (?:much|dear|high|low|steep)|\b(?:expensive|cheaper|discount|lower|better)\b"
_CHORE = (
    r"\b(?:forest|pick|gather|harvest|fetch|drop|walk|shout|whisper)\b|^(?:please )?(?:take|go)\b"
)
_BROWSING = (
    r"\b(?:price list|prices|inventory|for sale|in stock|my purse|my balance)\b"
    r"|\bwhat (?:do|have|are|can) (?:you|i) (?:sell|have|got|own|buy|offer)"
    r"|\bhow (?:much|many) \w+ (?:do|have) (?:you|i) (?:have|got|own)"
)


def read_words(
    text: str, items: Collection[str], stock: Mapping[str, int], table: Terms | None = None
) -> Meaning | None:
    """`stock` is the listener's, and `table` the standing offer as the speaker sees it.

    Raises Refusal for a quantity that is not allowed. None means that a model has to read it.
    """
    text = " ".join(re.sub(r"[*_`]", "", text).lower().replace("’", "'").split())
    if answer := _answer(text):
        return answer
    # Unless it is part of a name, as in "red wine".
    text = re.sub(_PRAISE, lambda word: word[0] * any(word[0] in item for item in items), text)
    reader = _Reader(items, stock, table)
    bids = [bid for part in re.split(r"(?<=[.!?;]) ", text) if (bid := reader.bid(part))]
    if len(bids) == 1:
        return Wish(bids[0].terms) if re.search(_SECOND_THOUGHTS, text) else bids[0]
    if re.search(_BROWSING, text) and not reader.goods_in(text, counted=True):
        return Browsing()
    if re.search(_CHORE, text):
        return None
    if table and re.search(_GRUMBLE, text) and not reader.goods_in(text, counted=True):
        return Wish(table)
    return reader.wish(text)


def goods_in(text: str, items: Collection[str]) -> list[Goods]:
    """Each mention of a known item or a sum. Raises Refusal for a quantity that is not allowed."""
    return _Reader(items, {}, None).goods_in(" ".join(text.lower().split()))


def wish_in(text: str, items: Collection[str], stock: Mapping[str, int]) -> Terms | None:
    """What an errand such as "sell 5 apples to maria" asks a trader with this stock to do."""
    wares = [goods for goods in goods_in(text, items) if goods.item != MONEY]
    if not wares:
        return None
    verb = re.search(r"\b(?:(sell|offer)|buy|get|purchase)\b", text.lower())
    sells = bool(verb[1]) if verb else wares[0].item in stock
    return Terms.selling(wares[0]) if sells else Terms.selling(wares[0]).reversed()


def _answer(text: str) -> Answer | None:
    words = " ".join(re.sub(r"[,.!:;]", " ", text).split())
    for accepts, verdict in [(True, _YES), (False, _NO)]:
        only_that = re.sub(rf"\b(?:{verdict}|{_FILLER})(?: |$)", "", words) == ""
        if only_that and re.search(rf"\b(?:{verdict})\b", words):
            number = re.search(r"\d+", words)
            return Answer(accepts, int(number[0]) if number else None)
    return None


class _Reader:
    def __init__(
        self, items: Collection[str], stock: Mapping[str, int], table: Terms | None
    ) -> None:
        self._items, self._stock, self._table = items, stock, table
        names = {re.escape(form) for item in items for form in (item, singular(item))}
        self._known = "|".join([*sorted(names, key=len, reverse=True), "euros?", "eur", "cents?"])
        self._goods = rf"(?:€ ?{FIGURE}|{NUMBER} ?(?:€|{MEASURE}(?:{self._known}|[^\W\d]+)\b))"

    def bid(self, sentence: str) -> Bid | Wish | None:
        """A whole sentence that names both sides, or a new price for what is on the table."""
        sentence = re.sub(r"\bof (?:your|my|those|these|the) ", "", sentence.rstrip(".!?; "))
        lead = rf"{_OPENING}(?:(?P<gives>{_GIVING})|(?P<gets>{_GETTING})|{_EITHER}) ?"
        owned = r"(?:(?:my|your|the|those|these) )?"
        both = re.fullmatch(
            rf"{lead}(?P<whose>{owned})(?P<first>{self._goods})(?P<rate>{_EACH})?(?: \w+ you)?,? "
            rf"(?:(?:in exchange |in return )?for|at|@) {owned}(?P<second>{self._goods}|{FIGURE})"
            rf"(?P<each>{_EACH})?{_CLOSING}",
            sentence,
        )
        if both:
            return self._both_sides(both)
        price = re.fullmatch(
            rf"{lead}(?P<price>{self._goods}|{FIGURE})(?P<each>{_EACH})?"
            rf"(?: for (?:them|it|those|that|the lot))?{_CLOSING}",
            sentence,
        )
        return self._new_price(price) if price else None

    def wish(self, text: str) -> Wish | None:
        wares = [goods for goods in self.goods_in(text) if goods.item != MONEY]
        is_bare = re.fullmatch(rf"{self._goods}\W*", text)
        if not wares or not (is_bare or re.search(_ASKING, text)):
            return None
        terms = Terms.selling(wares[0])
        return Wish(terms if re.search(_SELLING, text) else terms.reversed())

    def goods_in(self, text: str, counted: bool = False) -> list[Goods]:
        text = re.sub(r"\bof (?:your|my|those|these|the) ", "", text)
        text = re.sub(r"\ball (?:your |my |the )?", f"{MOST} ", text)  # cut to what there is
        pattern = rf"(?<![\w.,])(?:€ ?{FIGURE}|({NUMBER} ?)?{MEASURE}(€|(?:{self._known})\b))"
        found = []
        for match in re.finditer(pattern, text):
            if match[1] or not match[2]:
                found.append(read_goods(match[0], self._items))
            elif not counted and match[2] != "€":
                found.append(read_goods(f"{LOT} {match[2]}", self._items))
        return found

    def _read(self, said: str) -> Goods:
        """A bare figure is a price."""
        return read_goods(f"{said} euros" if re.fullmatch(FIGURE, said) else said, self._items)

    def _both_sides(self, match: re.Match[str]) -> Bid | Wish | None:
        first, second = self._read(match["first"]), self._read(match["second"])
        if first.item == second.item == MONEY and re.fullmatch(FIGURE, match["second"]):
            return None  # "4 euros for 5" does not say of what
        if (match["rate"] or match["each"]) and first.item == MONEY:
            first = Goods(MONEY, first.amount * second.amount)
        elif match["rate"] or match["each"]:
            second = Goods(second.item, second.amount * first.amount)
        terms = Terms(first, second)
        if match["whose"] in ("my ", "your "):
            return Bid(terms if match["whose"] == "my " else terms.reversed())
        if match["gives"] or match["gets"]:
            return Bid(terms if match["gives"] else terms.reversed())
        for way in (terms, terms.reversed()):
            table = self._table
            if table and (table.give.item, table.want.item) == (way.give.item, way.want.item):
                return Bid(way)
        # It does not say who gives what, so the listener makes the offer and the speaker decides.
        buys = second.item in self._stock if first.item == MONEY else first.item not in self._stock
        return Wish(terms if buys else terms.reversed())

    def _new_price(self, match: re.Match[str]) -> Bid | None:
        table, said = self._table, match["price"]
        if not table or MONEY not in (table.give.item, table.want.item):
            return None
        price = self._read(said)
        pays = table.give.item == MONEY
        if price.item != MONEY or (match["gets"] and re.fullmatch(FIGURE, said)):
            return None  # "I'll take 3" is about apples
        wares = table.want if pays else table.give
        price = Goods(MONEY, price.amount * (wares.amount if match["each"] else 1))
        return Bid(Terms(price, wares) if pays else Terms(wares, price))
