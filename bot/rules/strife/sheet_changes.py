"""Reading and changing a sheet: Strife, Honor and Glory, Void Points, Passions and Anxieties."""

from bot.engine.characters import is_npc, keeper_of, name_of
from bot.engine.events import GMS, Audience
from bot.engine.rooms import channel_of, private_channel
from bot.engine.world import World
from bot.rules.l5r.modifiers import Attempt, named_sheet
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Advantage, Anxiety, Passion, Per, Standing
from bot.rules.l5r.void import spend_void
from bot.rules.strife.events import StandingChanged, StrifeChanged, StrifeExplained, VoidChanged
from bot.rules.strife.intents import Stance
from bot.rules.strife.lookup import sheet
from bot.rules.strife.schools import SEVERED_HAND
from bot.rules.strife.stances import STANCES
from bot.rules.strife.state import Participant, PrivateStrife, Scene, present_in

# Each takes 1 off the Strife that someone inflicts with those skills.
PROTECTIVE_ADVANTAGES = {
    Advantage.HEARTLESS: ("Courtier", "Sincerity", "Temptation"),
    Advantage.IRREPROACHABLE: ("Temptation",),
}


def keeper_and_gms(world: World, character: int) -> Audience:
    return keeper_of(world, character) | GMS


def inflict(
    world: World, scene: Scene | None, character: int, amount: int, why: str, *, by: int = 0, skill: str = ""
) -> None:
    """Add Strife, less what their stance in `scene`, advantages and school stop. `by` inflicts it, with `skill`."""
    if amount <= 0:
        return
    theirs, participant = sheet(world, character), present_in(scene, character)
    left = 0 if participant and participant.stance is Stance.VOID else amount
    left = max(0, left - sum(theirs.has(ward) and skill in skills for ward, skills in PROTECTIVE_ADVANTAGES.items()))
    if participant:
        left = _after_resistance(participant, theirs, left, present_in(scene, by))
    elif left and by and SEVERED_HAND.known_by(theirs):
        # Outside a scene, as in a duel, each roll against them is a round of its own.
        left -= 1
    change_strife(world, character, left, why, amount - left)


def _after_resistance(participant: Participant, theirs: L5RSheet, amount: int, attacker: Participant | None) -> int:
    if (
        amount
        and attacker
        and attacker.opposes(participant)
        and SEVERED_HAND.known_by(theirs)
        and not participant.has_used_severed_hand
    ):
        participant.has_used_severed_hand = True
        amount -= 1
    ignored = min(amount, max(0, STANCES[participant.stance].ignores - participant.ignored_in_earth))
    participant.ignored_in_earth += ignored
    return amount - ignored


def relieve(world: World, character: int, amount: int, why: str) -> None:
    if amount > 0 and sheet(world, character).strife:
        change_strife(world, character, -amount, why)


def change_strife(world: World, character: int, amount: int, why: str, ignored: int = 0) -> None:
    theirs = sheet(world, character)
    before = theirs.strife
    theirs.add_strife(amount)
    name, moved = name_of(world, character), theirs.strife - before
    track_private_strife(world, theirs, moved)
    changed = StrifeChanged(name, why, moved, ignored, theirs.strife, theirs.composure)
    world.emit(changed, keeper_and_gms(world, character))
    became_compromised = before <= theirs.composure < theirs.strife
    if (became_compromised or (theirs.strife and not before)) and not is_npc(world, character):
        world.emit(StrifeExplained(became_compromised, theirs.has(Advantage.ENLIGHTENED)), keeper_of(world, character))


