"""Boasts: a whole system in one file, as the worked example of docs/architecture.md.

Each in turn adds a d6 to their story's height, or stops. One that passes the limit collapses, and the tallest wins.
"""

from collections.abc import Iterator

from pydantic import Field

from bot.engine import conflicts, limits, lobby
from bot.engine.characters import Character, character_named, name_of
from bot.engine.events import Event
from bot.engine.gm.interventions import End
from bot.engine.moves import Move, Play, Who
from bot.engine.name_lists import split_names
from bot.engine.names import listing
from bot.engine.prose import Prose
from bot.engine.referees import Prompt, Referee
from bot.engine.refusal import Refusal
from bot.engine.speech import take_speech
from bot.engine.table import Settings
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.features import ConflictKind, Feature
from bot.play.cog import Group, character_list
from bot.play.options import AS, ROOM, SlashOption, command
from bot.ui.markup import bold, heading, lines, speech
from bot.ui.parts import Button, Form, Message, speech_box
from bot.ui.presenting import Presenter, says, shows


# state.py. A setting is a house rule, which /table settings lists by itself.
class BoastsSettings(Settings, kind="boasts.settings"):
    boast_limit: int = Field(default=12, ge=6, le=30, title="Tallest story", description="A taller one collapses.")


class Participant(conflicts.Participant):
    height: int = 0
    is_done: bool = False


class Boasts(conflicts.WithParticipants[Participant], kind="boasts"):
    """Whoever is up is the first participant."""

    subject: Prose
    limit: int
    turns: int = 0

    @property
    def has_begun(self) -> bool:
        return self.turns > 0

    def topic(self) -> str:
        return self.subject


# events.py. An event holds only what its whole audience may know.
class Joined(Event):
    names: tuple[str, ...]


class Boasted(Event):
    name: str
    roll: int = 0  # 0 for someone who stops, and so rolls no die.
    tale: str = ""


class Won(Event):
    names: tuple[str, ...]


# The rules. `check` is the one test of legality, and `apply` changes the state and emits events.
def next_turn(world: World, boasts: Boasts) -> None:
    boasts.turns += 1
    boasts.participants.sort(key=lambda each: each.is_done)
    if all(each.is_done for each in boasts.participants):
        tallest = max((each.height for each in boasts.participants), default=0)
        winners = [each.character for each in boasts.participants if each.height == tallest > 0]
        world.emit(Won(tuple(name_of(world, id_) for id_ in winners)))
        conflicts.finish(world, boasts, winners)


class Turn(Play[Boasts]):
    def check(self, world: World) -> None:
        boasts = self.conflict_in(world)
        if not boasts.has_begun or boasts.cast()[0] != self.actor:
            raise Refusal("It is not your turn. You will be called when it is.")


class Boast(Turn, verb="boasts.boast"):
    speech: Prose = ""

    def apply(self, world: World) -> None:
        boasts, roll = self.conflict_in(world), world.chance.die(6)
        boasts.participants.append(teller := boasts.participants.pop(0))
        teller.height += roll
        if teller.height > boasts.limit:
            teller.height, teller.is_done = 0, True
        world.emit(Boasted(name_of(world, self.actor), roll, take_speech(world, self.speech, self.actor)))
        next_turn(world, boasts)


class Stop(Turn, verb="boasts.stop"):
    def apply(self, world: World) -> None:
        self.conflict_in(world).participants[0].is_done = True
        world.emit(Boasted(name_of(world, self.actor)))
        next_turn(world, self.conflict_in(world))


# lobby.py. The engine's base classes check who may start, join and begin, and then call these methods.
def bring_in(world: World, boasts: Boasts, characters: list[Character]) -> None:
    for character in characters:
        conflicts.check_can_join(world, boasts, character)
        boasts.participants.append(Participant(character=character.id))
    boasts.participants.sort(key=lambda each: each.is_done)
    world.emit(Joined(tuple(character.name for character in characters)))


class Start(lobby.Start[Boasts], verb="boasts.start"):
    by = Who.GM
    noun = "the boasting"

    topic: Prose
    players: str = ""

    def build(self, world: World) -> Boasts:
        return Boasts(subject=limits.line(self.topic, "A topic"), limit=world.ensure(BoastsSettings).boast_limit)

    def open(self, world: World, boasts: Boasts) -> None:
        bring_in(world, boasts, [character_named(world, name) for name in split_names(world, self.players)])


class Join(lobby.Join[Boasts], verb="boasts.join"):
    def enter(self, world: World, boasts: Boasts, characters: list[Character]) -> None:
        bring_in(world, boasts, characters)


