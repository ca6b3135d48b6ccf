"""A Mutants & Masterminds check, which both /roll and Debate Combat make: its sheet, and how well it went."""

from abc import abstractmethod

from bot.engine.characters import Sheet

D20_GAME = "mm"
D20 = 20
DEGREE = 5


class D20Sheet(Sheet):
    """What /roll and /odds need of the sheet of `D20_GAME`."""

    @abstractmethod
    def trait(self, typed: str, whose: str) -> tuple[str, int]:
        """The name and rank of the trait that was typed. `whose` is the character's name, for a refusal."""

    @abstractmethod
    def rank(self, trait: str) -> int:
        """What a check of that trait adds to the die, before any bonus."""


def degrees(total: int, dc: int, *, natural: bool = False) -> int:
    """Degrees of success, or of failure as a negative number. There is no 0. A natural 20 is one degree better."""
    steps = (total - dc) // DEGREE + (1 if natural else 0)
    return steps + 1 if steps >= 0 else steps