def track_private_strife(world: World, theirs: L5RSheet, moved: int) -> None:
    """Keep Strife gained in a private room out of other rooms' Heat, whose level would give it away."""
    private = private_channel(world)
    if not private and world.find(PrivateStrife, theirs.id) is None:
        return
    unseen, by_scene = world.ensure(PrivateStrife, theirs.id), {}
    for scene in (scene.id for scene in world.all(Scene) if scene.find(theirs.id)):
        hidden = unseen.by_scene.get(scene, 0)
        if private and private != channel_of(world, scene):
            by_scene[scene] = hidden + moved
        elif theirs.strife:
            by_scene[scene] = min(hidden, theirs.strife)
    unseen.by_scene = {scene: hidden for scene, hidden in by_scene.items() if hidden}
    if not unseen.by_scene:
        world.delete(unseen)


def strife_in(world: World, scene: Scene, character: int) -> int:
    """What their Strife adds to that scene's Heat."""
    unseen = world.find(PrivateStrife, character)
    return max(0, sheet(world, character).strife - (unseen.by_scene.get(scene.id, 0) if unseen else 0))


def needs_calming(theirs: L5RSheet) -> bool:
    """Whether their Strife is above half their Composure."""
    return theirs.strife > theirs.composure // 2


def cool_down(world: World, character: int) -> None:
    theirs = sheet(world, character)
    relieve(world, character, theirs.strife - theirs.composure // 2, "the scene's end")


def change_standing(world: World, character: int, why: str, changes: dict[Standing, int]) -> dict[Standing, int]:
    """Gain or lose points of Honor and the like. Returns the changes as made, within the scale's bounds."""
    theirs = sheet(world, character)
    made = {standing: theirs.gain(standing, points) for standing, points in changes.items()}
    report_standing(world, character, why, made)
    return made


def report_standing(world: World, character: int, why: str, made: dict[Standing, int]) -> None:
    theirs = sheet(world, character)
    if told := tuple((name.title(), points, getattr(theirs, name)) for name, points in made.items() if points):
        world.emit(StandingChanged(name_of(world, character), why, told), keeper_and_gms(world, character))


def breach(world: World, character: int, *, major: bool) -> int:
    """Charge them for a breach of etiquette. Returns the Honor points lost."""
    why = f"a {'Major' if major else 'Minor'} Breach"
    cost = sheet(world, character).breach_cost(major=major)
    return -change_standing(world, character, why, {"honor": -cost})["honor"]


def spend_void_on(world: World, character: int, why: str) -> None:
    spend_void(named_sheet(world, character))
    report_void(world, character, why)


def report_void(world: World, character: int, why: str) -> None:
    theirs = sheet(world, character)
    changed = VoidChanged(name_of(world, character), why, theirs.void_points, theirs.void)
    world.emit(changed, keeper_and_gms(world, character))


def feelings(theirs: L5RSheet) -> dict[str, Passion | Anxiety]:
    """Their Passions and Anxieties, by the name under which each is shown and its uses are stored, so keep its form."""
    found: dict[str, Passion | Anxiety] = {f"Anxiety: {anxiety.name}": anxiety for anxiety in theirs.anxieties}
    return found | {f"Passion: {passion.name}": passion for passion in theirs.passions}


def firings_left(theirs: L5RSheet, name: str) -> int:
    return max(0, feelings(theirs)[name].per_scene - theirs.used(name, Per.SCENE))


def fire_feeling(world: World, scene: Scene | None, character: int, name: str) -> None:
    theirs = sheet(world, character)
    theirs.use(name, Per.SCENE)
    if (amount := feelings(theirs)[name].strife) > 0:
        inflict(world, scene, character, amount, name)
    else:
        change_strife(world, character, amount, name)


def pay_for_dice(world: World, scene: Scene | None, character: int, attempt: Attempt, cost: int) -> None:
    """Take the Strife of the kept Stress Dice, and then fire the feelings that are tied to the roll."""
    inflict(world, scene, character, cost, "Stress Dice")
    theirs = sheet(world, character)
    for name, feeling in feelings(theirs).items():
        if attempt.trait and feeling.fires_on(attempt.skill, attempt.trait) and firings_left(theirs, name):
            fire_feeling(world, scene, character, name)
