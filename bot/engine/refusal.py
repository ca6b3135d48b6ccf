"""How a rule says no."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.engine.moves import Request


class Refusal(Exception):
    """A sentence for the caller that says what to do next. The move's working copy is dropped.

    `offers` are labelled ways forward, shown as buttons. That is also how a move asks "are you sure?".
    """

    def __init__(self, sentence: str, offers: "Sequence[tuple[str, Request]]" = ()) -> None:
        super().__init__(sentence)
        self.offers = offers
