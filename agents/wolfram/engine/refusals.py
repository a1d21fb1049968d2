"""Why a query has no result. A refusal names the cause, and what to try if anything would help."""

MOST_DIGITS = 10_000
MOST_ROOTED_DIGITS = 1000  # SymPy looks for factors to take out of a root, which is slow past this
MOST_NESTING = 60


class Refusal(Exception):
    """A query has no result. The error's message is shown to whoever asked."""


class Mismatch(Refusal):
    """The parts do not fit together, as kg and m do not. Another reading of them might."""


class Undefined(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"That is undefined: {what}.")


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(f"That is too large: I work with up to {MOST_DIGITS:,} digits.")


class TooLargeForRoot(Refusal):
    def __init__(self) -> None:
        super().__init__(f"That is too large: I take roots of up to {MOST_ROOTED_DIGITS:,} digits.")


class TooDeep(Refusal):
    def __init__(self) -> None:
        super().__init__(f"That is nested too deeply: I read up to {MOST_NESTING} levels.")


class NoExchangeRates(Refusal):
    def __init__(self) -> None:
        super().__init__("Exchange rates need Wolfram|Alpha. If you know the rate, multiply by it.")


class Unreadable(Refusal):
    """The query is not in the parser's notation. It might have a result if it were reworded."""


class UnknownWord(Unreadable):
    def __init__(self, word: str) -> None:
        super().__init__(
            f'I cannot read "{word[:40]}". I take maths notation, with single letters for '
            "unknowns; a fact about the world needs Wolfram|Alpha."
        )
