"""Why a query has no result. The engine would rather refuse than guess."""

MOST_DIGITS = 10_000


class Refusal(Exception):
    """A query has no result. The error's message is shown to whoever asked."""


class Undefined(Refusal):
    def __init__(self, what: str) -> None:
        super().__init__(f"That is undefined: {what}.")


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(f"That is too large: I work with up to {MOST_DIGITS:,} digits.")


class Unreadable(Refusal):
    """The query is not in the parser's notation. It might have a result if it were reworded."""


class UnknownWord(Unreadable):
    def __init__(self, word: str) -> None:
        super().__init__(
            f'I cannot read "{word[:40]}". I take maths, units and dates; '
            "anything else needs Wolfram|Alpha."
        )
