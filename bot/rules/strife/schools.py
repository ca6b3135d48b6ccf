"""What Strife adds to the techniques of schools and paths, one entry each, in the order of its book."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bot.registry import Index
from bot.rules.l5r.modifiers import Modifier
from bot.rules.l5r.schools import Path, School
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Per
from bot.rules.l5r.technique_types import Lesson, Uses
from bot.rules.strife.intents import Deed, Flag

DAILY = Uses(Per.DAY)


@dataclass(frozen=True)
class Ability(Lesson):
    """Its `uses` limit only what a player chooses to use, and never its Free Raises."""

    # Free Raises on these maneuvers.
    eases: tuple[Deed, ...] = ()
    free_raises: Callable[[L5RSheet], int] = lambda _: 1
    only_on_opponents: bool = False
    # A maneuver that then takes no turn.
    free_action: Deed | None = None
    # A maneuver that may ride on a duel's Assessment, if the story meets `needs`, for `honor` points a Raise.
    duel_rider: Deed | None = None
    needs: Flag | None = None
    honor: int = 0

    # What follows a success with the base game's technique of the same key.
    inflicts: Callable[[L5RSheet], int] | None = None
    # It inflicts that only if its user has pledged a Void Point, with `Flag.PRESS`.
    if_pressed: bool = False
    disgraces: bool = False
    distracts: bool = False
    smooths_over_fire: bool = False
    gauges: bool = False


_ENTRIES = (
    Ability("yasuki2", School.YASUKI, 2, eases=(Deed.INCITE, Deed.ESCALATE)),
    # Ignores the first point of Strife that an opponent inflicts each round.
    SEVERED_HAND := Ability("severed hand", Path.SEVERED_HAND),
    CADENCE := Ability("doji2", School.DOJI, 2, free_action=Deed.ASSIST),
    Ability("kakita3", School.KAKITA, 3, duel_rider=Deed.CALM),
    Ability("apologist", Path.DOJI_APOLOGIST, uses=DAILY, eases=(Deed.DEESCALATE,), smooths_over_fire=True),
    Ability("jester", Path.KAKITA_JESTER, eases=(Deed.EXPOSE,), free_raises=lambda own: own.insight),
    Ability("kitsuki2", School.KITSUKI, 2, eases=(Deed.GAUGE,), free_raises=lambda own: own.rank_in(School.KITSUKI)),
    Ability("mirumoto2", School.MIRUMOTO, 2, duel_rider=Deed.GAUGE),
    PRESSING := Ability("debater", Path.KITSUKI_DEBATER, uses=DAILY, inflicts=lambda own: own.insight, if_pressed=True),
    # Unmasks at no cost, and may spend every Void Point to shake the opposition.
    BARDS_PASSION := Ability("ikoma2", School.IKOMA, 2, uses=DAILY),
    Ability("orator", Path.IKOMA_ORATOR, eases=(Deed.CALM,)),
    Ability("yoritomo2", School.YORITOMO, 2, eases=(Deed.INCITE, Deed.ESCALATE)),
    Ability("emissary", Path.YORITOMO_EMISSARY, eases=(Deed.CALM,)),
    # It costs a Void Point.
    Ability("asako2", School.ASAKO, 2, free_action=Deed.PREDICT),
    Ability("philosopher", Path.ASAKO_PHILOSOPHER, eases=(Deed.CALM,)),
    Ability("bayushi2", School.BAYUSHI, 2, eases=(Deed.INCITE,)),
    # A Void Point adds `INSCRUTABLE_TN` to a Gauge of them.
    INSCRUTABLE := Ability("instigator2", School.INSTIGATOR, 2),
    # A social roll that fails by the wasted Raise costs Strife equal to the Distracter's Intelligence.
    Ability("distracter", Path.BAYUSHI_DISTRACTER, distracts=True),
    Ability("saigo", Path.SAIGOS_BLADE, duel_rider=Deed.INCITE, needs=Flag.INTIMIDATED, honor=1),
    Ability("defiler", Path.SHOSURO_DEFILER, inflicts=lambda own: own.rank("glory"), disgraces=True),
    Ability("ide2", School.IDE, 2, eases=(Deed.CALM,), only_on_opponents=True, gauges=True),
    # A Deescalate also takes 1 Strife from everyone.
    SOOTHING := Ability("ide4", School.IDE, 4, uses=DAILY),
    Ability("calm heart", Path.CALM_HEART_DUELIST, duel_rider=Deed.CALM, needs=Flag.MERCIFUL),
)
INSCRUTABLE_TN = 15
ABILITIES = Index("ability", ((ability.key, ability) for ability in _ENTRIES))
FREE_ACTIONS = Index("Free Action", ((ability.free_action, ability) for ability in _ENTRIES if ability.free_action))
GAUGING = {ability.key for ability in _ENTRIES if ability.gauges}


def free_raises(sheet: L5RSheet, deed: Deed, *, on_opponent: bool) -> Iterator[Modifier]:
    for ability in _ENTRIES:
        if deed in ability.eases and ability.known_by(sheet) and (on_opponent or not ability.only_on_opponents):
            yield Modifier(ability.name, free_raises=ability.free_raises(sheet))


def duel_riders(sheet: L5RSheet) -> list[tuple[Deed, Ability]]:
    return [(ability.duel_rider, ability) for ability in _ENTRIES if ability.duel_rider and ability.known_by(sheet)]
