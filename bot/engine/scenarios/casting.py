"""Gathering a scene's cast by menus, before its conflict starts."""

from collections.abc import Iterator

from bot.engine import conflicts, limits, lobby, roster
from bot.engine.characters import Auto, Character, Sheet, is_npc, name_of, owner_of, sheet_of
from bot.engine.events import CALLER, Event
from bot.engine.files.ready_made import ready_made
from bot.engine.moves import Caution, Expiry, Move, Play, Ruling, Who
from bot.engine.names import pick
from bot.engine.prose import Prose
from bot.engine.referees import Prompt, Referee, referee_of
from bot.engine.refusal import Refusal
from bot.engine.scenarios.roles import (
    Place,
    cast_role,
    erase_if_unchanged,
    free_name,
    open_scene,
    sheet_from,
    startable,
    starter_of,
)
from bot.engine.scenarios.starter import Role, Scenario, Side
from bot.engine.seating import seat, set_practising
from bot.engine.table import Room
from bot.engine.waiting import GM
from bot.engine.world import World
from bot.registry import registry

OWN_SIDES = ("The party", "The opposition")


class Casting(conflicts.WithParticipants[Place], kind="casting"):
    system: str
    scenario: Scenario

    @property
    def has_begun(self) -> bool:
        return False

    def topic(self) -> str:
        return self.scenario.title

    def open_roles(self) -> list[tuple[int, int, Role]]:
        """The roles that nobody has taken, as (the side's index, the role's index in that side, the role)."""
        taken = {(each.side, each.role) for each in self.participants}
        sides = enumerate(self.scenario.sides)
        return [(at, n, role) for at, side in sides for n, role in enumerate(side.roles) if (at, n) not in taken]


class CastingOpened(Event):
    system: str
    title: str
    situation: str


class CastChanged(Event):
    name: str
    has_left: bool = False


class CastingEnded(Event):
    title: str


class PlayingAlong(Event):
    pass


def checked_system(system: str) -> str:
    if system not in startable():
        raise Refusal("That game is not one that I know. Use /play again.")
    return system


def prepared_scenario(system: str, scene: int) -> Scenario:
    scenarios = starter_of(checked_system(system)).scenarios
    if not 0 <= scene < len(scenarios):
        raise Refusal("That scene is no longer offered. Use /play again.")
    return scenarios[scene]


class OpenCasting(lobby.Start[Casting], verb="play.cast"):
    """For the prepared scene with that number or, with none, for the group's own `topic`."""

    by = Who.GM
    noun = "a scene's casting"

    system: str
    scene: int | None = None
    topic: Prose = ""

    def check(self, world: World) -> None:
        prepared_scenario(self.system, self.scene or 0)

    def build(self, world: World) -> Casting:
        if self.scene is not None:
            return Casting(system=self.system, scenario=prepared_scenario(self.system, self.scene))
        topic = limits.line(self.topic, starter_of(self.system).asks[0])
        sides = [Side(name=name) for name in OWN_SIDES]
        return Casting(system=self.system, scenario=Scenario(title=topic, topic=topic, sides=sides))

    def open(self, world: World, casting: Casting) -> None:
        title = registry.features[self.system].title
        world.emit(CastingOpened(title, casting.scenario.title, casting.scenario.situation))


def _add_to_cast(
    world: World, casting: Casting, character: Character, side: int | None = None, role: int | None = None
) -> Place:
    """Add the character to the cast. By default, players join the first side and NPCs the last."""
    sheet_of(world, registry.sheets[starter_of(casting.system).game], character.id)
    conflicts.check_can_join(world, casting, character)
    usual = len(casting.scenario.sides) - 1 if character.owner is None else 0
    casting.participants.append(place := Place(character=character.id, side=usual if side is None else side, role=role))
    world.emit(CastChanged(character.name))
    return place


def play_along(world: World, casting: Casting) -> None:
    """Make the GM practise. If every GM now does, nobody is left to play the cast's NPCs, so they play themselves."""
    set_practising(world, world.user, practises=True)
    for character in (world.get(Character, id_) for id_ in casting.cast()):
        if character.owner is None and world.table.all_gms_practise:
            world.put(character.but(auto=Auto.PLAY))


