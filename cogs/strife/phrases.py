"""Strife's words for its stances, levels, maneuvers and switches."""

from bot.engine.names import counted, listing
from bot.engine.prose import joined
from bot.rules.l5r.sheet_parts import Keeping
from bot.rules.strife.intents import Deed, Flag, GaugeTopic, Level, Rider, Stance
from bot.rules.strife.state import Terms

EMOJI = "🎭"
COLOUR = 0xC8452F
STANCE_EMOJI = {Stance.AIR: "💨", Stance.EARTH: "⛰️", Stance.FIRE: "🔥", Stance.WATER: "🌊", Stance.VOID: "🌑"}
STANCE_HELP = {
    Stance.AIR: "Evasive: roll 1 die fewer, and rolls against you are 5 harder",
    Stance.EARTH: "Unmoved: -2k1. Rolls against you are 10 harder, and you ignore 2 Strife a round",
    Stance.FIRE: "Brash: +2k1 as Stress Dice. It costs Honor, and rolls against you are 5 easier",
    Stance.WATER: "Plain: roll 1 more die while the room is Calm",
    Stance.VOID: "Still, for the whole turn: shed 1 Strife, take none, and gain on your next roll",
}
LEVEL_RISES = {
    Level.INTENSE: "Tempers rise, and the scene is {}. Every roll has one more Stress Die, which can cost Strife.",
    Level.SHOUTING_MATCH: "It has become a {}. Rolls have two more Stress Dice, and an Unmasking now starts a duel.",
    Level.DUEL: "Only a {} can settle this now. One courtier for each side rolls for the right to name its terms.",
}
ACTION_HELP = {
    Deed.INCITE: "Provoke someone: they gain Strife equal to your skill",
    Deed.EXPOSE: "Drive out someone whose Strife has passed their Composure",
    Deed.CALM: "Take Strife from someone who is above half their Composure",
    Deed.ESCALATE: "Raise the room's Heat, towards a duel",
    Deed.DEESCALATE: "Lower the room's Heat",
    Deed.ASSIST: "Add your Skill + Trait to an ally's next roll",
    Deed.GAUGE: "Learn it in private",
    Deed.PREDICT: "If they take this stance next, they gain 4 Strife. It looks like a pass",
    Deed.ROLL: "Any skill or Trait, at a TN that the GM has given",
}
# As a rider, an Incite's size comes from its Raises.
RIDER_HELP = ACTION_HELP | {Deed.INCITE: "Provoke someone"}
GAUGE_LABELS = {
    GaugeTopic.STRIFE: "Strife",
    GaugeTopic.HONOR: "Honor",
    GaugeTopic.HEAT: "the Heat",
    GaugeTopic.OTHER: "a question for the GM",
}
FLAG_LABELS = {
    Flag.EFFECT: "Spend Free Raises on the effect",
    Flag.FULL_ATTACK: "Full Attack: +2k1 as Stress Dice",
    Flag.PRESS: "On a success, press the point for a Void Point",
    Flag.SOOTHE: "Also take 1 Strife from everyone (once a day)",
    Flag.INTIMIDATED: "I have intimidated this duellist",
    Flag.MERCIFUL: "I do not mean to kill",
}
ORDER_LABELS = {
    Keeping.ASK: "ask which dice to keep",
    Keeping.HIGHEST: "keep the highest dice",
    Keeping.LEAST_STRIFE: "keep the dice that cost the least Strife",
}
STRIFE_EXPLAINED = "Strife is bottled-up feeling. Once it passes someone's Composure, a rival can Expose them."


def described_extra(name: str, label: str) -> str:
    """An entry of the `extras` list. What follows the colon is not read, and a comma would end the entry."""
    return f"{name}: {label.replace(',', '')}"


def ticked(label: str, *, is_on: bool) -> str:
    return f"{'☑' if is_on else '☐'} {label}"


def strife_of(strife: int, composure: int) -> str:
    if strife > composure:
        return f"Strife {strife}, past Composure {composure}: Compromised"
    return f"Strife {strife}, Composure {composure}"


def compromised_help(*, is_enlightened: bool) -> str:
    effects = ["a rival can now Expose them", "10s do not roll again"]
    if not is_enlightened:
        effects.append("Void Points cannot be spent")
    return (
        f"Compromised: {listing(effects)}. "
        "Void stance sheds 1 Strife. Unmasking sheds it all, but at court it means leaving in defeat."
    )


def maneuver_name(maneuver: Rider) -> str:
    if maneuver.deed is Deed.GAUGE:
        return f"Gauge {GAUGE_LABELS[maneuver.asks]}"
    return maneuver.deed.label + (f" {maneuver.guess.title()}" if maneuver.guess else "")


def effect_of(deed: Deed, amount: int) -> str:
    """What a maneuver of that size does, to follow “it”. Nothing, for a roll that is no maneuver."""
    effects = {
        Deed.INCITE: f"inflicts {amount} Strife",
        Deed.CALM: f"removes {amount} Strife",
        Deed.ESCALATE: f"adds {amount} Heat",
        Deed.DEESCALATE: f"removes {amount} Heat",
        Deed.EXPOSE: "drives them out, if their Strife has passed their Composure",
        Deed.GAUGE: "tells you the answer",
        Deed.PREDICT: "sets your prediction",
    }
    return effects.get(deed, "")


def terms_of(terms: Terms, when: str | None = None) -> str:
    if when is None:
        when = f"within {counted(terms.weeks, 'week')} and a day" if terms.weeks else "within a day"
    parts = filter(None, ("To the death" if terms.to_the_death else "To first blood", when, terms.place, terms.time))
    return joined(", ", parts)
