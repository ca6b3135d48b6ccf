"""A duel's words for its steps, and for what an Assessment tells."""

from bot.engine.names import counted
from bot.rules.strife.duel.state import Fact, Step
from bot.rules.strife.duel.steps import EDGE_MARGIN, FIRST_STRIKE_MARGIN

VERBS = {Step.ASSESSMENT: "Assess", Step.FOCUS: "Focus", Step.STRIKE: "Strike"}
STEP_HELP = {
    Step.ASSESSMENT: f"Size them up. Beat their total by {EDGE_MARGIN} to roll and keep one more die on Focus.",
    Step.FOCUS: f"Beat their total by {FIRST_STRIKE_MARGIN} to strike first. Closer than that, you strike together.",
    Step.STRIKE: "Reach their Armor TN to hit. It is usually 5, and 5 more for each rank of their Reflexes.",
}
FACTS = {
    Fact.VOID: "Void Ring",
    Fact.REFLEXES: "Reflexes",
    Fact.RANK: "Iaijutsu rank",
    Fact.EMPHASES: "Iaijutsu emphases",
    Fact.VOID_POINTS: "Void Points left",
}


def fact_text(fact: Fact, value: str) -> str:
    if fact is Fact.EMPHASES:
        return f"{FACTS[fact]} {value}" if value else f"no {FACTS[fact]}"
    return f"{counted(int(value), 'Void Point')} left" if fact is Fact.VOID_POINTS else f"{FACTS[fact]} {value}"