class Enter(Play[Casting]):
    by = Who.ANYONE
    expires = Expiry.WITH_UNDO
    undo_label = "{caller}'s joining"

    def owner(self, world: World, name: str, *, plays: bool | None) -> int | None:
        """Who will own the new character: the caller, or None for an NPC.

        A GM is asked about their first character, unless they have said that they play.
        """
        if not world.is_gm:
            return world.user
        casting = self.conflict_in(world)
        owners = {owner_of(world, id_) for id_ in casting.cast()}
        if plays is None and world.sees_gm_secrets and not owners & {None, world.user}:
            raise Refusal(
                f"Will you play {name} like everyone else, or stay the GM? If you play, I run the NPCs and keep "
                "their secrets from you.",
                [("I'll play them", self.but(plays=True)), ("They are my NPC", self.but(plays=False))],
            )
        if plays or (plays is None and not world.sees_gm_secrets and world.user not in owners):
            play_along(world, casting)
            return world.user
        return None

    def enrol(self, world: World, name: str, sheet: Sheet, owner: int | None) -> Character:
        character = roster.enrol(world, name, sheet)
        if character.owner == owner:
            return character
        seat(world)
        return world.put(character.but(owner=owner))


class Take(Enter):
    def caution(self, world: World) -> Caution | None:
        """Warn a player who takes a second character, since they may mean to swap. A GM's further ones are NPCs."""
        own = [name_of(world, id_) for id_ in self.conflict_in(world).cast() if owner_of(world, id_) == world.user]
        if world.is_gm or len(own) != 1:
            return None
        cost = f"You already play {own[0]}. To swap, press My panel and Step out, and then choose again."
        return Caution(cost, "Play both")


class TakeRole(Take, verb="play.role"):
    side: int = 0
    role: int = 0
    plays: bool | None = None

    def check(self, world: World) -> None:
        open_ = {(side, n): role for side, n, role in self.conflict_in(world).open_roles()}
        if (self.side, self.role) not in open_ or (open_[self.side, self.role].npc_only and not world.is_gm):
            raise Refusal("That role has been taken. Choose another.")

    def apply(self, world: World) -> None:
        casting = self.conflict_in(world)
        role, game = casting.scenario.sides[self.side].roles[self.role], starter_of(casting.system).game
        owner = self.owner(world, role.name, plays=False if role.npc_only else self.plays)
        earlier = set(world.ids(Character))
        character = cast_role(world, game, role, owner)
        if world.sees_gm_secrets:
            character = world.put(character.but(auto=Auto.OFF))
        _add_to_cast(world, casting, character, self.side, self.role).is_new = character.id not in earlier


class PlayAlong(Ruling[Casting], verb="play.along"):
    """A character that the GM takes next is their own, and the NPCs' secrets are kept from them."""

    undo_label = "the GM's playing too"

    def apply(self, world: World) -> None:
        play_along(world, self.conflict_in(world))
        world.emit(PlayingAlong(), CALLER)


class TakeReadyMade(Take, verb="play.ready-made"):
    """Take a ready-made character. If it becomes an NPC, it plays itself."""

    number: int = 0
    plays: bool | None = None

    def apply(self, world: World) -> None:
        casting = self.conflict_in(world)
        offered = ready_made(starter_of(casting.system).game)
        if not 0 <= self.number < len(offered):
            raise Refusal("That character is no longer offered. Choose another.")
        sheet, name = offered[self.number].finished(), free_name(world, offered[self.number].name)
        owner = self.owner(world, name, plays=self.plays)
        character = self.enrol(world, name, sheet.without_secrets() if owner else sheet, owner)
        _add_to_cast(world, casting, character if owner else world.put(character.but(auto=Auto.PLAY)))


class MakeOwn(Enter, verb="play.own"):
    """With no `stats`, the character gets those of an ordinary one. `plays` is for a GM."""

    name: str = ""
    stats: str = ""
    plays: bool = False

    def apply(self, world: World) -> None:
        casting = self.conflict_in(world)
        sample, owner = registry.primers[casting.system].sample, self.owner(world, self.name, plays=self.plays)
        sheet = sheet_from(sample.game, self.stats.strip() or sample.stats)
        character = self.enrol(world, self.name, sheet.without_secrets() if owner and world.is_gm else sheet, owner)
        is_unplayed = owner is None and not world.sees_gm_secrets
        _add_to_cast(world, casting, world.put(character.but(auto=Auto.PLAY)) if is_unplayed else character)


class Bring(lobby.Join[Casting], verb="play.bring"):
    """A character who is already at the table."""

    def own(self, world: World) -> list[Character]:
        game = starter_of(self.conflict_in(world).system).game
        return [character for character in super().own(world) if character.game == game]

    def no_character(self) -> Refusal:
        return Refusal("You have no character for this game yet. Take one that the board offers, or press Make my own.")

    def enter(self, world: World, casting: Casting, characters: list[Character]) -> None:
        for character in characters:
            _add_to_cast(world, casting, character)


