"""The GM's moves: awards, breaches, Gauge answers, distractions and cutting a round. A player may `Trigger` too."""

from pydantic import model_validator

from bot.engine import limits
from bot.engine.characters import Character, character_named, keeper_of, name_of
from bot.engine.conflicts import go_to_private_room
from bot.engine.events import GMS
from bot.engine.moves import Move, Ruling, Who, make
from bot.engine.name_lists import split_names
from bot.engine.names import checksum, fold, pick
from bot.engine.prose import Prose
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.l5r.modifiers import AsSamurai
from bot.rules.l5r.outsiders import is_outside
from bot.rules.l5r.sheet import L5RSheet
from bot.rules.l5r.sheet_parts import MOST_STRIFE, Mark, Per
from bot.rules.strife import after_action, released, sheet_changes, turns
from bot.rules.strife.dice.choices import harmless_choice
from bot.rules.strife.events import Breached, Distracted, FeelingRenewed, GaugeAnswered, RoundCut
from bot.rules.strife.lookup import all_in_play, in_room_of, in_this_room, scene_here, sheet
from bot.rules.strife.sheet_changes import feelings, firings_left, keeper_and_gms
from bot.rules.strife.state import GaugeQuestion, Scene, present_in

EVERYONE, PLAYERS = "everyone", "players"


def chosen_characters(world: World, typed: str) -> list[int]:
    """The characters that the text names: by name, by side, `everyone` in this room's scene, or all `players`."""
    groups: dict[str, list[int]] = {}
    for scene in in_this_room(world, all_in_play(world, Scene)) or in_this_room(world, world.all(Scene)):
        groups.setdefault(EVERYONE, []).extend(participant.character for participant in scene.present)
        for side, name in enumerate(scene.sides):
            groups[fold(name)] = [participant.character for participant in scene.present if participant.side == side]
        groups |= {fold(name_of(world, id_)): [id_] for id_ in scene.cast()}
    found: list[int] = []
    for name in split_names(world, typed, limits.CHARACTERS):
        if fold(name) in groups:
            found += groups[fold(name)]
        elif fold(name) in (PLAYERS, EVERYONE):
            players = [c.id for c in world.all(Character) if c.owner is not None and c.game == L5RSheet.game]
            found += [id_ for id_ in players if fold(name) == PLAYERS or not is_outside(world, world.here, id_)]
        else:
            found.append(character_named(world, name).id)
    if not found:
        raise Refusal(f"That names nobody. Give names, a side, “{EVERYONE}” or “{PLAYERS}”.")
    return list(dict.fromkeys(found))


class Award(Move, verb="strife.award"):
    """Inflict Strife on the typed `characters` or, from a form, those `chosen`. A negative amount removes it."""

    by = Who.GM
    undo_label = "an award of Strife"

    scene: int = 0
    chosen: tuple[int, ...] = ()
    characters: str = ""
    amount: int = 1
    reason: Prose = ""

    def _recipients(self, world: World) -> list[int]:
        if not self.scene:
            return chosen_characters(world, self.characters)
        return list(self.chosen) or [participant.character for participant in world.get(Scene, self.scene).present]

    def apply(self, world: World) -> None:
        if not 0 < abs(self.amount) <= MOST_STRIFE:
            raise Refusal(f"An award is from 1 to {MOST_STRIFE} Strife, or a negative number to remove some.")
        why = limits.line(self.reason, "The reason", required=False) or "the GM's award"
        for character in self._recipients(world):
            scene = world.get(Scene, self.scene) if self.scene else scene_here(world, character)
            with in_room_of(world, scene):
                if self.amount > 0:
                    sheet_changes.inflict(world, scene, character, self.amount, why)
                else:
                    sheet_changes.change_strife(world, character, self.amount, why)
        after_action.follow_up(world)


