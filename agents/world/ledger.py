"""Who owns what, in whole units."""

from collections.abc import Callable, Iterable, Mapping

from agents.world.goods import Goods, quantity
from agents.world.refusal import Refusal

Accounts = dict[str, dict[str, int]]


class Ledger:
    """The holdings of each account. An account's name is an inhabitant's or a person's `purse`."""

    def __init__(
        self, accounts: Accounts | None = None, fetch: Callable[[str], dict[str, int]] | None = None
    ) -> None:
        """With `fetch`, an account is read when first used, since a server has many people."""
        self.accounts = accounts or {}
        self._fetch = fetch or (lambda owner: {})

    def holdings(self, owner: str) -> dict[str, int]:
        return {item: amount for item, amount in self._account(owner).items() if amount}

    def amount(self, owner: str, item: str) -> int:
        return self._account(owner).get(item, 0)

    def open(self, owner: str, holdings: Mapping[str, int]) -> None:
        """Grants starting goods once: an account that was emptied is still open."""
        if not (account := self._account(owner)):
            account.update(holdings)

    def add(self, owner: str, goods: Goods) -> None:
        """Adds goods that come from outside the ledger, such as a harvest."""
        self._account(owner)[goods.item] = self.amount(owner, goods.item) + goods.amount

    def remove(self, owner: str, goods: Goods) -> None:
        """Removes goods that leave the ledger, such as the wood for a house."""
        self.require(owner, goods)
        self._account(owner)[goods.item] -= goods.amount

    def transfer(self, giver: str, taker: str, goods: Goods) -> None:
        self.remove(giver, goods)
        self.add(taker, goods)

    def require(self, owner: str, goods: Goods, name: str | None = None) -> None:
        if (held := self.amount(owner, goods.item)) < goods.amount:
            little = f"{'only ' if held else ''}{quantity(goods.item, held)}"
            raise Refusal(f"{name or owner} has {little}, not {goods}")

    def _account(self, owner: str) -> dict[str, int]:
        if owner not in self.accounts:
            self.accounts[owner] = self._fetch(owner)
        return self.accounts[owner]


def totals(holdings: Iterable[Mapping[str, int]]) -> dict[str, int]:
    sums: dict[str, int] = {}
    for held in holdings:
        for item, amount in held.items():
            sums[item] = sums.get(item, 0) + amount
    return {item: amount for item, amount in sums.items() if amount}
