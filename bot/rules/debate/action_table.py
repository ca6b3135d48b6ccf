"""The listed actions as a table, and the techniques that take the place of an action."""

from dataclasses import dataclass

from bot.rules.debate.state import Action, Declaration
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.technique_types import Aim, MovesSupport, Technique
from bot.rules.l5r.techniques import TECHNIQUES
from bot.rules.l5r.traits import Trait

USUAL_TN = 15


@dataclass(frozen=True)
class Resistance:
    """How a TN is worked out from the target's sheet."""

    trait: Trait
    skill: str
    adds_honor: bool = False

    def tn(self, sheet: L5RSheet, trait: Trait | None = None) -> int:
        honor = sheet.rank("honor") if self.adds_honor else 0
        return 5 * sheet.trait(trait or self.trait) + 2 * sheet.skill(self.skill) + honor


@dataclass(frozen=True)
class ListedAction:
    """With no `resistance` the TN is the usual one, and the position's compulsory Raises apply."""

    skill: str
    traits: tuple[Trait, ...]
    resistance: Resistance | None = None


LISTED = {
    Action.SPEECH: ListedAction("Perform: Oratory", (Trait.AWARENESS,)),
    Action.PRECEDENT: ListedAction("Lore: Law", (Trait.INTELLIGENCE,)),
    Action.OUTMANEUVER: ListedAction("Courtier", (Trait.AWARENESS,), Resistance(Trait.AWARENESS, "Courtier")),
    Action.INTIMIDATE: ListedAction(
        "Intimidation", (Trait.AWARENESS, Trait.STRENGTH), Resistance(Trait.WILLPOWER, "Etiquette", adds_honor=True)
    ),
}


# A technique with a roll takes the faction's action. One without is used freely, like a feature.
ROLLED_TECHNIQUES = {key: technique for key, technique in TECHNIQUES.items() if technique.roll and technique.taught_by}
UNROLLED_TECHNIQUES = {key: technique for key, technique in TECHNIQUES.items() if not technique.roll}


def resistance_of(declaration: Declaration) -> Resistance | None:
    return LISTED[declaration.action].resistance if declaration.action in LISTED else None


def is_contested(declaration: Declaration) -> bool:
    return bool(declaration.technique) and ROLLED_TECHNIQUES[declaration.technique].resisted is not None


def techniques_of(sheet: L5RSheet) -> list[Technique]:
    return [technique for technique in ROLLED_TECHNIQUES.values() if technique.is_ready(sheet)]


def support_moved(declaration: Declaration) -> MovesSupport | None:
    return ROLLED_TECHNIQUES[declaration.technique].support if declaration.technique else None


def aim_of(declaration: Declaration) -> Aim:
    return ROLLED_TECHNIQUES[declaration.technique].aim if declaration.technique else Aim.RIVAL