class Breach(Move, verb="strife.breach"):
    by = Who.GM
    stands_alone = True
    undo_label = "a breach of etiquette"

    characters: str
    major: bool = False

    def apply(self, world: World) -> None:
        characters = chosen_characters(world, self.characters)
        go_to_private_room(world, characters)
        for character in characters:
            with in_room_of(world, scene := scene_here(world, character)):
                world.emit(Breached(name_of(world, character), self.major))
                lost = sheet_changes.breach(world, character, major=self.major)
            if not self.major and (participant := present_in(scene, character)):
                participant.called_breach = lost


class Trigger(AsSamurai, Move, verb="strife.trigger"):
    """Fire a Passion or Anxiety, or `renew` its uses. A command names the `feeling`. A control gives its `key`."""

    undo_label = "{actor}'s Passion or Anxiety"

    feeling: str = ""
    renew: bool = False
    # `key` is a checksum of the name. `place`, the position on the sheet, is only in an earlier release's controls.
    place: int | None = None
    key: int | None = None

    _read_released = model_validator(mode="before")(released.numbered_feeling)

    def _name(self, world: World) -> str:
        names = list(feelings(sheet(world, self.actor)))
        if not names:
            raise Refusal(f"{name_of(world, self.actor)} has no Passion or Anxiety. /character set adds one.")
        if self.key is None and self.place is None:
            return pick(self.feeling, {name: name for name in names}, "Passion or Anxiety")
        for place, name in enumerate(names):
            if self.key == checksum(name) or self.place == place:
                return name
        raise Refusal(f"That is no longer on {name_of(world, self.actor)}'s sheet. /hand shows what is.")

    def check(self, world: World) -> None:
        name, own = self._name(world), sheet(world, self.actor)
        if self.renew and not world.is_gm:
            raise Refusal("Only the GM can say that the scene has shifted enough to renew it. Ask them.")
        if self.renew and not own.used(name, Per.SCENE):
            raise Refusal(f"{name} has not fired this scene, so there is nothing to renew.")
        if not self.renew and not firings_left(own, name):
            raise Refusal(f"{name} has fired as often as it can this scene. The GM can renew it if things shift.")

    def apply(self, world: World) -> None:
        name, own = self._name(world), sheet(world, self.actor)
        if self.renew:
            own.use(name, Per.SCENE, -own.used(name, Per.SCENE))
            world.emit(FeelingRenewed(name_of(world, self.actor), name), keeper_and_gms(world, self.actor))
        else:
            with in_room_of(world, scene := scene_here(world, self.actor)):
                sheet_changes.fire_feeling(world, scene, self.actor, name)
            after_action.follow_up(world)


class AnswerGauge(Ruling[Scene], verb="strife.answer"):
    """Answer a Gauge's free question. With no `text`, the GM has answered in some other way."""

    undo_label = "the GM's answer to a Gauge"

    number: int = 0
    text: Prose = ""

    def question(self, world: World) -> GaugeQuestion:
        for question in self.conflict_in(world).questions:
            if self.number in (0, question.number):
                return question
        raise Refusal("That question has been answered. /gm panel shows what is waiting.")

    def check(self, world: World) -> None:
        self.question(world)

    def apply(self, world: World) -> None:
        question = self.question(world)
        self.conflict_in(world).questions.remove(question)
        answered = GaugeAnswered(
            name_of(world, question.asker), question.about, question.text, limits.passage(self.text)
        )
        world.emit(answered, keeper_of(world, question.asker) | GMS)


class Distract(Ruling[Scene], verb="strife.topic"):
    """Rule on whether the talk is still on the topic with which a Bayushi Distracter has caught `actor`."""

    undo_label = "the GM's ruling on a distraction"

    is_on: bool = False

    def check(self, world: World) -> None:
        if not self.conflict_in(world).find(self.actor) or not sheet(world, self.actor).marked(Mark.DISTRACTED):
            raise Refusal("No Bayushi Distracter has caught them today.")

    def apply(self, world: World) -> None:
        self.conflict_in(world).participant(self.actor).is_distracted = self.is_on
        world.emit(Distracted(name_of(world, self.actor), self.is_on))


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
