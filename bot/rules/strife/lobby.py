"""Starting a scene, coming into it and leaving it, and ending it."""

from collections.abc import Sequence
from typing import Self

from bot.engine import conflicts, limits, lobby
from bot.engine.characters import Character, exactly_named, name_of, resolve_mention
from bot.engine.memory import ledger
from bot.engine.memory.passing_npcs import named_or_passing
from bot.engine.moves import Ruling, Who, make
from bot.engine.name_lists import split_names
from bot.engine.names import fold, listing, pick, split_list
from bot.engine.prose import Prose, signed
from bot.engine.refusal import Refusal
from bot.engine.speech import leave_unsaid
from bot.engine.world import World
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import Per
from bot.rules.strife import after_action, debate_sync, turns
from bot.rules.strife.dice import bookkeeping
from bot.rules.strife.dice.choices import harmless_choice
from bot.rules.strife.dice.outside_scenes import note_scene
from bot.rules.strife.duel import lobby as duel_lobby
from bot.rules.strife.events import (
    EnteredScene,
    LeftScene,
    RoundCut,
    SceneBegan,
    SceneCalledOff,
    SceneEnded,
    SceneOpened,
)
from bot.rules.strife.lookup import sheet
from bot.rules.strife.sheet_changes import cool_down
from bot.rules.strife.state import MOST_SIDES, Participant, Scene, TermsPhase, split_sides

BYSTANDER = "bystander"
SIDE_SUFFIX = "'s side"
_EXAMPLE = "as in “Aiko, Benjiro vs Goro” or “Crane: Aiko vs Crab: Goro”"


def default_side_name(characters: Sequence[Character]) -> str:
    if len(characters) > 1:
        return characters[0].name + SIDE_SUFFIX
    return characters[0].name if characters else ""


def _add_side(scene: Scene, name: str) -> int:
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
        side: int | None = _add_side(scene, rest or character.name)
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


def cut_round(world: World, scene: Scene) -> None:
    """End the round now. Waiting dice are kept for the least Strife, and whoever has not acted loses the turn."""
    if not scene.has_begun or scene.challenge:
        raise Refusal("There is no round to cut short just now. /gm skip moves past whoever is awaited.")
    round_, had_dice = scene.round, bool(scene.contests)
    while scene.round == round_ and (
        choice := next(filter(None, (harmless_choice(scene, id_) for id_ in scene.cast())), None)
    ):
        make(world, choice)
    late = [participant for participant in scene.contenders if not participant.has_acted]
    if scene.round == round_ and not scene.challenge and late:
        world.emit(RoundCut(tuple(name_of(world, participant.character) for participant in late)))
        for participant in late:
            turns.lose_turn(world, scene, participant)
        after_action.follow_up(world)
    elif not had_dice:
        raise Refusal("Every turn has been taken. /gm panel shows what the round is waiting for.")


def _last_side(scene: Scene) -> int | None:
    left = {participant.side for participant in scene.contenders}
    return left.pop() if scene.has_begun and not scene.challenge and len(left) == 1 else None


def close(world: World, scene: Scene, victor: int | None = None) -> None:
    """End the scene. `victor` is the side that won its duel. An agreed duel not yet fought becomes an appointment."""
    challenge, last_side = scene.challenge, _last_side(scene)
    won = [each.character for each in scene.participants if each.side is not None and each.side in (victor, last_side)]
    with world.within(scene.id):
        bookkeeping.drop_all(world, scene)
        for participant in scene.participants:
            leave_unsaid(world, participant.character, participant.plea)
        conflicts.finish(world, scene, won)
        note_scene(world, scene)
        if challenge and challenge.stage is TermsPhase.AGREED:
            duel_lobby.appoint(world, scene, challenge)
        else:
            negotiators = challenge.speakers if challenge else []
            speakers = [] if victor is None else sorted(won, key=lambda id_: id_ not in negotiators)
            debate_sync.release(world, scene.debate, debate_sync.debater_among(world, scene.debate, speakers))
        winner = "" if last_side is None else scene.sides[last_side]
        world.emit(SceneEnded(scene.topic(), winner) if scene.has_begun else SceneCalledOff(scene.topic()))
        if last_side is not None:
            ledger.record(world, scene, "{} held the floor", scene.sides[last_side], about=scene.cast())
        for character in scene.cast() if scene.has_begun else ():
            cool_down(world, character)
            sheet(world, character).refresh(Per.ROUND)
            sheet(world, character).refresh(Per.SCENE)
    after_action.follow_up(world)


