"""How a rule says no."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

# Discord's five rows of five buttons.
MOST_OFFERS = 25


class Offer(Protocol):
    """Any `Request`. Importing that class here would be circular."""

    verb: ClassVar[str]


class Refusal(Exception):
    """A sentence for the caller that says what to do next. The move's working copy is dropped.

    `offers` are labelled ways forward, shown as buttons. That is also how a move asks "are you sure?".
    """

    def __init__(self, sentence: str, offers: Sequence[tuple[str, Offer]] = ()) -> None:
        super().__init__(sentence)
        self.offers: Sequence[tuple[str, Any]] = offers[:MOST_OFFERS]
