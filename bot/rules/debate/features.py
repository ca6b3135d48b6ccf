"""What Ambassador features do in a debate, and the switches that say when the story allows them."""

from collections.abc import Collection
from dataclasses import dataclass

from bot.rules.debate.state import Member
from bot.rules.l5r.bonuses import switches_for
from bot.rules.l5r.holdings import Feature
from bot.rules.l5r.modifiers import SWITCH_LABELS, Attempt, Modifier, Party, Switch
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.traits import Trait


@dataclass(frozen=True)
class Edge:
    """A feature that counts while its switch is on: for the whole debate if `lasting`, and otherwise for one roll."""

    when: str
    rolled: int = 0
    damage: int = 0
    lasting: bool = True


EDGES = {
    Feature.MATCHMAKING: Edge("The topic is a marriage", damage=1),
    Feature.BUREAUCRAT: Edge("The topic is government", damage=1),
    Feature.CLERGY: Edge("The topic is religion", damage=1),
    Feature.EXPLORER: Edge("The topic is far places", damage=1),
    Feature.COURIERS: Edge("I chose this topic before court", rolled=1),
    Feature.SECRETARIES: Edge("There is time for research", rolled=1),
    Feature.RUMOURMONGER: Edge("Rumours would help", damage=2, lasting=False),
    Feature.OUT_OF_CLAN_OFFICIAL: Edge("This costs me no Honor", rolled=1, lasting=False),
}
IMPERIAL_STEP = 4
IMPERIAL_SUPPORT = 2
FAVOUR_SUPPORT = 1
LASTING = frozenset({*(feature.value for feature, edge in EDGES.items() if edge.lasting), Switch.STUDIED.value})


def own_support(sheet: L5RSheet) -> int:
    standing = max(sheet.rank("status"), sheet.rank("glory"))
    return sheet.trait(Trait.AWARENESS) + sheet.skill("Courtier") + max(1, standing // 2)


def _imperial(sheet: L5RSheet) -> int:
    return sheet.feature(Feature.IMPERIAL_CONNECTIONS) // IMPERIAL_STEP


def side_support(lead: L5RSheet, members: Collection[L5RSheet]) -> int:
    return own_support(lead) + IMPERIAL_SUPPORT * max(map(_imperial, members))


def favours_left(sheet: L5RSheet, member: Member) -> int:
    return max(0, sheet.feature(Feature.FAVOURS) - member.favours_called)


def switches_open_to(who: Party, attempt: Attempt | None = None) -> dict[str, str]:
    """Each switch that means something on this sheet, with the fact of the story that it stands for."""
    own = {feature.value: edge.when for feature, edge in EDGES.items() if who.sheet.feature(feature)}
    return own | {switch.value: SWITCH_LABELS[switch] for switch in switches_for(who, attempt)}


def _edges(sheet: L5RSheet, member: Member, switches: Collection[str]) -> list[tuple[str, Edge]]:
    found = [(feature.value, edge) for feature, edge in EDGES.items() if feature in switches and sheet.feature(feature)]
    return found + [(f"Unseen Ally, as {name}", edge) for name, edge in EDGES.items() if name == member.unseen_ally]


def dice_from_features(
    sheet: L5RSheet, member: Member, switches: Collection[str], target: Party | None
) -> list[Modifier]:
    """`target` is whoever the roll is aimed at in person."""
    dice = [(source, edge.rolled) for source, edge in _edges(sheet, member, switches)]
    dice.append((Feature.IMPERIAL_CONNECTIONS.value, _imperial(sheet)))
    if target is not None:
        dice.append((Feature.INFORMANT.value, sheet.informs_on(target.name)))
        dice.append(("Unseen Ally, as Informant", member.unseen_informant == target.sheet.id))
    return [Modifier(source, rolled=int(rolled)) for source, rolled in dice if rolled]


def damage_from_features(sheet: L5RSheet, member: Member, switches: Collection[str]) -> list[tuple[str, int]]:
    return [(source, edge.damage) for source, edge in _edges(sheet, member, switches) if edge.damage]
