"""The five social stances, and the Stress Dice and modifiers that a scene puts on a roll."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from bot.engine.characters import name_of, sheet_of
from bot.engine.world import World
from bot.rules.l5r.modifiers import Attempt, Modifier
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.traits import Trait
from bot.rules.strife.intents import Deed, Level, Stance
from bot.rules.strife.state import Boost, Participant, Scene, StressContest

STRIFE_PER_STRESS_DIE = 3
FULL_ATTACK = Modifier("Full Attack", rolled=2, kept=1, stress=2)


@dataclass(frozen=True)
class StanceEffects:
    """`raises` and `free_raises` go to an opponent who targets the character."""

    rolled: int = 0
    kept: int = 0
    stress: int = 0
    raises: int = 0
    free_raises: int = 0
    ignores: int = 0
    shouts: bool = False
    bars: tuple[Deed, ...] = ()


STANCES = {
    Stance.AIR: StanceEffects(rolled=-1, raises=1),
    Stance.EARTH: StanceEffects(rolled=-2, kept=-1, raises=2, ignores=2, shouts=True),
    Stance.FIRE: StanceEffects(2, 1, stress=2, free_raises=1, shouts=True, bars=(Deed.ASSIST, Deed.CALM, Deed.GAUGE)),
    Stance.WATER: StanceEffects(),
    Stance.VOID: StanceEffects(),
}
PREDICTABLE = (Stance.AIR, Stance.EARTH, Stance.FIRE, Stance.WATER)


def stress_dice(sheet: L5RSheet, scene: Scene | None) -> Iterator[Modifier]:
    yield Modifier(f"Strife {sheet.strife}", stress=1 + sheet.strife // STRIFE_PER_STRESS_DIE)
    if scene and scene.level:
        yield Modifier(scene.level.title, stress=min(scene.level, Level.SHOUTING_MATCH))


def own_stance(scene: Scene, stance: Stance, *, social: bool) -> Iterator[Modifier]:
    """The modifiers of the roller's stance. Only Fire and a Shouting Match affect rolls that are not social."""
    effects, name = STANCES[stance], stance.title()
    if effects.rolled and (social or effects.stress):
        yield Modifier(name, effects.rolled, effects.kept, stress=effects.stress)
    if stance is Stance.WATER and social and scene.tracks_heat and scene.level is Level.CALM:
        yield Modifier("Water, while Calm", rolled=1)
    if effects.shouts and scene.level >= Level.SHOUTING_MATCH:
        yield Modifier(f"Shouting in {name}", rolled=1, stress=1)


def their_stances(world: World, scene: Scene, participant: Participant, targets: Iterable[int]) -> Iterator[Modifier]:
    for other in scene.opponents(participant):
        effects = STANCES[other.stance]
        if other.character in targets and (effects.raises or effects.free_raises):
            source = name_of(world, other.character) + f" in {other.stance.title()}"
            yield Modifier(source, raises=effects.raises, free_raises=effects.free_raises)


def void_bonus(sheet: L5RSheet) -> Modifier:
    return Modifier("Void stance", 1, 1, sheet.void)


def next_roll_bonuses(world: World, participant: Participant, skill: str, trait: Trait) -> Iterator[Modifier]:
    """What a turn in Void and the best Assist add to the next roll."""
    if participant.has_void_bonus:
        yield void_bonus(sheet_of(world, L5RSheet, participant.character))
    sheets = [sheet_of(world, L5RSheet, helper) for helper in participant.helpers]
    if offers := [(sheet.skill(skill) + sheet.trait(trait), sheet.id) for sheet in sheets]:
        amount, helper = max(offers)
        yield Modifier(name_of(world, helper) + "'s Assist", flat=amount, is_assist=True)


def use_next_roll_bonuses(scene: Scene, contest: StressContest) -> None:
    for throw in contest.throws:
        if (roller := scene.find(throw.character)) and (roller.has_void_bonus or roller.helpers):
            contest.boosts[throw.character] = Boost(from_void=roller.has_void_bonus, helpers=roller.helpers)
            roller.has_void_bonus, roller.helpers = False, []


def return_next_roll_bonuses(scene: Scene, contest: StressContest) -> None:
    for participant in scene.participants:
        if boost := contest.boosts.get(participant.character):
            participant.has_void_bonus |= boost.from_void
            participant.helpers = [id_ for id_ in scene.cast() if id_ in (*boost.helpers, *participant.helpers)]


def scene_modifiers(
    world: World,
    scene: Scene | None,
    character: int,
    attempt: Attempt,
    stance: Stance | None,
    targets: Iterable[int] = (),
) -> Iterator[Modifier]:
    """Their Stress Dice, and what the scene adds. With no `stance`, nobody's stance counts."""
    own, participant = sheet_of(world, L5RSheet, character), scene.find(character) if scene else None
    yield from stress_dice(own, scene if participant else None)
    if scene and participant:
        if stance:
            yield from own_stance(scene, stance, social=attempt.is_social)
            yield from their_stances(world, scene, participant, set(targets))
        if trait := attempt.trait or own.usual_trait(attempt.skill):
            yield from next_roll_bonuses(world, participant, attempt.skill, trait)
