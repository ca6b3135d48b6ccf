"""What Ambassador features do in a debate, and the switches that say when the story allows them."""

from collections.abc import Collection

from bot.rules.debate.state import Participant
from bot.rules.l5r.ambassador import FEATURES, IMPERIAL_STEP, Benefit
from bot.rules.l5r.modifiers import SWITCH_LABELS, Modifier, NamedSheet, Switch
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Feature
from bot.rules.l5r.technique_effects import switches_for

SWITCHED_FEATURES = {feature: benefit for feature, benefit in FEATURES.items() if benefit.when}
LASTING_SWITCHES = frozenset(
    {*(feature.value for feature, benefit in SWITCHED_FEATURES.items() if benefit.lasting), Switch.STUDIED.value}
)


def imperial_steps(sheet: L5RSheet) -> int:
    return sheet.feature(Feature.IMPERIAL_CONNECTIONS) // IMPERIAL_STEP


def favours_left(sheet: L5RSheet, participant: Participant) -> int:
    return max(0, sheet.feature(Feature.FAVOURS) - participant.favours_called)


def available_switches(who: NamedSheet) -> dict[str, str]:
    """Each switch that means something on this sheet, with the fact of the story that it stands for."""
    own = {feature.value: benefit.when for feature, benefit in SWITCHED_FEATURES.items() if who.sheet.feature(feature)}
    return own | {switch.value: SWITCH_LABELS[switch] for switch in switches_for(who)}


def _active_benefits(sheet: L5RSheet, participant: Participant, switches: Collection[str]) -> list[tuple[str, Benefit]]:
    switched = SWITCHED_FEATURES.items()
    own = [(name.value, benefit) for name, benefit in switched if name in switches and sheet.feature(name)]
    ally = [(f"Unseen Ally, as {name}", benefit) for name, benefit in switched if name == participant.unseen_ally]
    return own + ally


def dice_from_features(
    sheet: L5RSheet, participant: Participant, switches: Collection[str], target: NamedSheet | None
) -> list[Modifier]:
    """`target` is whoever the roll is aimed at in person."""
    dice = [(source, benefit.rolled) for source, benefit in _active_benefits(sheet, participant, switches)]
    imperial = Feature.IMPERIAL_CONNECTIONS
    dice.append((imperial.value, FEATURES[imperial].rolled * imperial_steps(sheet)))
    if target is not None:
        informant = FEATURES[Feature.INFORMANT].rolled
        if sheet.informs_on(target.name):
            dice.append((Feature.INFORMANT.value, informant))
        if participant.unseen_informant == target.sheet.id:
            dice.append(("Unseen Ally, as Informant", informant))
    return [Modifier(source, rolled=rolled) for source, rolled in dice if rolled]


def damage_from_features(sheet: L5RSheet, participant: Participant, switches: Collection[str]) -> list[tuple[str, int]]:
    return [
        (source, benefit.damage) for source, benefit in _active_benefits(sheet, participant, switches) if benefit.damage
    ]
