"""How well a d20 check went, as Mutants & Masterminds counts it."""

D20 = 20
DEGREE = 5


def degrees(total: int, dc: int, *, natural: bool = False) -> int:
    """Degrees of success, or of failure as a negative number. There is no 0. A natural 20 is one degree better."""
    steps = (total - dc) // DEGREE + (1 if natural else 0)
    return steps + 1 if steps >= 0 else steps
