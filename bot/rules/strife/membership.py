"""A scene's sides, and what follows when a character joins or leaves."""

from collections.abc import Sequence

from bot.engine import conflicts, limits
from bot.engine.characters import Character, name_of, resolve_mention
from bot.engine.names import fold, listing, pick
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.l5r.sheet_parts import Per
from bot.rules.strife import after_action, debate_sync
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.events import EnteredScene, LeftScene
from bot.rules.strife.lookup import sheet
from bot.rules.strife.state import MOST_SIDES, Participant, Scene, TermsPhase

BYSTANDER = "bystander"
SIDE_SUFFIX = "'s side"


def default_side_name(characters: Sequence[Character]) -> str:
    if len(characters) > 1:
        return characters[0].name + SIDE_SUFFIX
    return characters[0].name if characters else ""


def add_side(scene: Scene, name: str) -> int:
    name = limits.line(name, "A side's name", limits.NAME + len(SIDE_SUFFIX))
    if len(scene.sides) >= MOST_SIDES:
        raise Refusal(f"A scene has at most {MOST_SIDES} sides. Join some together.")
    if fold(name) in map(fold, scene.sides):
        raise Refusal(f"There are two sides called {name}. Name each once.")
    scene.sides.append(name)
    return len(scene.sides) - 1


def side_named(world: World, scene: Scene, typed: str) -> int | None:
    """A side by its name, its number or one of its members. None is a bystander."""
    sides = {name_of(world, each.character): each.side for each in scene.participants}
    sides |= {name: side for side, name in enumerate(scene.sides)} | {BYSTANDER: None}
    if typed.strip() in [str(number + 1) for number in range(len(scene.sides))]:
        return int(typed) - 1
    return pick(
        resolve_mention(world, typed), sides, "side", f"Choose from {listing([*scene.sides, BYSTANDER], 'or')}."
    )


def enter(world: World, scene: Scene, character: Character, side: int | None) -> None:
    if (participant := scene.find(character.id)) and (participant.has_left or participant.side != side):
        participant.side, participant.has_left, participant.outburst = side, False, None
        return
    conflicts.check_can_join(world, scene, character)
    if scene.has_begun:
        sheet(world, character.id).refresh(Per.ROUND)
    scene.participants.append(Participant(character=character.id, side=side))


def bring_in(world: World, scene: Scene, character: Character, detail: str) -> None:
    """Add a character for /gm add. `detail` is a side, `bystander`, or `new` and a name for a side of their own."""
    first, _, rest = detail.strip().partition(" ")
    participant = scene.find(character.id)
    if fold(first) == "new":
        side: int | None = add_side(scene, rest or character.name)
    elif first:
        side = side_named(world, scene, detail)
    elif participant and participant.has_left:
        side = participant.side
    else:
        raise Refusal(
            f"Say which side {character.name} takes, as detail: {', '.join(scene.sides)}, {BYSTANDER} or new."
        )
    if participant and participant.side != side and scene.challenge and character.id in scene.challenge.speakers:
        raise Refusal(f"{character.name} speaks for their side in the terms. Take them out with /gm remove first.")
    enter(world, scene, character, side)
    world.emit(EnteredScene((character.name,), None if side is None else scene.sides[side]))
    after_action.follow_up(world)


def take_out(world: World, scene: Scene, character: Character) -> None:
    """Remove a character. Any roll that involves them is set aside, and its roller has the turn back."""
    bookkeeping.drop_all(world, scene, involving=character.id)
    leave_unsaid(world, character.id, scene.participant(character.id).plea)
    scene.participants.remove(scene.participant(character.id))
    world.emit(LeftScene(character.name))
    scene.questions = [question for question in scene.questions if question.asker != character.id]
    for participant in scene.participants:
        participant.helpers = [helper for helper in participant.helpers if helper != character.id]
        participant.predictions = [each for each in participant.predictions if each.by != character.id]
        participant.riders = tuple(rider for rider in participant.riders if rider.target != character.id)
        if participant.last and participant.last.target == character.id:
            participant.last = None
    challenge = scene.challenge
    if challenge and challenge.stage is not TermsPhase.AGREED and character.id in challenge.speakers:
        challenge.negotiators = {n: each for n, each in challenge.negotiators.items() if each.character != character.id}
        if challenge.stage is TermsPhase.ROLLING or challenge.winner == character.id:
            challenge.stage = TermsPhase.SEALING
    debate_sync.dismiss(world, scene, character.id)
    after_action.follow_up(world)
