"""Opening a debate, joining it, and beginning."""

from bot.engine import limits, lobby, roster
from bot.engine.characters import Character, character_named, exactly_named, name_of
from bot.engine.memory.passing_npcs import named_or_passing
from bot.engine.moves import Who
from bot.engine.name_lists import split_names
from bot.engine.prose import Prose, signed_like
from bot.engine.refusal import Refusal
from bot.engine.world import World
from bot.rules.parley import arguments, events
from bot.rules.parley.membership import enter, roll_initiative
from bot.rules.parley.parties import enmities
from bot.rules.parley.sheet import MutantSheet
from bot.rules.parley.state import Parley, ParleySettings
from bot.rules.parley.turns import open_turn

FEWEST_PARTICIPANTS = 2


def begin(world: World, parley: Parley) -> None:
    roll_initiative(world, parley, list(parley.participants))
    open_turn(world, parley)


class Start(lobby.Start[Parley], verb="parley.start"):
    by = Who.GM
    noun = "a debate"

    topic: Prose
    characters: str = ""
    arguments: Prose = ""
    players_vote: bool | None = None

    def build(self, world: World) -> Parley:
        players_vote = world.ensure(ParleySettings).players_vote if self.players_vote is None else self.players_vote
        return Parley(subject=limits.line(self.topic, "A topic"), players_vote=players_vote)

    def open(self, world: World, parley: Parley) -> None:
        parley.enmities = enmities(world)
        world.emit(events.Opened(parley.topic()))
        names = split_names(world, self.characters)
        enter(world, parley, [named_or_passing(world, name, MutantSheet) for name in names])
        for statement in filter(str.strip, self.arguments.split(";")):
            if not arguments.by_wording(parley, statement):
                argument = arguments.create(world, parley, signed_like(self.arguments, statement))
                world.emit(events.ArgumentAdded(argument.statement))
        if 0 < len(parley.participants) < FEWEST_PARTICIPANTS:
            world.emit(events.Joined(tuple(name_of(world, id_) for id_ in parley.cast())))


_TOO_LATE = "The debate has begun. The GM can still bring someone in with /gm add."


class Join(lobby.Join[Parley], verb="parley.join"):
    """Enters the `chosen` characters, and the one called `name`, who is made from `stats` if new."""

    games = (MutantSheet.game,)
    too_late = _TOO_LATE

    chosen: tuple[str, ...] = ()
    name: str = ""
    stats: str = ""
    chosen_id: tuple[int, ...] = ()

    def named(self, world: World) -> list[Character]:
        characters = [character_named(world, name) for name in self.chosen]
        picked = [own for own in self.own(world) if own.id in self.chosen_id]
        if len(picked) < len(self.chosen_id):
            raise Refusal("A character that you chose has joined already, or is no longer yours. Press Join again.")
        characters += picked
        if self.name.strip() or not characters:
            characters.append(exactly_named(world, self.name) or self._create(world))
        return characters

    def enter(self, world: World, parley: Parley, characters: list[Character]) -> None:
        enter(world, parley, characters)
        world.emit(events.Joined(tuple(character.name for character in characters)))

    def _create(self, world: World) -> Character:
        stats = MutantSheet()
        roster.apply_line(stats, self.stats)
        return roster.enrol(world, self.name, stats)


class Begin(lobby.Begin[Parley], verb="parley.begin"):
    too_late = _TOO_LATE