class Begin(lobby.Begin[Boasts], verb="boasts.begin"):
    too_late = "The boasting has begun."


# referee.py. These answers give the system pings, deadlines, NPC play, forecasts and all of /gm.
class BoastsReferee(Referee[Boasts]):
    title = "Boasts"

    def why_not_ready(self, world: World, boasts: Boasts) -> str:
        return "" if len(boasts.participants) > 1 else "It takes two to boast."

    def begin(self, world: World, boasts: Boasts) -> None:
        next_turn(world, boasts)

    def awaited(self, world: World, boasts: Boasts) -> list[Prompt]:
        if not boasts.has_begun:
            return [Prompt(GM, "to begin", "begin")]
        return [Prompt(boasts.cast()[0], "to boast or stop", f"boast.{boasts.turns}")]

    def candidates(self, world: World, boasts: Boasts, actor: int) -> Iterator[Move]:
        return (move(conflict=boasts.id, actor=actor) for move in ((Begin,) if actor == GM else (Boast, Stop)))

    def skip(self, world: World, boasts: Boasts, actor: int) -> Move:
        if actor == GM:
            return (End if self.why_not_ready(world, boasts) else Begin)(conflict=boasts.id)
        return Stop(conflict=boasts.id, actor=actor)

    def suggest(self, world: World, boasts: Boasts, actor: int) -> Move:
        is_safe = boasts.participants[0].height + 4 <= boasts.limit
        return (Boast if is_safe else Stop)(conflict=boasts.id, actor=actor)

    def add(self, world: World, boasts: Boasts, character: Character, detail: str) -> None:
        bring_in(world, boasts, [character])

    def remove(self, world: World, boasts: Boasts, character: Character) -> None:
        del boasts.participants[boasts.cast().index(character.id)]
        if boasts.has_begun:
            next_turn(world, boasts)

    def end(self, world: World, boasts: Boasts) -> None:
        world.emit(Won(()))
        conflicts.finish(world, boasts)


# words.py and forms.py. Text is plain unless it is marked, so nothing here escapes anything.
@says
def say_joined(event: Joined) -> str:
    return f"{listing(map(bold, event.names)) or 'Nobody yet'} will boast."


@says
def say_boasted(event: Boasted) -> str:
    return lines(
        speech(event.name, event.tale), f"{bold(event.name)} {f'adds {event.roll}' if event.roll else 'stops'}."
    )


@says
def say_won(event: Won) -> str:
    return f"🏆 The tallest tale: {listing(map(bold, event.names)) or 'nobody’s'}."


@shows
def show_boast(move: Boast, world: World) -> Form:
    return Form("Boast", move, [speech_box(world, "Your tale")])


# board.py. A board is drawn from a view, which holds no secret. Here everything is public, so the view is the board.
class BoastsPresenter(Presenter[Boasts, Message]):
    emoji = "🎣"

    def view(self, world: World, boasts: Boasts) -> Message:
        heights = (f"{name_of(world, each.character)}: {each.height} of {boasts.limit}" for each in boasts.participants)
        buttons = [Button("Join", Join(conflict=boasts.id)), Button("Begin", Begin(conflict=boasts.id))]
        if boasts.has_begun:
            buttons = [Button("Boast", Boast(conflict=boasts.id), form=True), Button("Stop", Stop(conflict=boasts.id))]
        return Message(lines(heading(boasts.subject), *heights), [buttons])

    def board(self, view: Message) -> Message:
        return view

    def panel(self, world: World, boasts: Boasts, actor: int) -> Message:
        return self.view(world, boasts)

    def gm_panel(self, world: World, boasts: Boasts) -> Message:
        return self.view(world, boasts)


# commands.py and __init__.py.
class BoastsCommands(Group, name="boasts", description="Tall tales, until they collapse"):
    topic, players = (
        SlashOption("What about", required=True),
        SlashOption("Blank: a Join button", complete=character_list),
    )
    start = command("start", "GM: start the boasting", Start, topic=topic, players=players, room=ROOM)
    boast = command("boast", "Make your story taller", Boast, speech=SlashOption("Your tale"), as_=AS)
    stop = command("stop", "Let your story stand", Stop, as_=AS)


FEATURE = Feature(
    name="boasts",
    title="Boasts",
    packages=(__name__,),
    cogs=(BoastsCommands,),
    settings=BoastsSettings,
    conflicts=(ConflictKind(Boasts, BoastsReferee(), BoastsPresenter()),),
)