def begin(world: World, scene: Scene) -> None:
    sides = [(name, scene.people_of(side)) for side, name in (*enumerate(scene.sides), (None, None))]
    world.emit(SceneBegan(tuple((name, tuple(name_of(world, id_) for id_ in ids)) for name, ids in sides if ids)))
    turns.begin_round(world, scene)
    debate_sync.adopt_running_debate(world, scene)
    after_action.follow_up(world)


class Start(lobby.Start[Scene], verb="strife.start"):
    by = Who.GM
    noun = "a scene"

    sides: str = ""
    host_status: int | None = None
    heat: bool = True
    bystanders: str = ""
    combat: bool = False
    topic: Prose = ""

    def build(self, world: World) -> Scene:
        if not 0 <= (self.host_status or 0) <= 10:
            raise Refusal("A Status rank runs from 0 to 10. Give the host's, or the most important guest's.")
        title = limits.line(self.topic, "A topic", required=False)
        scene = Scene(title=title, sides=[], host_status=self.host_status, is_combat=self.combat)
        scene.tracks_heat = self.heat and not self.combat
        return scene

    def open(self, world: World, scene: Scene) -> None:
        for part in split_sides(f" {limits.line(self.sides, 'The sides', limits.SPEECH, required=False)} "):
            self._add_typed_side(world, scene, part.strip())
        while len(scene.sides) < 2:
            _add_side(scene, "The opposition" if scene.sides else "The party")
        for name in split_names(world, self.bystanders):
            character = named_or_passing(world, name, L5RSheet)
            conflicts.check_can_join(world, scene, character)
            enter(world, scene, character, None)
        world.emit(SceneOpened(scene.topic(), scene.host_status, scene.is_combat))

    def _add_typed_side(self, world: World, scene: Scene, typed: str) -> None:
        # A name may itself hold a colon, so a side that begins with one has no title.
        is_bare = any(exactly_named(world, name) for name in split_list(typed)[:1])
        title, colon, listed = ("", "", typed) if is_bare else typed.partition(":")
        names = split_names(world, listed if colon else typed)
        characters = [named_or_passing(world, name, L5RSheet) for name in names]
        if characters or (colon and title.strip()):
            if any(scene.find(character.id) for character in characters):
                raise Refusal(f"Someone is named on two sides. Name each character once, {_EXAMPLE}.")
            side = _add_side(scene, (colon and signed(title.strip(), world.user)) or default_side_name(characters))
            for character in characters:
                enter(world, scene, character, side)


class Join(lobby.Join[Scene], verb="strife.join"):
    games = ("l5r",)
    too_late = "The scene has begun. The GM can still bring you in with /gm add."

    side: int | None = None
    character: int = 0

    def check(self, world: World) -> None:
        super().check(world)
        if self.side is not None and not 0 <= self.side < len(self.conflict_in(world).sides):
            raise Refusal("There is no such side. /strife status lists them.")

    def named(self, world: World) -> list[Character]:
        return [world.get(Character, self.character)] if self.character else []

    def naming(self, character: Character) -> Self:
        return self.but(character=character.id)

    def enter(self, world: World, scene: Scene, characters: list[Character]) -> None:
        for character in characters:
            enter(world, scene, character, self.side)
        side = None if self.side is None else scene.sides[self.side]
        world.emit(EnteredScene(tuple(character.name for character in characters), side))


class AddNpcs(Ruling[Scene], verb="strife.muster"):
    """The GM puts several characters on a side at once, before the scene begins."""

    undo_label = "bringing in NPCs"

    side: int = 0
    characters: tuple[int, ...] = ()

    def check(self, world: World) -> None:
        Join(conflict=self.conflict, side=self.side).check(world)

    def apply(self, world: World) -> None:
        if not self.characters:
            raise Refusal("Choose at least one NPC from the menu.")
        characters = [world.get(Character, id_) for id_ in self.characters]
        Join(side=self.side).enter(world, self.conflict_in(world), characters)


class Begin(lobby.Begin[Scene], verb="strife.begin"):
    too_late = "The scene has already begun. /strife status shows it."
