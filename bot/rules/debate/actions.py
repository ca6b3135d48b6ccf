"""The actions and the techniques that replace them, as tables."""

from dataclasses import dataclass

from bot.rules.debate.state import Action, Declaration
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.techniques import TECHNIQUES, Technique
from bot.rules.l5r.traits import Trait

USUAL_TN = 15


@dataclass(frozen=True)
class Resistance:
    """A TN that comes from a person."""

    trait: Trait
    skill: str
    adds_honor: bool = False

    def tn(self, sheet: L5RSheet, trait: Trait | None = None) -> int:
        honor = sheet.rank("honor") if self.adds_honor else 0
        return 5 * sheet.trait(trait or self.trait) + 2 * sheet.skill(self.skill) + honor


@dataclass(frozen=True)
class Listed:
    """With no `resistance` the TN is the usual one, and the position's compulsory Raises apply."""

    skill: str
    traits: tuple[Trait, ...]
    resistance: Resistance | None = None


LISTED = {
    Action.SPEECH: Listed("Perform: Oratory", (Trait.AWARENESS,)),
    Action.PRECEDENT: Listed("Lore: Law", (Trait.INTELLIGENCE,)),
    Action.OUTMANEUVER: Listed("Courtier", (Trait.AWARENESS,), Resistance(Trait.AWARENESS, "Courtier")),
    Action.INTIMIDATE: Listed(
        "Intimidation", (Trait.AWARENESS, Trait.STRENGTH), Resistance(Trait.WILLPOWER, "Etiquette", adds_honor=True)
    ),
}


@dataclass(frozen=True)
class Conversion:
    """What a technique does to Support. Unless it is `flat`, it moves 1 + half its target's Status rank.

    `needs_assent`: only if the GM says that the target went along, and then as damage or as gain.
    `sequels`: what the GM may add afterwards.
    """

    flat: int = 0
    needs_assent: bool = False
    sequels: tuple[tuple[str, int], ...] = ()

    def amount(self, target: L5RSheet) -> int:
        return self.flat or 1 + target.rank("status") // 2


CONVERSIONS = {
    "doji4": Conversion(flat=2, sequels=(("a minor breach", 1), ("a major breach", 3))),
    "doji5": Conversion(needs_assent=True),
    "bayushi5": Conversion(sequels=(("the gossip spreads", 1),)),
    "ide3": Conversion(needs_assent=True),
}
# A technique with a roll takes the faction's action. One without is used freely, like a feature.
ROLLED = {key: technique for key, technique in TECHNIQUES.items() if technique.roll and technique.taught_by}
UNROLLED = {key: technique for key, technique in TECHNIQUES.items() if not technique.roll}


def resistance_of(declaration: Declaration) -> Resistance | None:
    return LISTED[declaration.action].resistance if declaration.action in LISTED else None


def is_contested(declaration: Declaration) -> bool:
    return bool(declaration.technique) and ROLLED[declaration.technique].resisted is not None


def techniques_of(sheet: L5RSheet) -> list[Technique]:
    return [technique for technique in ROLLED.values() if technique.known_by(sheet) and not technique.spent(sheet)]