class ChangeSide(Play[Casting], verb="play.side"):
    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s change of side"

    def check(self, world: World) -> None:
        if self.conflict_in(world).participant(self.actor).role is not None:
            raise Refusal("That role belongs to its side. Leave it, and take one on the other side.")

    def apply(self, world: World) -> None:
        place = self.conflict_in(world).participant(self.actor)
        place.side = (place.side + 1) % len(self.conflict_in(world).scenario.sides)
        world.emit(CastChanged(name_of(world, self.actor)))


class StepOut(Play[Casting], verb="play.leave"):
    """Leave the cast. A role's new, unchanged character is deleted, so that its next player gets the name."""

    # The move is the caller's and not the character's, since it may delete the character.
    by = Who.ANYONE
    expires = Expiry.WITH_UNDO
    undo_label = "{actor}'s stepping out"

    def check(self, world: World) -> None:
        self._authorize(world)
        if self.actor not in self.conflict_in(world).cast():
            raise Refusal(f"{name_of(world, self.actor)} has already stepped out.")

    def apply(self, world: World) -> None:
        casting = self.conflict_in(world)
        referee_of(casting).dismiss(world, casting, world.get(Character, self.actor))


class BeginScene(lobby.Begin[Casting], verb="play.begin"):
    """The roles that nobody took become NPCs who play themselves."""

    too_late = "That scene has begun."
    undo_label = "the start of the scene"


class CastingReferee(Referee[Casting]):
    title = "Casting"
    can_be_won = False

    def why_not_ready(self, world: World, casting: Casting) -> str:
        if not casting.participants:
            return "Nobody has a character yet. Take one from the menu."
        if len(casting.participants) + len(casting.open_roles()) < 2:
            return "A scene needs two characters. Wait for a player, or take one from the menu as an NPC."
        has_npc = casting.open_roles() or any(is_npc(world, id_) for id_ in casting.cast())
        if starter_of(casting.system).needs_npc and not has_npc:
            return "This game is about winning NPCs over, so it needs one. Take one from the menu."
        return ""

    def begin(self, world: World, casting: Casting) -> None:
        scenario, game = casting.scenario, starter_of(casting.system).game
        for side, number, role in casting.open_roles():
            character = cast_role(world, game, role, None)
            casting.participants.append(Place(character=character.id, side=side, role=number))
        conflicts.finish(world, casting)
        # The conflict plays where its casting did, wherever Begin was pressed.
        here, world.here = world.here, world.find(Room, casting.id)
        already_set = scenario.model_copy(update={"situation": ""})
        open_scene(world, casting.system, already_set, casting.participants)
        world.here = here

    def awaited(self, world: World, casting: Casting) -> list[Prompt]:
        label = "Call it off" if self.why_not_ready(world, casting) else "Begin"
        return [Prompt(GM, "to begin, once all have chosen", "begin", if_skipped=label)]

    def candidates(self, world: World, casting: Casting, actor: int) -> Iterator[Move]:
        yield BeginScene(conflict=casting.id)

    def skip(self, world: World, casting: Casting, actor: int) -> Move:
        return BeginScene(conflict=casting.id).or_call_off(world)

    def suggest(self, world: World, casting: Casting, actor: int) -> Move:
        return self.skip(world, casting, actor)

    def add(self, world: World, casting: Casting, character: Character, detail: str) -> None:
        if detail and not starter_of(casting.system).has_sides:
            raise Refusal("This scene has no sides, and takes no Rating while it is being cast. Give no detail.")
        sides = {side.name: at for at, side in enumerate(casting.scenario.sides)}
        _add_to_cast(world, casting, character, pick(detail, sides, "side") if detail else None)

    def remove(self, world: World, casting: Casting, character: Character) -> None:
        casting.participants = [each for each in casting.participants if each.character != character.id]
        world.emit(CastChanged(character.name, has_left=True))

    def dismiss(self, world: World, casting: Casting, character: Character) -> None:
        place = casting.participant(character.id)
        self.remove(world, casting, character)
        if place.is_new and place.role is not None:
            erase_if_unchanged(world, character, casting.scenario.sides[place.side].roles[place.role])

    def end(self, world: World, casting: Casting) -> None:
        world.emit(CastingEnded(casting.topic()))
        conflicts.finish(world, casting)
