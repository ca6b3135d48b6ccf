"""The features of the Ambassador station, one entry each: what it costs, and what it does in a debate."""

from dataclasses import dataclass

from bot.rules.l5r.sheet_parts import TOP_RANK, Feature, Standing

FAVOUR_SUPPORT = 1
# Imperial Connections gives its dice and Support once for each step of its points.
IMPERIAL_STEP = 4
IMPERIAL_SUPPORT = 2
NO_IRON_WILL = "Iron Will was dropped when the Ambassador's features were converted for Courtly Debate."


@dataclass(frozen=True)
class Benefit:
    """A feature's price and effects. `points` are the prices at which it can be bought."""

    level: int
    points: tuple[int, ...]
    # Points of Glory or Status, given once when it goes on the sheet.
    grants: tuple[Standing, int] | None = None

    # A feature that is a switch has its label in `when`. It stays on for the debate if `lasting`, or else the round.
    when: str = ""
    lasting: bool = True
    rolled: int = 0
    damage: int = 0

    # A feature that is used has its label in `use`. `spent` follows its owner's name to say why it is unavailable.
    use: str = ""
    spent: str = ""
    # What a feature does if it is neither switched on nor used.
    always: str = ""


FEATURES = {
    Feature.MATCHMAKING: Benefit(1, (2,), when="The topic is a marriage", damage=1),
    Feature.BUREAUCRAT: Benefit(1, (2,), when="The topic is government", damage=1),
    Feature.CLERGY: Benefit(1, (2,), when="The topic is religion", damage=1),
    Feature.EXPLORER: Benefit(1, (2,), when="The topic is far places", damage=1),
    Feature.COURIERS: Benefit(1, (2,), when="I chose this topic before court", rolled=1),
    Feature.INFORMANT: Benefit(
        1, (1, 2, 3, 4, 5), rolled=1, always="adds its die to every roll aimed at one of the courtiers that it names"
    ),
    Feature.FAVOURS: Benefit(
        1,
        (1, 2, 3, 4, 5),
        use=f"+{FAVOUR_SUPPORT} Support now",
        spent="has called in all the Favours that this debate allows them",
    ),
    Feature.THEATRICAL_CONNECTIONS: Benefit(1, (3,), ("glory", 3), always="gave its Glory when it went on the sheet"),
    Feature.WRITS_OF_PASSAGE: Benefit(1, (1,), ("status", 1), always="gave its Status when it went on the sheet"),
    Feature.RUMOURMONGER: Benefit(2, (3,), when="Rumours would help", lasting=False, damage=2),
    Feature.SECRETS: Benefit(
        2, (4,), use="Reveal it, to move the concession two levels your way", spent="has already revealed their Secret"
    ),
    Feature.OUT_OF_CLAN_OFFICIAL: Benefit(
        2,
        (4,),
        when="This costs me no Honor",
        lasting=False,
        rolled=1,
        spent="lost Out-of-Clan Official on gaining a rank of Infamy",
    ),
    Feature.SECRETARIES: Benefit(2, (2,), when="There is time for research", rolled=1),
    Feature.UNSEEN_ALLY: Benefit(
        2, (2,), use="Once ever, as any Level One feature", spent="has spent their Unseen Ally, who helps only once"
    ),
    Feature.IMPERIAL_CONNECTIONS: Benefit(3, (4, 8), rolled=1, always="adds to the side's Support and to every roll"),
    Feature.YOJIMBO: Benefit(3, tuple(range(1, TOP_RANK + 1)), use="Show the court your bodyguard"),
}
LEVEL_ONE = tuple(feature for feature, benefit in FEATURES.items() if benefit.level == 1)
GRANTS = {feature: benefit.grants for feature, benefit in FEATURES.items() if benefit.grants}
