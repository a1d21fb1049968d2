"""What a picture costs, in the budget's terms: tokens, and a price for a million of them."""

from dataclasses import dataclass

from parley.profiles import Price
from parley.store.usage import MILLION

Tokens = tuple[int, int]  # read, and written

# These estimates are high, since they are reserved before the call and are charged if the server
# reports no usage.
TOKENS_READ_A_PICTURE, TOKENS_WRITTEN = 4000, 8000


@dataclass(frozen=True)
class Tariff:
    drawing: Price
    editing: Price
    is_flat: bool = False

    @classmethod
    def flat(cls, price: float) -> "Tariff":
        """The picture is counted as one token, which has the whole price."""
        each = Price(output=round(price * MILLION))
        return cls(each, each, is_flat=True)

    @classmethod
    def published(cls, model: str, url: str) -> "Tariff | None":
        """An edit's few words are charged at the higher price of the pictures that it reads."""
        import genai_prices

        def price_of(*counts: str) -> float:
            usage = genai_prices.Usage(**dict.fromkeys(counts, 1000))
            cost = genai_prices.calc_price(usage, model, provider_api_url=url)
            return float(cost.total_price * 1000)

        try:
            output = price_of("output_tokens", "output_image_tokens")
            text, picture = price_of("input_tokens"), price_of("input_tokens", "input_image_tokens")
        except LookupError:
            return None
        return cls(Price(text, output), Price(picture, output))

    def estimate(self, prompt: str, pictures: int) -> Tokens:
        if self.is_flat:
            return 0, 1
        return len(prompt.encode()) + pictures * TOKENS_READ_A_PICTURE, TOKENS_WRITTEN
